import type { MeasureName } from '../../../contract/encoders.ts';
import { chunks } from '../../base/arrays.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { pacer, startStage, Tally, type Task } from '../../base/task.ts';
import { readPairs } from '../../formats/tables/data-tables.ts';
import { joinKey, parseGoId, textCell } from '../../formats/text/identifiers.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { isRoot } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import type { ReadOntology } from '../../ontology/read-ontology.ts';
import { simDef } from '../../similarity/definitions.ts';
import { aic, informationContent, resnik } from '../../similarity/information.ts';
import { bestMatchAverage, type TermMeasure } from '../../similarity/measure.ts';
import { cosine, hybrid } from '../../similarity/vectors.ts';
import { loadTermVectors } from './encoding/vector-files.ts';
import { loadKnownTerms, loadOntologyFile } from './score-table.ts';

const DIGITS = 9;
const PAIRS_PER_WRITE = 1000;

export interface SimilarityRequest {
  pairs: string;
  ontology: string;
  measure: MeasureName;
  annotations?: string;
  vectors?: string;
  out: Output;
}

/** One side of a pair: a term, or a protein's terms. */
interface Entry {
  cell: string;
  isTerm: boolean;
  terms: number[];
}

interface Measure {
  compare: TermMeasure;
  /** Marks the terms that it can score, where that is not all. */
  covers?: Uint8Array;
}

/** Scores pairs of terms or of proteins, in input order. */
export async function scoreSimilarity(request: SimilarityRequest, task: Task): Promise<void> {
  startStage(task, 'Reading the input files');
  const pairs = await readPairs(fileSource(request.pairs, task.signal));
  const read = await loadOntologyFile(request.ontology, task);
  const { ontology } = read;
  const known = request.annotations ? await loadKnownTerms(request.annotations, ontology, task) : undefined;
  const { compare, covers } = await prepareMeasure(request, read, known, task);

  const tally = new Tally();
  const termsOf = (id: string, goId: string | undefined): number[] => {
    const terms = goId
      ? [ontology.find(goId) ?? []].flat()
      : ((known ?? missing('Comparing proteins', 'annotations')).get(joinKey(id)) ?? []).filter(
          (term) => !isRoot(ontology.graph, term),
        );
    const usable = covers ? terms.filter((term) => covers[term]) : terms;
    if (terms.length === 0)
      tally.add(
        goId
          ? 'Terms with no score, because they are unknown or obsolete'
          : 'Proteins with no score, because they have no annotation',
        quote(id),
      );
    else if (usable.length < terms.length) tally.add('Entries with terms left out, for lack of a vector', quote(id));
    return usable;
  };
  const entries = new Map<string, Entry>();
  const entryOf = (id: string): Entry => {
    const seen = entries.get(id);
    if (seen) return seen;
    const goId = parseGoId(id);
    const entry = { cell: textCell(id), isTerm: goId !== undefined, terms: termsOf(id, goId) };
    entries.set(id, entry);
    return entry;
  };
  const resolved = pairs.map(({ first, second, line }) => {
    const [a, b] = [entryOf(first), entryOf(second)];
    if (a.isTerm !== b.isTerm)
      throw inputError(
        request.pairs,
        line,
        `expected two GO ids or two proteins, but found ${quote(first)} and ${quote(second)}`,
      );
    return [a, b];
  });

  const average = bestMatchAverage(compare);
  const advance = startStage(task, 'Comparing', pairs.length);
  const pause = pacer(task);
  const lines = async function* (): AsyncGenerator<string> {
    for (const some of chunks(resolved, PAIRS_PER_WRITE)) {
      yield some
        .map(([a, b]) => {
          const score = average(a.terms, b.terms);
          return `${a.cell}\t${b.cell}\t${Number.isNaN(score) ? 'NA' : Number(score.toPrecision(DIGITS))}\n`;
        })
        .join('');
      advance(some.length);
      await pause();
    }
  };
  await writeOutput(request.out, lines(), task.signal);
  for (const note of tally.notes()) task.note(`${request.pairs}: ${note}`);
}

function missing(purpose: string, option: 'annotations' | 'vectors'): never {
  const source = option === 'vectors' ? ' "ontoscribe encode" makes them.' : '';
  throw new UserError('bad-input', `${purpose} needs ${option}. Give them with --${option}.${source}`);
}

async function prepareMeasure(
  { measure, vectors }: SimilarityRequest,
  { ontology, texts }: ReadOntology,
  known: Map<string, number[]> | undefined,
  task: Task,
): Promise<Measure> {
  const { graph } = ontology;
  const byCosine = (): Promise<Measure> => loadCosine(vectors ?? missing(measure, 'vectors'), ontology, task);
  if (measure === 'simdef') return { compare: simDef(graph, texts) };
  if (measure === 'cosine') return byCosine();
  const information = informationContent(graph, (known ?? missing(measure, 'annotations')).values());
  if (measure !== 'hybrid') return { compare: { resnik, aic }[measure](graph, information) };
  const { compare, covers } = await byCosine();
  return { compare: hybrid(resnik(graph, information), compare), covers };
}

async function loadCosine(file: string, ontology: Ontology, task: Task): Promise<Measure> {
  const vectors = await loadTermVectors(file, ontology, task);
  return { compare: cosine(vectors), covers: vectors.covers };
}
