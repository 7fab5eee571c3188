import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/setup.js';
import type { Task } from '../src/main/engine/base/task.ts';
import { fastaRecord } from '../src/main/engine/formats/sequences/fasta.ts';
import type { ProteinRecord } from '../src/main/engine/formats/sequences/protein-record.ts';

export interface Bench {
  /** Laid out as docs/benchmarks.md describes. */
  data: string;
  /** Scratch space, which also keeps the reference between runs. */
  work: string;
  reference: string;
  /** Obozinski's experiment takes every term, and the window's project has ten times the proteins. */
  isFull: boolean;
}

export const QUIET: Task = { signal: new AbortController().signal, progress() {}, note() {} };

export const GENOMES = [
  { name: 'pombe', taxon: '284812' },
  { name: 'mtuberculosis', taxon: '83332' },
];

/** The benchmark of annotating a genome has all of Swiss-Prot. The papers' data has experiments only. */
export function isGenomeBenchmark(data: string): boolean {
  return existsSync(join(data, 'reference.tsv.gz'));
}

export function referencePaths({ data }: Bench): Record<'ontology' | 'sequences' | 'annotations' | 'taxa', string> {
  const [ontology, sequences, annotations, taxa] = (
    isGenomeBenchmark(data)
      ? ['go.obo.gz', 'reference.fasta.gz', 'reference.tsv.gz', 'taxa']
      : ['go-basic.obo.gz', 'reference/reference.fasta.gz', 'reference/reference.gaf.gz', 'taxon']
  ).map((name) => join(data, name));
  return { ontology, sequences, annotations, taxa };
}

export function referenceFiles(bench: Bench): string[] {
  const { ontology, sequences, annotations } = referencePaths(bench);
  return ['--ontology', ontology, '--sequences', sequences, '--annotations', annotations];
}

export function writeFasta(file: string, proteins: ProteinRecord[]): void {
  writeFileSync(
    file,
    proteins.map(({ id, description, sequence }) => fastaRecord(`${id} ${description}`, sequence)).join(''),
  );
}

export interface Usage {
  wall: number;
  cpu: number;
  /** Of the largest single process. */
  megabytes: number;
  output: string;
  messages: string;
}

/** Runs a command under GNU time, which counts the CPU time of its child processes too. */
export function timed({ work }: Bench, command: string[]): Usage {
  const report = join(work, 'time.txt');
  const run = spawnSync('time', ['-o', report, '-f', '%e %U %S %M', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.error ?? run.stderr}`);
  const [wall, user, system, kilobytes] = readFileSync(report, 'utf8').trim().split(' ').map(Number);
  return {
    wall,
    cpu: user + system,
    megabytes: Math.round(kilobytes / 1024),
    output: run.stdout,
    messages: run.stderr,
  };
}

export function ontoscribe(bench: Bench, ...args: string[]): Usage {
  return timed(bench, [process.execPath, join(ROOT, 'bin', 'ontoscribe.js'), ...args]);
}

/** The rows of a tab-separated text, without comments. */
export function rowsOf(text: string): string[][] {
  return text.split('\n').flatMap((line) => (/^[^#!]/.test(line) ? [line.split('\t')] : []));
}

/** Runs rivals in turn, so that a slow spell of the computer hits them alike, and keeps each one's median run. */
export function medianRuns<T extends { wall: number }>(rounds: number, rivals: (() => T)[]): T[] {
  const results = Array.from({ length: rounds }, () => rivals.map((run) => run()));
  return rivals.map((_, i) => results.map((round) => round[i]).sort((a, b) => a.wall - b.wall)[rounds >> 1]);
}

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cell = (value: string | number): string =>
    typeof value === 'number' ? `${Number(value.toPrecision(3))}` : value;
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}
