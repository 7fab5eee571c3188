import type { MethodName } from '../../contract/methods.ts';
import { findSorted, type Lists, mapValues, pick } from '../base/arrays.ts';
import { type AncestorWalker, aboveMarked, type Graph, localParents } from '../ontology/graph.ts';
import { reconcile, type TermFacts } from './reconcile.ts';

/** Dropping a term whose own and whose descendants' scores are all below this changes no isotonic output above it. */
export const SCORE_FLOOR = 0.01;
/** Log-odds that no other evidence outweighs. */
export const CERTAIN = 50;

/** One protein's stored terms, before reconciliation. The arrays are parallel to `terms`. */
export interface Predictions {
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  predicted: Float32Array;
  /** What each term rests on, as a position in `SUPPORTS`. Zero is nothing from this protein itself. */
  support: Uint8Array;
  /** Of the closest homolog that carries the term, or 0. */
  identity: Float16Array;
  /** The log-odds of single sources, by their names in `SOURCE_SCORES`. NaN where a source has no say. */
  bySource: Record<string, Float16Array>;
  /** What the trained methods start from, so that a project can change its method without the reference. */
  likelihood: Float16Array;
  cascade: Float16Array;
}

export interface ProteinScores extends Predictions {
  reconciled: Float32Array;
}

/** The positions of the terms that reach the floor, and of their ancestors. */
export function worthStoring(
  graph: Graph,
  terms: Int32Array,
  probabilities: ArrayLike<number>,
  floor: number,
): number[] {
  const likely = new Uint8Array(terms.length);
  for (let i = 0; i < likely.length; i++) likely[i] = probabilities[i] >= floor ? 1 : 0;
  const above = aboveMarked(localParents(graph, terms), likely);
  const kept: number[] = [];
  for (let i = 0; i < likely.length; i++) if (likely[i] || above[i]) kept.push(i);
  return kept;
}

/** Halves the size of log-odds, for which three digits are plenty. */
export function compactLogOdds(values: Float32Array): Float16Array {
  const compact = new Float16Array(values.length);
  for (let i = 0; i < values.length; i++) compact[i] = Math.max(-1000, Math.min(1000, values[i]));
  return compact;
}

/** Terms held at 0 must be closed downwards, and those at 1 upwards. Zeros take no part; ones count as certain. */
export function reconcileHolding(
  method: MethodName,
  predictions: Predictions,
  parents: Lists,
  facts: TermFacts,
  held: (position: number) => 0 | 1 | undefined,
): Float64Array {
  const score = new Float64Array(predictions.predicted);
  const ones: number[] = [];
  for (let i = 0; i < score.length; i++) {
    const value = held(i);
    if (value !== undefined) score[i] = value === 0 ? Number.NaN : 1;
    if (value === 1) ones.push(i);
  }
  const [likelihood, cascade] = [predictions.likelihood, predictions.cascade].map((own) =>
    ones.length > 0 ? own.slice() : own,
  );
  for (const i of ones) likelihood[i] = cascade[i] = CERTAIN;
  const result = reconcile(method, { terms: predictions.terms, parents, score, likelihood, cascade }, facts);
  for (const i of ones) result[i] = 1;
  return result;
}

/** Adds terms, and their ancestors, with no score and no evidence. */
export function withTerms(scores: ProteinScores, added: number[], walker: AncestorWalker): ProteinScores {
  if (added.every((term) => findSorted(scores.terms, term) >= 0)) return scores;
  const terms = walker.closure([...scores.terms, ...added]);
  const from = terms.map((term) => findSorted(scores.terms, term));
  // A position of -1 reads as NaN in a float column and 0 in an integer one.
  return {
    terms,
    predicted: pick(scores.predicted, from, Float32Array),
    reconciled: pick(scores.reconciled, from, Float32Array).map((score) => score || 0),
    support: pick(scores.support, from, Uint8Array),
    identity: pick(scores.identity, from, Float16Array).map((identity) => identity || 0),
    bySource: mapValues(scores.bySource, (column) => pick(column, from, Float16Array)),
    likelihood: pick(scores.likelihood, from, Float16Array),
    cascade: pick(scores.cascade, from, Float16Array),
  };
}

/** Bare scores, with no evidence and nothing for the trained methods. */
export function unsupportedPredictions(terms: Int32Array, predicted: Float32Array): Predictions {
  const unknown = new Float16Array(terms.length).fill(Number.NaN);
  return {
    terms,
    predicted,
    support: new Uint8Array(terms.length),
    identity: new Float16Array(terms.length),
    bySource: {},
    likelihood: unknown,
    cascade: unknown,
  };
}
