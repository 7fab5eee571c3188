// What ESM-2 adds, above all for the proteins with no homolog. Building its reference needs a GPU.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GafMeasures } from '../src/main/contract/evaluation.ts';
import { EXPORT_THRESHOLD, type LeftOutAccuracy } from '../src/main/engine/service/reference/accuracy.ts';
import { evaluate, truthOf } from './accuracy.ts';
import { type Bench, GENOMES, ontoscribe, printTable, referenceFiles, referencePaths, rowsOf } from './measure.ts';

const MODEL = 'facebook/esm2_t6_8M_UR50D';
const WANTED_PRECISION = 0.8;

export function benchProteinModel(bench: Bench): void {
  const reference = join(bench.work, 'swiss-prot-esm');
  const options = ['--taxa', referencePaths(bench).taxa, '--protein-model', MODEL, '--out', reference];
  if (!existsSync(reference)) ontoscribe(bench, 'reference', 'build', ...referenceFiles(bench), ...options);
  const leftOut: Required<LeftOutAccuracy> = JSON.parse(readFileSync(join(reference, 'manifest.json'), 'utf8')).leftOut;
  const tried = Object.entries(leftOut.byNeighbours.byThreshold).sort(([a], [b]) => Number(a) - Number(b));
  printTable(
    `Rows of the ${leftOut.byNeighbours.proteins} proteins of left-out species with no homolog`,
    ['Threshold', 'With a specific function', 'Precision, MF', 'BP', 'CC'],
    tried.map(([threshold, { specificFunction, MF, BP, CC }]) => [
      threshold,
      `${specificFunction}`,
      MF.precision,
      BP.precision,
      CC.precision,
    ]),
  );
  const precise = tried.find(([, { MF }]) => MF.precision >= WANTED_PRECISION)?.[0];
  const rows: (string | number)[][] = [];
  for (const genome of GENOMES) {
    const [project, gaf] = ['ontoscribe', 'gaf'].map((ending) => join(bench.work, `${genome.name}.esm.${ending}`));
    const fasta = join(bench.data, 'dev', `${genome.name}.fasta.gz`);
    if (!existsSync(project))
      ontoscribe(bench, 'annotate', fasta, '--taxon', genome.taxon, '--reference', reference, '--project', project);
    const table = (format: string): string[][] =>
      rowsOf(ontoscribe(bench, 'export', project, '--format', format, '--out', '-').output);
    const orphans = new Set(table('proteins').flatMap(([, id, , , state]) => (state === 'without evidence' ? id : [])));
    for (const threshold of new Set([`${EXPORT_THRESHOLD}`, precise ?? `${EXPORT_THRESHOLD}`])) {
      ontoscribe(bench, 'settings', project, '--threshold', threshold);
      const own = table('gaf').filter(([, id]) => orphans.has(id));
      writeFileSync(gaf, own.map((row) => `${row.join('\t')}\n`).join(''));
      const { specificFunction, MF } = evaluate<GafMeasures>(bench, gaf, truthOf(bench, genome, 'curated'), '--gaf');
      rows.push([genome.name, `${orphans.size}`, threshold, `${specificFunction}`, MF.precision]);
    }
  }
  printTable(
    'Proteins with no homolog',
    ['Genome', 'Proteins', 'Threshold', 'With a specific function', 'Precision'],
    rows,
  );
}
