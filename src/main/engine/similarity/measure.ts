/** Writes the similarity of `term` to each of `others` into `out`. One call serves many, so that `term` is unpacked once. */
export type TermMeasure = (term: number, others: ArrayLike<number>, out: Float64Array) => void;

/**
 * The best-match average of two sets of terms: each term's best match in the other set, averaged within
 * each set and then between them. NaN if a set is empty. For two single terms it is their own similarity.
 */
export function bestMatchAverage(measure: TermMeasure): (first: number[], second: number[]) => number {
  let row = new Float64Array(0);
  let columnBest = new Float64Array(0);
  return (first, second) => {
    if (first.length === 0 || second.length === 0) return Number.NaN;
    if (row.length < second.length) [row, columnBest] = [0, 0].map(() => new Float64Array(2 * second.length));
    columnBest.fill(Number.NEGATIVE_INFINITY, 0, second.length);
    let rowSum = 0;
    for (const term of first) {
      measure(term, second, row);
      let best = Number.NEGATIVE_INFINITY;
      for (let i = 0; i < second.length; i++) {
        if (row[i] > best) best = row[i];
        if (row[i] > columnBest[i]) columnBest[i] = row[i];
      }
      rowSum += best;
    }
    let columnSum = 0;
    for (let i = 0; i < second.length; i++) columnSum += columnBest[i];
    return (rowSum / first.length + columnSum / second.length) / 2;
  };
}

/** The positions of the highest positive scores, best first. */
export function highest(scores: Float64Array, count: number): number[] {
  const least = Math.max(Number.MIN_VALUE, scores.toSorted().at(-count) ?? 0);
  const kept = [...scores.keys()].filter((i) => scores[i] >= least);
  return kept.sort((a, b) => scores[b] - scores[a]).slice(0, count);
}
