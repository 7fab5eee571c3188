import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.ts';
import { annotating, BIN, cli, GO, makeWorld, succeed, write } from '../support/world.ts';

const folder = makeWorld();
const bytesOf = (name) => readFileSync(join(folder, name));
const scoresOf = (project) => succeed(folder, 'export', project, '--format', 'scores', '--out', '-');

/** The limit on a file's size stands in for a full disk, which only root could arrange. */
const withRoomFor = (blocks, ...args) =>
  spawnSync('sh', ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, BIN, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

test('with no room on the disk, old files stay whole, and the run goes on once there is', () => {
  write(folder, 'old.tsv', 'kept');
  const before = [readdirSync(folder), bytesOf('genome.ontoscribe')];
  expectRefusal(
    withRoomFor(1, 'export', 'genome.ontoscribe', '--format', 'report', '--out', 'old.tsv', '--force'),
    /old.tsv: the disk has no room/,
  );
  expectRefusal(cli(folder, 'export', 'genome.ontoscribe', '--out', '/dev/full'), /the disk is full/);
  const decisions = write(folder, 'old.tsv.decisions', `q0\t${GO.atpBinding}\treject\n`);
  expectRefusal(withRoomFor(1, 'decide', 'genome.ontoscribe', decisions), /genome.ontoscribe: .*full/);
  rmSync(decisions);
  expect([readdirSync(folder), bytesOf('genome.ontoscribe'), `${bytesOf('old.tsv')}`]).toEqual([...before, 'kept']);

  expectRefusal(withRoomFor(64, ...annotating('genome.fasta', 'cramped')), /cramped.partial: .*full/);
  succeed(folder, ...annotating('genome.fasta', 'cramped'));
  expect(scoresOf('cramped')).toBe(scoresOf('genome.ontoscribe'));
});

test('a read-only folder is named as the cause, and its project can still be exported', () => {
  mkdirSync(join(folder, 'locked'));
  copyFileSync(join(folder, 'genome.ontoscribe'), join(folder, 'locked/project'));
  chmodSync(join(folder, 'locked'), 0o555);
  // Root may write anywhere, unless it gives that up.
  const [program, ...start] = [
    ...(process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []),
    process.execPath,
    BIN,
  ];
  const run = (...args) => spawnSync(program, [...start, ...args], { cwd: folder, encoding: 'utf8' });
  expectRefusal(run(...annotating('genome.fasta', 'locked/new')), /locked\/new: permission denied/);
  expectRefusal(run('export', 'locked/project', '--out', 'locked/out.gaf'), /out.gaf: permission denied/);
  expectRefusal(
    run('decide', 'locked/project', write(folder, 'no.tsv', `q0\t${GO.atpBinding}\treject\n`)),
    /read-only/,
  );
  expect(run('export', 'locked/project', '--format', 'scores', '--out', '-').stdout).toBe(
    scoresOf('genome.ontoscribe'),
  );
  chmodSync(join(folder, 'locked'), 0o755);
});
