import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { METHOD_NAMES } from '../src/main/contract/methods.ts';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import {
  type Bench,
  GENOMES,
  medianRuns,
  ontoscribe,
  printTable,
  referenceFiles,
  referencePaths,
  rowsOf,
  timed,
  type Usage,
} from './measure.ts';

export function benchBuild(bench: Bench): void {
  const options = ['--taxa', referencePaths(bench).taxa, '--backend', 'wasm', '--out', bench.reference];
  const { wall, cpu, megabytes } = ontoscribe(bench, 'reference', 'build', ...referenceFiles(bench), ...options);
  printTable('Building the reference', ['Wall s', 'CPU s', 'Peak MB'], [[wall, cpu, megabytes]]);
}

/** Annotates into fresh files, and returns also how many proteins have a GAF row. */
export function annotate(bench: Bench, name: string, ...args: string[]): Usage & { inGaf: number } {
  const [project, gaf] = ['ontoscribe', 'gaf'].map((ending) => join(bench.work, `${name}.${ending}`));
  for (const file of [project, gaf]) rmSync(file, { force: true });
  const usage = ontoscribe(bench, 'annotate', ...args, '--project', project, '--gaf', gaf);
  return { ...usage, inGaf: new Set(rowsOf(readFileSync(gaf, 'utf8')).map(([, id]) => id)).size };
}

/** Of the proteins that DIAMOND finds at 1e-5, the share for which we have a hit with 0.8 of its best bits. */
function searchRecall(ours: string, theirs: string): number {
  const bestBits = (file: string, maxExpect: number): Map<string, number> => {
    const rows = rowsOf(readFileSync(file, 'utf8')).filter((row) => Number(row[10]) <= maxExpect);
    const byQuery = Map.groupBy(rows, ([query]) => query);
    return new Map(byQuery.entries().map(([query, own]) => [query, Math.max(...own.map((row) => Number(row[11])))]));
  };
  const [found, wanted] = [bestBits(ours, Infinity), [...bestBits(theirs, 1e-5)]];
  return wanted.filter(([query, bits]) => (found.get(query) ?? 0) >= 0.8 * bits).length / wanted.length;
}

export async function benchPipeline(bench: Bench): Promise<void> {
  const { data, work, reference } = bench;
  const [speed, results]: (string | number)[][][] = [[], []];
  const database = join(work, 'targets.dmnd');
  timed(bench, ['diamond', 'makedb', '--in', referencePaths(bench).sequences, '--db', database]);
  for (const { name, taxon } of GENOMES) {
    const fasta = join(data, 'dev', `${name}.fasta.gz`);
    const genome = ['--taxon', taxon, '--reference', reference];
    const [ours, theirs] = ['hits', 'diamond'].map((ending) => join(work, `${name}.${ending}`));
    const commands: Record<string, () => Usage & { inGaf?: number }> = {
      'diamond blastp --sensitive': () =>
        timed(bench, ['diamond', 'blastp', '--sensitive', '-q', fasta, '-d', database, '-o', theirs]),
      annotate: () => annotate(bench, name, fasta, ...genome),
      'annotate, one thread': () => annotate(bench, 'single', fasta, ...genome, '--threads', '1'),
      search: () => ontoscribe(bench, 'search', fasta, '--reference', reference, '--out', ours, '--force'),
    };
    const runs = medianRuns(bench.isFull ? 3 : 1, Object.values(commands));
    const [peer, real] = runs;
    for (const [i, { wall, cpu, megabytes }] of runs.entries())
      speed.push([name, Object.keys(commands)[i], wall, wall / peer.wall, cpu, cpu / peer.cpu, megabytes]);

    const { proteins } = await readProteome(fileSource(fasta));
    const random = seededRandom(1);
    const decoys = join(work, 'shuffled.fasta');
    writeFileSync(
      decoys,
      proteins.map(({ sequence }, i) => `>decoy${i}\n${shuffled(sequence, random).join('')}\n`).join(''),
    );
    results.push([
      name,
      `${proteins.length}`,
      searchRecall(ours, theirs),
      statSync(join(work, `${name}.ontoscribe`)).size / 1000 / proteins.length,
      `${real.inGaf}`,
      `${annotate(bench, 'shuffled', decoys, ...genome).inGaf}`,
    ]);
    writeFileSync(join(work, 'one.fasta'), `>one\n${proteins[1].sequence}\n`);
  }
  printTable('Speed', ['Genome', 'Command', 'Wall s', 'of DIAMOND', 'CPU s', 'of DIAMOND', 'Peak MB'], speed);
  printTable(
    'Results',
    ['Genome', 'Proteins', 'Search recall', 'KB a protein', 'With a GAF row', 'With a row when shuffled'],
    results,
  );
  const one = [join(work, 'one.fasta'), '--taxon', GENOMES[1].taxon, '--reference', reference];
  const small: Record<string, () => Usage> = {
    '--help': () => ontoscribe(bench, '--help'),
    'annotate, one protein': () => annotate(bench, 'one', ...one),
    'annotate --sample': () => annotate(bench, 'sample', '--sample'),
  };
  printTable(
    'Small jobs',
    ['Command', 'Wall s'],
    medianRuns(3, Object.values(small)).map(({ wall }, i) => [Object.keys(small)[i], wall]),
  );
}

/** Switches a genome's project to each method in turn. */
export function benchReconciliation(bench: Bench): void {
  const [{ name, taxon }] = GENOMES;
  const fasta = join(bench.data, 'dev', `${name}.fasta.gz`);
  annotate(bench, 'switched', fasta, '--taxon', taxon, '--reference', bench.reference);
  const rows = METHOD_NAMES.toReversed().map((method) => {
    const { wall, output } = ontoscribe(bench, 'method', join(bench.work, 'switched.ontoscribe'), method);
    const [, threshold, precision] = rowsOf(output).find(([each]) => each === method) as string[];
    return [method, wall, threshold, precision];
  });
  printTable(
    `Reconciling the ${name} project again`,
    ['Method', 'Wall s', 'Threshold', 'Precision on left-out proteins'],
    rows.toReversed(),
  );
}
