// Tasks 1 and 2 of Duong et al., and the speed of protein similarity.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ENCODER_NAMES, type EncoderName } from '../src/main/contract/encoders.ts';
import { range, sum } from '../src/main/engine/base/arrays.ts';
import { seededRandom } from '../src/main/engine/base/random.ts';
import { areaUnderRoc } from '../src/main/engine/evaluate/auc.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { informative, positiveTerms, readAnnotationSet } from '../src/main/engine/ontology/annotation-set.ts';
import { BIOLOGICAL_PROCESS } from '../src/main/engine/ontology/graph.ts';
import type { Ontology } from '../src/main/engine/ontology/ontology.ts';
import { readOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { informationContent } from '../src/main/engine/similarity/information.ts';
import { type Bench, medianRuns, ontoscribe, printTable, type Usage } from './measure.ts';
import { runPeer } from './peers/peers.ts';
import { plotPairs } from './term-plots.ts';

const SETS = ['orthologs_human_mouse', 'orthologs_human_yeast', 'ppi_human', 'ppi_yeast', 'ppi_ecoli'];
const TIMED_PAIRS = 100_000;
/** goatools is too slow for them all. */
const RACES = [
  ['go3', TIMED_PAIRS],
  ['go3', 500],
  ['goatools', 500],
] as const;

type Known = Map<string, number[]>;

const unpack = (file: string): string => gunzipSync(readFileSync(file)).toString();
const rowsOf = (text: string): string[][] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
const scoresOf = (table: string): number[] => rowsOf(table).map(([, , score]) => Number(score));
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const inputsOf = ({ data }: Bench): string[] => [
  '--ontology',
  join(data, 'go-basic.obo.gz'),
  '--annotations',
  join(data, 'reference', 'reference.gaf.gz'),
];

export async function benchTerms(bench: Bench): Promise<void> {
  const [obo, gaf] = [join(bench.data, 'go-basic.obo.gz'), join(bench.data, 'reference', 'reference.gaf.gz')];
  const inputs = inputsOf(bench);
  const read = await readOntology(fileSource(obo));
  const { ontology } = read;
  const { proteins } = await readAnnotationSet(fileSource(gaf), ontology);
  const known: Known = new Map(
    [...proteins].map(([id, each]) => [id, positiveTerms(informative(each.annotations, ontology.graph))]),
  );
  benchSpeed(bench, obo, ontology, known);
  printTable(
    'Encoders',
    ['Encoder', 'Wall s', 'Peak MB', 'AUC on held-out pairs'],
    ENCODER_NAMES.map((name) => encode(bench, name)),
  );
  await plotPairs(
    bench,
    read,
    [...proteins.values()].map((each) => positiveTerms(each.annotations)),
  );

  const sets = SETS.map((name) => rowsOf(unpack(join(bench.data, 'pairs', `${name}.tsv.gz`))).slice(1));
  describeSets(sets, ontology, known);
  const pairs = join(bench.work, 'labelled-pairs.tsv');
  writeFileSync(
    pairs,
    sets
      .flat()
      .map(([a, b]) => `${a}\t${b}\n`)
      .join(''),
  );
  const measures = [
    ['resnik'],
    ['aic'],
    ['simdef'],
    ...ENCODER_NAMES.flatMap((name) => [
      ['cosine', name],
      ['hybrid', name],
    ]),
  ];
  const rows = measures.map(([measure, encoder]) => {
    const vectors = encoder ? ['--vectors', join(bench.work, `${encoder}.safetensors`)] : [];
    const { output, wall } = ontoscribe(
      bench,
      'similarity',
      pairs,
      ...inputs,
      '--measure',
      measure,
      ...vectors,
      '--out',
      '-',
    );
    const scores = scoresOf(output).map((score) => (Number.isNaN(score) ? -1 : score));
    const aucs = sets.map(
      (set) =>
        100 *
        areaUnderRoc(
          scores.splice(0, set.length),
          set.map(([, , label]) => label === '1'),
        ),
    );
    return [
      encoder ? `${measure}, ${encoder}` : measure,
      ...[...aucs, sum(aucs) / aucs.length].map((auc) => auc.toFixed(2)),
      wall,
    ];
  });
  printTable('AUC on labelled pairs, %', ['Measure', ...SETS, 'Mean', 'Wall s'], rows);
}

/** Vectors stay in the work folder with their figures, so a second run goes on from them. */
export function encode(bench: Bench, name: EncoderName): (string | number)[] {
  const figures = join(bench.work, `${name}.json`);
  if (!existsSync(figures)) {
    const out = join(bench.work, `${name}.safetensors`);
    const { wall, megabytes, messages } = ontoscribe(
      bench,
      'encode',
      '--encoder',
      name,
      ...inputsOf(bench),
      '--out',
      out,
      '--force',
    );
    writeFileSync(figures, JSON.stringify([name, wall, megabytes, /Finished: AUC (\S+)/.exec(messages)?.[1]]));
  }
  return JSON.parse(readFileSync(figures, 'utf8'));
}

function describeSets(sets: string[][][], { graph }: Ontology, known: Known): void {
  const information = informationContent(graph, known.values());
  const degrees = Array.from(graph.aspects, (_, term) => graph.parents.starts[term + 1] - graph.parents.starts[term]);
  for (const parent of graph.parents.items) degrees[parent]++;
  const rows = sets.map((set, i) => {
    const cells = ['0', '1'].flatMap((label) => {
      const terms = set.flatMap(([a, b, own]) => (own === label ? [a, b].flatMap((id) => known.get(id) ?? []) : []));
      return [
        `${terms.length}`,
        median(terms.map((term) => degrees[term])),
        median(terms.map((term) => information[term])),
      ];
    });
    return [SETS[i], `${set.length}`, ...cells];
  });
  const columns = ['Negative', 'Positive'].flatMap((side) => [`${side}: terms`, 'median degree', 'median IC']);
  printTable('The labelled sets', ['Set', 'Pairs', ...columns], rows);
}

/** On files that all three read alike: biological process alone, live ids, and only `is_a` edges. */
function benchSpeed(bench: Bench, obo: string, ontology: Ontology, known: Known): void {
  const save = (name: string, text: string): string => {
    writeFileSync(join(bench.work, name), text);
    return join(bench.work, name);
  };
  const annotated = [...known]
    .map(([id, terms]) => ({
      id,
      terms: terms
        .filter((term) => ontology.graph.aspects[term] === BIOLOGICAL_PROCESS)
        .map((term) => ontology.terms[term].id),
    }))
    .filter(({ terms }) => terms.length > 0);
  const saveGaf = (name: string, nameOf: (id: string, i: number) => string): string => {
    const lines = annotated.flatMap(({ id, terms }) =>
      terms.map((term, i) =>
        [
          'UniProtKB',
          nameOf(id, i),
          nameOf(id, i),
          'involved_in',
          term,
          'PMID:1',
          'IDA',
          '',
          'P',
          '',
          '',
          'protein',
          'taxon:1',
          '20200101',
          'UniProt',
          '',
          '\n',
        ].join('\t'),
      ),
    );
    return save(name, `!gaf-version: 2.2\n!generated-by: UniProt\n!date-generated: 2020-01-01\n${lines.join('')}`);
  };
  const aligned = save('aligned.obo', unpack(obo).replace(/^relationship: .*\n/gm, ''));
  // The peers count proteins where we count annotations, which is the same when each protein has one.
  const [annotations, singles] = [saveGaf('aligned.gaf', (id) => id), saveGaf('singles.gaf', (id, i) => `${id}_${i}`)];
  const random = seededRandom(1);
  const drawn = range(TIMED_PAIRS).map(() => [0, 1].map(() => annotated[Math.floor(random() * annotated.length)]));
  const termPairs = drawn.slice(0, 2000).map((pair) => pair.map(({ terms }) => terms[0]));
  const ours = (pairs: string[][], gaf: string): Usage => {
    const file = save('pairs.tsv', pairs.map((pair) => `${pair.join('\t')}\n`).join(''));
    return ontoscribe(bench, 'similarity', file, '--ontology', aligned, '--annotations', gaf, '--out', '-');
  };
  const termScores = scoresOf(ours(termPairs, singles).output);
  const rows = RACES.map(([name, count]) => {
    const proteinPairs = drawn.slice(0, count).map((pair) => pair.map(({ id }) => id));
    const [{ wall }, { wall: seconds }] = medianRuns(5, [
      () => ours(proteinPairs, annotations),
      () => ({ wall: runPeer(name, { ontology: aligned, annotations, proteinPairs, termPairs: [] }).seconds }),
    ]);
    const { result } = runPeer<number[]>(name, {
      ontology: aligned,
      annotations: singles,
      proteinPairs: [],
      termPairs,
    });
    const agreeing = result.filter((score, i) => Math.abs(score - termScores[i]) < 1e-6).length;
    return [name, `${count}`, wall, seconds, seconds / wall, `${agreeing} of ${termPairs.length}`];
  });
  printTable(
    'Resnik similarity of proteins, with loading',
    ['Peer', 'Pairs', 'Ours, s', 'Peer, s', 'Times as fast', 'Term pairs within 1e-6'],
    rows,
  );
}
