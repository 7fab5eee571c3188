// What a cluster differs in: limits, an old system, and folders that are not the user's.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { expectRefusal } from '../support/refusal.ts';
import { annotating, BIN, GO, makeWorld, readRows, scratch, succeed, write } from '../support/world.ts';

const folder = makeWorld();
const scoresOf = (project) => succeed(folder, 'export', project, '--format', 'scores', '--out', '-');
const run = ([program, ...args], env = {}) =>
  spawnSync(program, args, { cwd: folder, encoding: 'utf8', env: { ...process.env, ...env } });

function expectSuccess(command, env) {
  const result = run(command, env);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const limitedTo = (gigabytes) => ['prlimit', `--as=${gigabytes * 2 ** 30}`, process.execPath, BIN];

test.each([
  [8, 2],
  [16, 6],
])('it annotates under a ulimit -v of %i GB on %i threads, and refuses more', (gigabytes, threads) => {
  const sample = [...limitedTo(gigabytes), 'annotate', '--sample', '--project', `${gigabytes}`, '--threads'];
  expectRefusal(run([...sample, `${threads + 1}`]), new RegExp(`ulimit -v.*--threads ${threads}`));
  expect(expectSuccess([...sample, `${threads}`, '--gaf', 'sample.gaf', '--force']).stderr).not.toMatch(/stopped/);
  expect(readRows(join(folder, 'sample.gaf')).length).toBeGreaterThan(100);
});

test("on RHEL 8's glibc, SQLite is built once with RHEL 8's compiler, and gives the same results", () => {
  const [rhel, home] = [join(ROOT, '.tools/rhel8'), scratch()];
  const glibc = join(rhel, 'x86_64-conda-linux-gnu/sysroot/lib64');
  const node = join(home, 'node');
  copyFileSync(process.execPath, node);
  const [loader, libraries] = [join(glibc, 'ld-linux-x86-64.so.2'), `${glibc}:${join(rhel, 'lib')}`];
  execFileSync('patchelf', ['--set-interpreter', loader, '--force-rpath', '--set-rpath', libraries, node]);
  expect(run([node, '-p', 'process.report.getReport().header.glibcVersionRuntime']).stdout).toBe('2.28\n');

  const bare = { XDG_CACHE_HOME: home, CC: 'no-such-compiler' };
  expectRefusal(run([node, BIN, 'doctor'], bare), /SQLite could not be built.*dnf install gcc-c\+\+/s);
  // Optimising would take a minute longer.
  const [CC, CXX] = ['gcc', 'g++'].map((name) => `${join(rhel, 'bin/x86_64-conda-linux-gnu-')}${name} -O0`);
  expect(expectSuccess([node, BIN, 'doctor'], { ...bare, CC, CXX }).stdout).toMatch(/wasm +in use/);
  expectSuccess([node, BIN, ...annotating('genome.fasta', 'rhel')], bare);
  expect(scoresOf('rhel')).toBe(scoresOf('genome.ontoscribe'));
});

test('commands write only in the folders that they are given and in TMPDIR, and move no file that they have open', () => {
  const [out, temporary] = [join(folder, 'out'), scratch()];
  mkdirSync(out);
  const decisions = write(folder, 'no.tsv', `q0\t${GO.atpBinding}\treject\n`);
  const commands = [
    ['reference', 'pack', 'reference', '--out', 'out/reference.tar'],
    ['reference', 'unpack', 'out/reference.tar', '--out', 'out/reference'],
    ...[1, 2].map((shard) => [...annotating('genome.fasta', `out/shard${shard}`), '--shard', `${shard}/2`]),
    ['merge', 'out/shard1', 'out/shard2', '--project', 'out/project'],
    ['decide', 'out/project', decisions],
    ['export', 'out/project', '--format', 'xlsx', '--out', 'out/table.xlsx'],
    ['encode', '--encoder', 'gcn', '--ontology', 'go.obo', '--backend', 'wasm', '--out', '-'],
    ['doctor'],
  ];
  const trace = join(scratch(), 'trace');
  const strace = ['strace', '--seccomp-bpf', '-fzAo', trace, '-e', 'trace=openat,/^(mkdir|rename|unlink|rmdir|creat)'];
  const node = [process.execPath, '--import', join(ROOT, 'test/support/windows-files.js')];
  const env = { TMPDIR: temporary, HOME: temporary, XDG_RUNTIME_DIR: temporary, NODE_COMPILE_CACHE: '' };
  for (const command of commands) expectSuccess([...strace, ...node, BIN, ...command], env);
  const written = readFileSync(trace, 'utf8')
    .split('\n')
    .filter((call) => !call.includes('openat(') || /O_WRONLY|O_CREAT/.test(call))
    .flatMap((call) => [...call.matchAll(/"(.*?)"/g)].map(([, path]) => resolve(folder, path)));
  expect(written).toContain(join(out, 'table.xlsx'));
  expect(written.filter((path) => ![out, temporary, '/dev/null'].some((own) => path.startsWith(own)))).toEqual([]);
});
