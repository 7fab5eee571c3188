import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
  searchWithDiamond,
  type Usage,
} from './measure.ts';

export function benchBuild(bench: Bench): void {
  const options = ['--taxa', referencePaths(bench).taxa, '--backend', 'wasm', '--out', bench.reference];
  const { wall, cpu, megabytes } = ontoscribe(bench, 'reference', 'build', ...referenceFiles(bench), ...options);
  printTable('Building the reference', ['Wall s', 'CPU s', 'Peak MB'], [[wall, cpu, megabytes]]);
}

/** Unless it is to be timed, an earlier result will do. */
export function runDiamond(bench: Bench, genome: string, isTimed: boolean): { file: string; usage?: Usage } {
  const file = join(bench.work, `${genome}.diamond`);
  if (!isTimed && existsSync(file)) return { file };
  const [queries, targets] = [join(bench.data, 'dev', `${genome}.fasta.gz`), referencePaths(bench).sequences];
  return { file, usage: searchWithDiamond(bench, queries, targets, file) };
}

/** Annotates into fresh files, and returns also how many proteins have a GAF row. */
export function annotate(bench: Bench, name: string, ...args: string[]): Usage & { inGaf: number } {
  const [project, gaf] = ['ontoscribe', 'gaf'].map((ending) => join(bench.work, `${name}.${ending}`));
  for (const file of [project, gaf]) rmSync(file, { force: true });
  const usage = ontoscribe(bench, 'annotate', ...args, '--project', project, '--gaf', gaf);
  const rows = readFileSync(gaf, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('!'));
  return { ...usage, inGaf: new Set(rows.map((row) => row.split('\t')[1])).size };
}

export async function benchPipeline(bench: Bench): Promise<void> {
  const { data, work, reference } = bench;
  const speed: (string | number)[][] = [];
  const rows: (string | number)[][] = [];
  for (const { name, taxon } of GENOMES) {
    const fasta = join(data, 'dev', `${name}.fasta.gz`);
    const genome = ['--taxon', taxon, '--reference', reference];
    const hits = ['--out', join(work, `${name}.hits`), '--force'];
    const commands: Record<string, () => Usage & { inGaf?: number }> = {
      'diamond blastp --more-sensitive': () => runDiamond(bench, name, true).usage as Usage,
      annotate: () => annotate(bench, name, fasta, ...genome),
      'annotate, one thread': () => annotate(bench, 'single', fasta, ...genome, '--threads', '1'),
      search: () => ontoscribe(bench, 'search', fasta, '--reference', reference, ...hits),
    };
    const runs = medianRuns(3, Object.values(commands));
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
    rows.push([name, `${proteins.length}`, `${real.inGaf}`, `${annotate(bench, 'shuffled', decoys, ...genome).inGaf}`]);
    writeFileSync(join(work, 'one.fasta'), `>one\n${proteins[1].sequence}\n`);
  }
  printTable('Speed', ['Genome', 'Command', 'Wall s', 'of DIAMOND', 'CPU s', 'of DIAMOND', 'Peak MB'], speed);
  printTable('Proteins with a GAF row', ['Genome', 'Proteins', 'Real', 'Shuffled'], rows);
  const sample = annotate(bench, 'sample', '--sample');
  const one = annotate(bench, 'one', join(work, 'one.fasta'), '--taxon', GENOMES[1].taxon, '--reference', reference);
  printTable(
    'Small jobs',
    ['Command', 'Wall s'],
    [
      ['--help', ontoscribe(bench, '--help').wall],
      ['annotate, one protein', one.wall],
      [`annotate --sample (${sample.inGaf} proteins in the GAF)`, sample.wall],
    ],
  );
}
