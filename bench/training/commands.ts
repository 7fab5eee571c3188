// Runs the real command line on one back end, and checks its results against the CPU's. It runs inside the bundle.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { host } from '../../src/main/hosts/installation.ts';
import { printTable, rowsOf } from '../measure.ts';

const ENCODERS = ['onto2vec', 'gcn', 'bilstm', 'bert-name'];

/** Returns whether every result agrees. */
export function checkCommands(folder: string, backend: string, tolerance: number): boolean {
  const work = mkdtempSync(join(tmpdir(), 'ontoscribe-commands-'));
  using _cleanUp = { [Symbol.dispose]: () => rmSync(work, { recursive: true }) };
  const run = (...args: string[]): { seconds: number; said: string } => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, 'cli.js'), ...args], {
      cwd: work,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`ontoscribe ${args.join(' ')} failed: ${stderr}`);
    console.error(`$ ontoscribe ${args.join(' ')}\n${stdout}${stderr}`);
    return { seconds: (performance.now() - started) / 1000, said: stdout + stderr };
  };
  const read = (file: string): string[][] => rowsOf(readFileSync(join(work, file), 'utf8'));
  const ontology = ['--ontology', join(folder, 'go.obo.gz')];
  const onDevice = ['--backend', backend];
  const rows: (string | number)[][] = [['doctor', run('doctor').seconds, '']];

  const annotate = (name: string): number =>
    run('annotate', '--sample', '--project', `${name}.ontoscribe`, '--gaf', `${name}.gaf`, '--backend', name).seconds;
  const seconds = annotate(backend);
  if (backend !== 'wasm') annotate('wasm');
  const isSameGaf = `${read(`${backend}.gaf`)}` === `${read('wasm.gaf')}`;
  rows.push(['annotate --sample', seconds, `${isSameGaf ? 'The same' : 'NOT the same'} rows as on WASM`]);

  run('export', 'wasm.ontoscribe', '--format', 'predicted', '--out', 'predicted.tsv');
  const reconcile = ['reconcile', 'predicted.tsv', ...ontology, '--method', 'isotonic', '--out'];
  run(...reconcile, 'exact.tsv');
  const reconciling = run(...reconcile, 'device.tsv', ...onDevice);
  const [exact, solved] = [read('exact.tsv'), read('device.tsv')];
  const error = exact.reduce((most, row, i) => Math.max(most, Math.abs(Number(row[2]) - Number(solved[i][2]))), 0);
  rows.push(['reconcile', reconciling.seconds, `${exact.length} scores, within ${error.toExponential(0)} of exact`]);

  for (const encoder of ENCODERS) {
    const encoding = run('encode', '--encoder', encoder, ...ontology, '--out', `${encoder}.safetensors`, ...onDevice);
    rows.push([`encode --encoder ${encoder}`, encoding.seconds, encoding.said.trim().split('\n').at(-1) ?? '']);
  }

  const proteins = ['--sequences', join(host.sampleFolder, 'proteins.fasta'), '--annotations', 'wasm.gaf'];
  const vectors = ['--vectors', 'onto2vec.safetensors'];
  const building = run('reference', 'build', ...ontology, ...proteins, ...vectors, '--out', 'reference', ...onDevice);
  rows.push(["reference build, from the sample's GAF", building.seconds, '']);
  printTable(`The command line on ${backend}`, ['Command', 'Wall s', 'Result'], rows);
  return isSameGaf && error < tolerance;
}
