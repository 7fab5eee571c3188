import type { Lists } from '../base/arrays.ts';
import { sumOver } from './closures.ts';

const MAX_SWEEPS = 1000;
const TOLERANCE = 1e-7;
/** Above this, products are held as plain numbers, which spares an exponential for each pair of terms. */
const SAFE_PRODUCT = 1e-100;

/** A graph with a direction: `above` and `below` are each term's strict ancestors and descendants. */
export interface Field {
  above: Lists;
  below: Lists;
  /** Each term's log-odds. */
  eta: Float64Array;
  /** Each term's offset: 0, or the logarithm of its prior of being off. */
  offsets: Float64Array;
  /** Breaks ties in the order of updates. */
  ids: ArrayLike<number>;
}

export function logSigmoid(value: number): number {
  return Math.min(value, 0) - Math.log1p(Math.exp(-Math.abs(value)));
}

/**
 * Finds the distribution nearest to the field, in KL divergence, among those in which a term is on with
 * its own probability q if all its parents are on, and otherwise off. Returns each term's log marginal.
 *
 * Each update minimises exactly in one term. The objective is not convex, so start and order are fixed.
 */
export function minimiseDivergence({ above, below, eta, offsets, ids }: Field): {
  logMarginals: Float64Array;
  hasSettled: boolean;
} {
  const size = eta.length;
  const depth = (term: number): number => above.starts[term + 1] - above.starts[term];
  const order = new Int32Array(size).map((_, term) => term).sort((a, b) => depth(b) - depth(a) || ids[a] - ids[b]);
  const z = eta.slice();
  const logQ = z.map(logSigmoid);
  /** Each term's cost, given that its parents are on. */
  const cost = z.map((value, term) => logQ[term] - value - offsets[term]);
  /** The chance that all of a term's parents are on, and its logarithm. */
  const reach = new Float64Array(size);
  const logReach = new Float64Array(size);
  const { starts, items } = below;
  let hasSettled = false;
  for (let sweep = 0; sweep < MAX_SWEEPS && !hasSettled; sweep++) {
    if (sweep === 0) logReach.set(sumOver(above, logQ).map((total, term) => total - logQ[term]));
    for (let term = 0; term < size; term++) reach[term] = Math.exp(logReach[term]);
    hasSettled = true;
    for (let next = 0; next < size; next++) {
      const term = order[next];
      const [from, to] = [starts[term], starts[term + 1]];
      if (from === to) continue;
      const logMarginal = logReach[term] + logQ[term];
      const marginal = Math.exp(logMarginal);
      let burden = 0;
      if (marginal > SAFE_PRODUCT) {
        for (let at = from; at < to; at++) burden += reach[items[at]] * cost[items[at]];
        burden /= marginal;
      } else {
        for (let at = from; at < to; at++) burden += Math.exp(logReach[items[at]] - logMarginal) * cost[items[at]];
      }
      const updated = eta[term] - burden;
      const moved = Math.abs(updated - z[term]);
      if (moved >= TOLERANCE) hasSettled = false;
      if (moved < TOLERANCE / 1000) continue;
      const logUpdated = logSigmoid(updated);
      const change = logUpdated - logQ[term];
      z[term] = updated;
      logQ[term] = logUpdated;
      cost[term] = Math.exp(logUpdated) * (updated - eta[term]) + logUpdated - updated - offsets[term];
      const factor = Math.exp(change);
      for (let at = from; at < to; at++) {
        const lower = items[at];
        logReach[lower] += change;
        reach[lower] = change > 100 ? Math.exp(logReach[lower]) : reach[lower] * factor;
      }
    }
  }
  return { logMarginals: sumOver(above, logQ), hasSettled };
}
