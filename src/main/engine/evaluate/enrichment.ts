import jStat from 'jstat';
import { range } from '../base/arrays.ts';

/** Fisher's exact test, one-sided: the chance of at least `found` carriers among `listed` genes drawn from `total`. */
export function fisherGreater(found: number, listed: number, carriers: number, total: number): number {
  if (found <= Math.max(0, listed + carriers - total)) return 1;
  const all = jStat.combinationln(total, listed);
  // The tail is summed, since one less the rest would lose the small values that matter most.
  let p = 0;
  for (let count = found; count <= Math.min(listed, carriers); count++)
    p += Math.exp(jStat.combinationln(carriers, count) + jStat.combinationln(total - carriers, listed - count) - all);
  return Math.min(1, p);
}

/** Benjamini and Hochberg's false discovery rate for each p-value. */
export function falseDiscoveryRates(ps: number[]): number[] {
  const order = range(ps.length).sort((a, b) => ps[a] - ps[b]);
  const rates = [...ps];
  for (let rank = ps.length, least = 1; rank > 0; rank--) {
    least = Math.min(least, (ps[order[rank - 1]] * ps.length) / rank);
    rates[order[rank - 1]] = least;
  }
  return rates;
}
