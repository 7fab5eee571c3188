// The command line among pipes, devices and signals.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.ts';
import { annotating, BIN, cli, makeWorld, readRows, succeed, write } from '../support/world.ts';

const folder = makeWorld();
const EXPORT = ['export', 'genome.ontoscribe', '--format', 'scores', '--out'];

/** In the script, "$@" is the command. */
const inShell = (script, ...args) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', script, 'bash', process.execPath, BIN, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

test('a run goes on when the reader of its messages has left', () => {
  const run = inShell('"$@" 2>&1 | true', ...annotating('genome.fasta', 'unread'), '--gaf', 'unread.gaf');
  expect(run.status).toBe(0);
  expect(readRows(join(folder, 'unread.gaf')).length).toBeGreaterThan(0);
});

const RESULTS = [[...EXPORT, '-'], ['method', 'genome.ontoscribe'], ['--help']].map((args) => [args[0], args]);

test.each(RESULTS)('%s ends quietly when the reader of its results has left', (_, args) => {
  expect(inShell('"$@" | true', ...args)).toMatchObject({ status: 0, stderr: '' });
});

test.each(RESULTS)('%s fails, with one message, when its results cannot be written', (_, args) => {
  expectRefusal(inShell('"$@" > /dev/full', ...args), /^ontoscribe: standard output: the disk is full\n$/);
});

test('a descriptor is written to, and not replaced', () => {
  write(folder, 'log', 'kept\n');
  expect(inShell('"$@" 3>> log', ...EXPORT, '/dev/fd/3').status).toBe(0);
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe(`kept\n${succeed(folder, ...EXPORT, '-')}`);
});

test('a project does not take the place of a pipe or a device', () => {
  execFileSync('mkfifo', [join(folder, 'device')]);
  expectRefusal(cli(folder, ...annotating('genome.fasta', 'device')), /device: is a pipe or a device/);
  expect(lstatSync(join(folder, 'device')).isFIFO()).toBe(true);
});

test('an older Node hands over to the bundled one, which reads the same input and gives the same status', () => {
  write(
    folder,
    'older.cjs',
    `Object.defineProperty(process.versions, 'node', { value: '20.0.0' });
    require('node:module').registerHooks({
      resolve: (name, context, next) => next(name.endsWith('cli.js') ? 'too-new-for-this-node' : name, context),
    });`,
  );
  const run = inShell(
    'node=$1; shift; echo q0 | "$node" --require ./older.cjs "$@"',
    'decide',
    'genome.ontoscribe',
    '-',
  );
  expectRefusal(run, /line 1: has no row/);
});

/** Under `ulimit -v` the launcher stays. A terminal signals both processes, and the engine hears it twice. */
function startWaiting(input) {
  const args = ['-c', 'ulimit -v 64000000 && exec "$@"', 'sh', process.execPath, BIN, ...annotating(input, 'waiting')];
  const child = spawn('sh', args, { cwd: folder, detached: true });
  const ended = Promise.all([once(child, 'exit'), child.stderr.toArray()]);
  return {
    child,
    async pressCtrlC() {
      process.kill(-child.pid, 'SIGINT');
      const [[, signal], messages] = await ended;
      return { signal, stderr: messages.join('') };
    },
  };
}

/** More than a pipe holds, so the command is reading by the time that it has all been written. */
const BLANK_LINES = '\n'.repeat(1 << 20);

test('one Ctrl-C stops a command that waits on standard input, and leaves nothing behind', async () => {
  const before = readdirSync(folder);
  const { child, pressCtrlC } = startWaiting('-');
  await new Promise((resolve) => child.stdin.write(BLANK_LINES, resolve));
  expect(await pressCtrlC()).toEqual({ signal: 'SIGINT', stderr: expect.stringMatching(/Stopped/) });
  expect(readdirSync(folder)).toEqual(before);
});

test('one Ctrl-C stops a command that waits on a named pipe', async () => {
  execFileSync('mkfifo', [join(folder, 'silent')]);
  const { pressCtrlC } = startWaiting('silent');
  await using pipe = await open(join(folder, 'silent'), 'w');
  await pipe.write('>p\n');
  // Time to read that and ask for more.
  await sleep(500);
  expect((await pressCtrlC()).signal).toBe('SIGINT');
});
