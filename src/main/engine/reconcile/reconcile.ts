import { type Lists, listAt } from '../base/arrays.ts';
import { isotonicRegression } from './isotonic.ts';

export const METHODS = { isotonic: isotonicRegression };
export type MethodName = keyof typeof METHODS;

/**
 * Reconciles a parents-first term set in which some scores are NaN. Such a term is unscored: it passes
 * constraints on, adds no evidence, and takes the largest output among its descendants, or 0.
 */
export function reconcile(method: MethodName, parents: Lists, scores: ArrayLike<number>): Float64Array {
  const scored: number[] = [];
  const position = new Int32Array(scores.length);
  const nearestScored = new Map<number, number[]>();
  const starts = [0];
  const items: number[] = [];
  for (let term = 0; term < scores.length; term++) {
    const above: number[] = [];
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      const parent = parents.items[edge];
      if (position[parent] >= 0) above.push(position[parent]);
      else above.push(...(nearestScored.get(parent) ?? []));
    }
    if (Number.isNaN(scores[term])) {
      position[term] = -1;
      nearestScored.set(term, [...new Set(above)]);
    } else {
      position[term] = scored.push(scores[term]) - 1;
      starts.push(items.push(...above));
    }
  }
  const solved = METHODS[method]({ starts: Int32Array.from(starts), items: Int32Array.from(items) }, scored);
  if (scored.length === scores.length) return solved;
  const result = new Float64Array(scores.length);
  for (let term = scores.length - 1; term >= 0; term--) {
    if (position[term] >= 0) result[term] = solved[position[term]];
    for (const parent of listAt(parents, term)) result[parent] = Math.max(result[parent], result[term]);
  }
  return result;
}
