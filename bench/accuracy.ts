// What the GAFs of the two genomes say, beside simpler methods and other tools, and how good the scores behind them are.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { GafMeasures, Measures } from '../src/main/contract/evaluation.ts';
import { ASPECT_NAMES, type Aspect } from '../src/main/contract/review.ts';
import { range, sum, toLists } from '../src/main/engine/base/arrays.ts';
import type { ProteinRecord } from '../src/main/engine/formats/sequences/protein-record.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { joinKey, parseUniProtId } from '../src/main/engine/formats/text/identifiers.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { AncestorWalker } from '../src/main/engine/ontology/graph.ts';
import { type Ontology, PLAIN_BINDING } from '../src/main/engine/ontology/ontology.ts';
import { termFrequencies } from '../src/main/engine/predict/statistics.ts';
import { loadKnownTerms, loadOntologyFile } from '../src/main/engine/service/tools/score-table.ts';
import { type Bench, GENOMES, ontoscribe, printTable, QUIET, rowsOf } from './measure.ts';
import { annotate } from './pipeline.ts';

type Genome = (typeof GENOMES)[number];
/** The term-frequency baseline gives every protein the terms that this share of the reference has. */
const FREQUENT = 0.25;

const byAspect = (value: (aspect: Aspect) => number): string =>
  ASPECT_NAMES.map((aspect) => value(aspect).toFixed(3)).join(' / ');
const mean = (values: number[]): number => sum(values) / values.length;
export const truthOf = ({ data }: Bench, { name }: Genome, kind: 'curated' | 'experimental'): string =>
  join(data, 'dev', `${name}.${kind}.tsv.gz`);

export async function benchAccuracy(bench: Bench): Promise<void> {
  const { data, work, reference } = bench;
  const { ontology } = await loadOntologyFile(join(data, 'go.obo.gz'), QUIET);
  const known = await loadKnownTerms(join(data, 'reference.tsv.gz'), ontology, QUIET);
  const frequencies = termFrequencies(
    { graph: ontology.graph, terms: toLists([...known.values()]) },
    range(known.size),
  );
  const frequent = range(frequencies.length).filter((term) => frequencies[term] >= FREQUENT);
  const writeCalls = (label: string, calls: [protein: string, terms: number[]][]): string => {
    const lines = calls.flatMap(([protein, terms]) => terms.map((term) => `${protein}\t${ontology.terms[term].id}\n`));
    writeFileSync(join(work, label), lines.join(''));
    return join(work, label);
  };

  const quality: string[][] = [];
  const [scores, families]: string[][][] = [[], []];
  const measured = new Map<string, [GafMeasures, proteins: number][]>();
  for (const genome of GENOMES) {
    const { name, taxon } = genome;
    const fasta = join(data, 'dev', `${name}.fasta.gz`);
    const { proteins } = await readProteome(fileSource(fasta));
    annotate(bench, name, fasta, '--taxon', taxon, '--reference', reference);
    const hits = rowsOf(ontoscribe(bench, 'search', fasta, '--reference', reference, '--out', '-').output);
    const bestHits = [...Map.groupBy(hits, ([query]) => query)].map(([query, [[, target]]]): [string, number[]] => [
      query,
      known.get(joinKey(target)) ?? [],
    ]);
    const peers = readdirSync(join(data, 'peers')).filter((file) => file.startsWith(`${name}.`));
    const files = {
      Ontoscribe: join(work, `${name}.gaf`),
      'Every term of the best hit': writeCalls('best-hit.tsv', bestHits),
      'Term frequency': writeCalls(
        'frequency.tsv',
        proteins.map(({ id }) => [id, frequent]),
      ),
      ...Object.fromEntries(peers.map((file) => [file.split('.')[1], join(data, 'peers', file)])),
    };
    for (const [method, file] of Object.entries(files)) {
      const own: [GafMeasures, number] = [
        evaluate(
          bench,
          file,
          truthOf(bench, genome, 'curated'),
          '--gaf',
          '--experiments',
          truthOf(bench, genome, 'experimental'),
        ),
        proteins.length,
      ];
      measured.set(method, [...(measured.get(method) ?? []), own]);
      quality.push([method, name, ...qualityCells([own])]);
    }
    scores.push(scoreCells(bench, genome));
    families.push([
      name,
      textbookCell(bench, ontology, proteins, await loadKnownTerms(files.Ontoscribe, ontology, QUIET)),
    ]);
  }
  const means = [...measured]
    .filter(([, own]) => own.length > 1)
    .map(([method, own]) => [method, 'mean', ...qualityCells(own)]);
  printTable(
    'The GAF (MF / BP / CC)',
    ['From', 'Genome', 'Precision', 'F', 'Recall of experiments', 'Vague rows', 'Specific function'],
    [...means, ...quality],
  );
  printTable('The scores (MF / BP / CC)', ['Genome', 'Fmax against experiments', 'Calibration error'], scores);
  printTable('Well-known families', ['Genome', 'Genes with their term'], families);
}

export function evaluate<Result>(bench: Bench, file: string, truth: string, ...more: string[]): Result {
  const common = ['--ontology', join(bench.data, 'go.obo.gz'), '--ia', join(bench.data, 'ia.tsv.gz'), '--json'];
  return JSON.parse(ontoscribe(bench, 'evaluate', file, '--truth', truth, ...common, ...more).output);
}

function qualityCells(genomes: [GafMeasures, proteins: number][]): string[] {
  const percent = (shares: number[]): string => `${(100 * mean(shares)).toFixed(1)}%`;
  return [
    ...(['precision', 'f', 'experimentalRecall'] as const).map((name) =>
      byAspect((aspect) => mean(genomes.map(([own]) => own[aspect][name]))),
    ),
    percent(genomes.map(([{ vague }]) => vague)),
    percent(genomes.map(([{ specificFunction }, proteins]) => specificFunction / proteins)),
  ];
}

function scoreCells(bench: Bench, genome: Genome): string[] {
  const [project, table] = ['ontoscribe', 'scores.tsv'].map((ending) => join(bench.work, `${genome.name}.${ending}`));
  ontoscribe(bench, 'export', project, '--format', 'scores', '--out', table, '--force');
  // Bare protein binding says nothing, so it is no truth.
  const against = (kind: 'curated' | 'experimental'): Measures => {
    const lines = gunzipSync(readFileSync(truthOf(bench, genome, kind)))
      .toString()
      .split('\n');
    const truth = join(bench.work, 'truth.tsv');
    writeFileSync(truth, lines.filter((line) => !PLAIN_BINDING.some((id) => line.includes(id))).join('\n'));
    return evaluate(bench, table, truth);
  };
  const [experiments, curated] = [against('experimental'), against('curated')];
  return [
    genome.name,
    byAspect((aspect) => experiments[aspect].fmax),
    byAspect((aspect) => curated[aspect].calibrationError),
  ];
}

/** Each line of `textbook.tsv` is a pattern of UniProt entry names, and a term that such a protein must get. */
function textbookCell(
  { data }: Bench,
  ontology: Ontology,
  proteins: ProteinRecord[],
  exported: Map<string, number[]>,
): string {
  const walker = new AncestorWalker(ontology.graph);
  const results = rowsOf(readFileSync(join(data, 'textbook.tsv'), 'utf8')).flatMap(([pattern, goId]) =>
    proteins
      .filter(({ id }) => new RegExp(`^(?:${pattern})_`).test(parseUniProtId(id)?.entryName ?? ''))
      .map(({ id }) => walker.visit(exported.get(joinKey(id)) ?? []).includes(ontology.find(goId) ?? -1)),
  );
  return `${results.filter(Boolean).length} of ${results.length}`;
}
