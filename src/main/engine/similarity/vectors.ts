import type { TermMeasure } from './measure.ts';

/** A row for each live term. */
export interface TermVectors {
  width: number;
  values: Float32Array;
}

export function cosine({ width, values }: TermVectors): TermMeasure {
  const product = (first: number, second: number): number => {
    let total = 0;
    for (let a = first * width, b = second * width, end = a + width; a < end; a++, b++) total += values[a] * values[b];
    return total;
  };
  const lengths = new Float64Array(values.length / width).map((_, term) => Math.sqrt(product(term, term)) || 1);
  return (term, others, out) => {
    for (let i = 0; i < others.length; i++) out[i] = product(term, others[i]) / lengths[term] / lengths[others[i]];
  };
}

/** The information that two terms share in the graph, as far as their vectors agree. */
export function hybrid(byGraph: TermMeasure, byCosine: TermMeasure): TermMeasure {
  let cosines = new Float64Array(0);
  return (term, others, out) => {
    if (cosines.length < others.length) cosines = new Float64Array(out.length);
    byGraph(term, others, out);
    byCosine(term, others, cosines);
    for (let i = 0; i < others.length; i++) out[i] *= Math.max(0, cosines[i]);
  };
}
