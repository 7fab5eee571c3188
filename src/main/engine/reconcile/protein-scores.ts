import { findSorted, type Lists } from '../base/arrays.ts';
import { type AncestorWalker, aboveMarked, type Graph, localParents } from '../ontology/graph.ts';
import type { Evidence } from '../predict/evidence.ts';
import { isotonicRegression } from './isotonic.ts';

/** Dropping a term whose own and whose descendants' scores are all below this changes no isotonic output above it. */
const SCORE_FLOOR = 0.01;

/** One protein's stored terms. The arrays are parallel to `terms`, which is ascending and ancestor-closed. */
export interface ProteinScores extends Omit<Evidence, 'features'> {
  predicted: Float32Array;
  reconciled: Float32Array;
}

/** Keeps the terms that matter, and reconciles them with the taxon's forbidden terms at zero. */
export function reconcileProtein(
  graph: Graph,
  evidence: Evidence,
  probabilities: Float32Array,
  forbidden: Uint8Array,
): ProteinScores {
  const likely = new Uint8Array(probabilities.length);
  for (let i = 0; i < likely.length; i++) likely[i] = probabilities[i] >= SCORE_FLOOR ? 1 : 0;
  const above = aboveMarked(localParents(graph, evidence.terms), likely);
  const kept: number[] = [];
  for (let i = 0; i < likely.length; i++) if (likely[i] || above[i]) kept.push(i);
  const terms = pick(evidence.terms, kept, Int32Array);
  const predicted = pick(probabilities, kept, Float32Array);
  const reconciled = reconcileHolding(localParents(graph, terms), predicted, (i) =>
    forbidden[terms[i]] ? 0 : undefined,
  );
  return {
    terms,
    predicted,
    reconciled,
    network: pick(evidence.network, kept, Float32Array),
    support: pick(evidence.support, kept, Int32Array),
  };
}

/** A plain loop: a typed array's own `filter` and `from` are many times slower. */
function pick<Column extends Int32Array | Float32Array>(
  values: Column,
  positions: number[],
  type: new (length: number) => NoInfer<Column>,
): Column {
  const picked = new type(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = values[positions[i]];
  return picked;
}

/**
 * Isotonic regression with some terms held at 0 or 1. Zeros must be closed downwards and ones upwards;
 * they then constrain nothing, and keep their values without any special weight.
 */
export function reconcileHolding(
  parents: Lists,
  predicted: Float32Array,
  held: (position: number) => 0 | 1 | undefined,
): Float32Array {
  const scores = new Float64Array(predicted);
  for (let i = 0; i < scores.length; i++) scores[i] = held(i) ?? scores[i];
  return new Float32Array(isotonicRegression(parents, scores));
}

/** Adds terms, and their ancestors, with no score and no evidence. */
export function withTerms(scores: ProteinScores, added: number[], walker: AncestorWalker): ProteinScores {
  if (added.every((term) => findSorted(scores.terms, term) >= 0)) return scores;
  const terms = walker.closure([...scores.terms, ...added]);
  const from = terms.map((term) => findSorted(scores.terms, term));
  return {
    terms,
    predicted: Float32Array.from(from, (i) => scores.predicted[i] ?? Number.NaN),
    reconciled: Float32Array.from(from, (i) => scores.reconciled[i] ?? 0),
    network: Float32Array.from(from, (i) => scores.network[i] ?? Number.NaN),
    support: from.map((i) => scores.support[i] ?? 0),
  };
}
