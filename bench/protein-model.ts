// What ESM-2 adds for the proteins with no homolog. Building its reference needs a GPU.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GafMeasures } from '../src/main/contract/evaluation.ts';
import { ASPECT_NAMES } from '../src/main/contract/review.ts';
import type { NeighbourAccuracy } from '../src/main/engine/service/reference/neighbour-accuracy.ts';
import { evaluate, truthOf } from './accuracy.ts';
import { type Bench, GENOMES, ontoscribe, printTable, referenceFiles, referencePaths, rowsOf } from './measure.ts';

const MODEL = 'facebook/esm2_t6_8M_UR50D';
const PRECISIONS = ASPECT_NAMES.map((aspect) => `Precision, ${aspect}`);

export function benchProteinModel(bench: Bench): void {
  const reference = join(bench.work, 'swiss-prot-esm');
  const options = ['--taxa', referencePaths(bench).taxa, '--protein-model', MODEL, '--out', reference];
  if (!existsSync(reference)) ontoscribe(bench, 'reference', 'build', ...referenceFiles(bench), ...options);
  const { leftOut } = JSON.parse(readFileSync(join(reference, 'manifest.json'), 'utf8'));
  const { proteins, trials }: NeighbourAccuracy = leftOut.byNeighbours;
  printTable(
    `The ${proteins} proteins of left-out species with no homolog`,
    ['From a score of', 'With a specific function', ...PRECISIONS],
    trials.map(({ score, specificFunction, aspects }) => [
      score,
      `${specificFunction}`,
      ...ASPECT_NAMES.map((aspect) => `${aspects[aspect].precision.toFixed(2)} (${aspects[aspect].checked} proteins)`),
    ]),
  );
  const rows = GENOMES.map((genome) => {
    const [project, gaf] = ['ontoscribe', 'gaf'].map((ending) => join(bench.work, `${genome.name}.esm.${ending}`));
    const fasta = join(bench.data, 'dev', `${genome.name}.fasta.gz`);
    if (!existsSync(project))
      ontoscribe(bench, 'annotate', fasta, '--taxon', genome.taxon, '--reference', reference, '--project', project);
    const table = (format: string): string[][] =>
      rowsOf(ontoscribe(bench, 'export', project, '--format', format, '--out', '-').output);
    const orphans = new Set(table('proteins').flatMap(([, id, , , state]) => (state === 'without evidence' ? id : [])));
    const own = table('gaf').filter(([, id]) => orphans.has(id));
    writeFileSync(gaf, own.map((row) => `${row.join('\t')}\n`).join(''));
    const measures = evaluate<GafMeasures>(bench, gaf, truthOf(bench, genome, 'curated'), '--gaf');
    const precisions = ASPECT_NAMES.map((aspect) => measures[aspect].precision);
    return [genome.name, `${orphans.size}`, `${measures.specificFunction}`, ...precisions];
  });
  printTable('Proteins with no homolog', ['Genome', 'Proteins', 'With a specific function', ...PRECISIONS], rows);
}
