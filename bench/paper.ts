// The experiment of Obozinski et al., on the reference's budding-yeast proteins.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Comparison, MODES, RECALLS, type RecallResult } from '../src/main/contract/evaluation.ts';
import { METHOD_NAMES } from '../src/main/contract/methods.ts';
import { sum } from '../src/main/engine/base/arrays.ts';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { joinKey, parseDescription } from '../src/main/engine/formats/text/identifiers.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { ASPECTS } from '../src/main/engine/ontology/graph.ts';
import { AMINO_ACIDS } from '../src/main/engine/search/scoring.ts';
import { type Bench, ontoscribe, printTable } from './measure.ts';

const YEAST = 559292;
const SAMPLED_TERMS = '300';
/** The paper compares twelve: naive Bayes is only discussed. */
const METHODS = METHOD_NAMES.filter((name) => name !== 'nbal');

const rowsOf = (text: string): string[][] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));

/** Writes the three data types, and the annotations split 60 : 20 : 20 into training, held-out and test proteins. */
async function writeInputs(bench: Bench, file: (name: string) => string): Promise<void> {
  const read = (name: string): string[][] => rowsOf(gunzipSync(readFileSync(join(bench.data, name))).toString());
  const write = (name: string, rows: (string | number)[][]): void =>
    writeFileSync(file(name), rows.map((row) => `${row.join('\t')}\n`).join(''));
  const { proteins } = await readProteome(fileSource(join(bench.data, 'reference/reference.fasta.gz')));
  const taxonOf = new Map(proteins.map(({ id, description }) => [joinKey(id), parseDescription(description).taxon]));
  const isYeast = (id: string): boolean => taxonOf.get(joinKey(id)) === YEAST;
  const yeast = proteins.filter(({ id }) => isYeast(id));

  const shares = (sequence: string): number[] =>
    [...AMINO_ACIDS].map((residue) => (sequence.split(residue).length - 1) / sequence.length);
  write(
    'composition.tsv',
    yeast.map(({ id, sequence }) => [
      joinKey(id),
      ...shares(sequence),
      ...shares(sequence.slice(0, 30)),
      Math.log(sequence.length),
    ]),
  );
  write(
    'network.tsv',
    read('pairs/network.tsv.gz').filter((pair) => pair.every(isYeast)),
  );
  writeFileSync(file('fasta'), yeast.map(({ id, sequence }) => `>${id}\n${sequence}\n`).join(''));
  // Which proteins and species a protein has homologs in. No annotation of theirs is used.
  const hits = rowsOf(
    ontoscribe(bench, 'search', file('fasta'), '--reference', bench.reference, '--out', '-').output,
  ).filter(([, target]) => !isYeast(target));
  write(
    'homology.tsv',
    hits.flatMap(([query, target]) => [
      [joinKey(query), joinKey(target)],
      [joinKey(query), `taxon:${taxonOf.get(joinKey(target))}`],
    ]),
  );

  const place = new Map(shuffled(yeast, seededRandom(1)).map(({ id }, i) => [joinKey(id), i % 5]));
  const annotations = read('reference/reference.gaf.gz').filter((row) => place.has(row[1]));
  write(
    'train.gaf',
    annotations.filter((row) => (place.get(row[1]) as number) > 1),
  );
  write(
    'held-out.gaf',
    annotations.filter((row) => place.get(row[1]) === 0),
  );
  write(
    'test.gaf',
    annotations.filter((row) => place.get(row[1]) === 1),
  );
}

export async function benchPaper(bench: Bench): Promise<void> {
  const file = (name: string): string => join(bench.work, `yeast.${name}`);
  await writeInputs(bench, file);
  rmSync(file('ontoscribe'), { force: true });
  const data = [
    '--features',
    file('composition.tsv'),
    '--features',
    file('homology.tsv'),
    '--network',
    file('network.tsv'),
  ];
  const known = ['--ontology', join(bench.data, 'go-basic.obo.gz'), '--annotations', file('train.gaf')];
  const learned = ontoscribe(
    bench,
    'learn',
    ...data,
    ...known,
    ...(bench.isFull ? [] : ['--terms', SAMPLED_TERMS]),
    '--keep-all',
    '--project',
    file('ontoscribe'),
  );
  const truths = ['--truth', file('held-out.gaf'), '--test-truth', file('test.gaf')];
  const compared = ontoscribe(bench, 'compare', file('ontoscribe'), ...truths, '--json', '--methods', ...METHODS);
  writeFileSync(file('json'), compared.output);
  printTable(
    "The paper's experiment",
    ['Command', 'Wall s', 'Peak MB'],
    [
      ['learn', learned.wall, learned.megabytes],
      ['compare', compared.wall, compared.megabytes],
    ],
  );

  const { methods, measures, heldOut, confirmed }: Comparison = JSON.parse(compared.output);
  const columns = MODES.flatMap((mode) => RECALLS.map((recall) => `${mode} ${100 * recall}%`));
  const show = (
    title: string,
    results: RecallResult[],
    size: string,
    cell: (result: RecallResult, method: number) => string,
  ): void => {
    const chosen = results.filter((result) => result.aspect === 'all' && result.size === size);
    printTable(
      `${title} (${chosen[0].count} terms, ${chosen[RECALLS.length].count} proteins)`,
      ['Method', ...columns],
      methods.map((method, i) => [method, ...chosen.map((result) => cell(result, i))]),
    );
  };
  show('Held-out precision', heldOut, '3-300', (result, i) => result.precision[i].toFixed(2));
  show('Confirmed wins less losses', confirmed, '3-300', (result, i) => `${result.winLoss[i]}`);
  show('The same for terms of 3 to 10 proteins', confirmed, '3-10', (result, i) => `${result.winLoss[i]}`);
  const cells = confirmed.filter(({ aspect, size }) => aspect !== 'all' && size !== '3-300');
  const totals = methods.map((method, i) => [
    method,
    ...MODES.map((mode) => `${sum(cells.filter((cell) => cell.mode === mode).map((cell) => cell.winLoss[i]))}`),
  ]);
  printTable('Confirmed wins less losses, summed over each aspect, size and recall', ['Method', ...MODES], totals);
  const unreconciled = measures[methods.indexOf('none')];
  console.log(
    `\nInconsistent edges: ${ASPECTS.map((aspect) => `${aspect} ${(100 * unreconciled[aspect].inconsistentEdges).toFixed(1)}%`).join(', ')}`,
  );
}
