import { METHODS, type MethodName } from '../../contract/methods.ts';
import { type Lists, pick } from '../base/arrays.ts';
import type { TermPriors } from '../ontology/term-counts.ts';
import { type Quantity, SOLVERS } from './methods.ts';

/** What methods may need of the ontology's terms. The arrays are by term. */
export interface TermFacts extends Partial<TermPriors> {
  id: Int32Array;
}

/** One protein's ancestor-closed terms, parents first. The other arrays are parallel to `terms`. */
export interface ProteinTerms {
  terms: ArrayLike<number>;
  parents: Lists;
  /** NaN for an unscored term. */
  score: ArrayLike<number>;
  likelihood?: ArrayLike<number>;
  cascade?: ArrayLike<number>;
}

/**
 * Reconciles one protein. An unscored term passes constraints on, adds no evidence, and takes the
 * largest output among its descendants, or 0.
 */
export function reconcile(
  method: MethodName,
  protein: ProteinTerms,
  facts: TermFacts,
  onUnsettled?: () => void,
): Float64Array {
  const { terms, parents, score } = protein;
  const { scored, edges } = contract(parents, score);
  const values = (quantity: Quantity): Float64Array => {
    const isOwn = quantity === 'score' || quantity === 'likelihood' || quantity === 'cascade';
    const source = isOwn ? protein[quantity] : facts[quantity];
    if (!source) throw new Error(`${method} has no ${quantity}.`);
    const own = isOwn ? source : pick(source, terms, Float64Array);
    return scored ? pick(own, scored, Float64Array) : new Float64Array(own);
  };
  const solved = SOLVERS[method]({ parents: edges, values, onUnsettled });
  if (METHODS[method].isConsistent) capAtParents(edges, solved);
  if (!scored) return solved;
  const result = new Float64Array(score.length);
  for (let i = 0; i < scored.length; i++) result[scored[i]] = solved[i];
  const highest = result.slice();
  for (let term = score.length - 1; term >= 0; term--) {
    if (Number.isNaN(score[term])) result[term] = highest[term];
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      highest[parents.items[edge]] = Math.max(highest[parents.items[edge]], highest[term]);
    }
  }
  return result;
}

/** Removes violations left by rounding, so that parent >= child holds exactly. */
function capAtParents({ starts, items }: Lists, values: Float64Array): void {
  for (let term = 0, edge = 0; term < values.length; term++) {
    for (; edge < starts[term + 1]; edge++) if (values[term] > values[items[edge]]) values[term] = values[items[edge]];
  }
}

/** The scored terms, unless that is all of them, each joined to its nearest scored ancestors. */
export function contract(parents: Lists, scores: ArrayLike<number>): { scored?: number[]; edges: Lists } {
  let first = 0;
  while (first < scores.length && !Number.isNaN(scores[first])) first++;
  if (first === scores.length) return { edges: parents };
  const scored: number[] = [];
  const position = new Int32Array(scores.length).fill(-1);
  const nearestScored: number[][] = new Array(scores.length);
  const starts = [0];
  const items: number[] = [];
  for (let term = 0; term < scores.length; term++) {
    const from = items.length;
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      const parent = parents.items[edge];
      if (position[parent] >= 0) items.push(position[parent]);
      else items.push(...nearestScored[parent]);
    }
    if (Number.isNaN(scores[term])) nearestScored[term] = [...new Set(items.splice(from))];
    else {
      position[term] = scored.push(term) - 1;
      starts.push(items.length);
    }
  }
  return { scored, edges: { starts: new Int32Array(starts), items: new Int32Array(items) } };
}
