import { listAt, range, sharedArray, toLists } from '../base/arrays.ts';
import { AncestorWalker, ASPECTS, isRoot } from '../ontology/graph.ts';
import type { DonorTerms } from './evidence.ts';

const MAX_COMMON_TERMS = 3000;
const MIN_CARRIERS = 10;

type Annotated = Pick<DonorTerms, 'graph' | 'terms'>;

/** For each term, its share among those of `members` that are annotated in its aspect. */
export function termFrequencies(donors: Annotated, members: Iterable<number>, weights?: Float32Array): Float32Array {
  const { aspects } = donors.graph;
  const counts = countCarriers(donors, members, weights);
  const annotated = ASPECTS.map(() => 0);
  counts.forEach((count, term) => {
    annotated[aspects[term]] = Math.max(annotated[aspects[term]], count);
  });
  const frequencies = sharedArray<Float32Array>(Float32Array, counts.length);
  frequencies.set(counts.map((count, term) => count / (annotated[aspects[term]] + 1)));
  return frequencies;
}

export function countCarriers(
  { graph, terms }: Annotated,
  members: Iterable<number>,
  weights?: Float32Array,
): Float64Array {
  const walker = new AncestorWalker(graph);
  const counts = new Float64Array(graph.aspects.length);
  for (const protein of members) {
    for (const term of walker.visit(listAt(terms, protein))) counts[term] += weights?.[protein] ?? 1;
  }
  return counts;
}

/** The terms common enough for a network to learn, ascending. With the roots, they are ancestor-closed. */
export function chooseCommonTerms(donors: Annotated): Int32Array {
  const counts = countCarriers(donors, range(donors.terms.starts.length - 1));
  const firstLeftOut = counts.toSorted().at(-MAX_COMMON_TERMS - 1) ?? 0;
  const cutOff = Math.max(MIN_CARRIERS, firstLeftOut + 1);
  return toLists([range(counts.length).filter((term) => counts[term] >= cutOff && !isRoot(donors.graph, term))]).items;
}

/** Weights of mean 1 that keep a few heavily studied species from setting every prior. */
export function speciesWeights(species: Int32Array): Float32Array {
  const sizes = Map.groupBy(species, (each) => each);
  const floor = species.length / 50;
  const weights = Float32Array.from(species, (each) => Math.max(floor, sizes.get(each)?.length ?? 0) ** -0.5);
  const mean = weights.reduce((total, weight) => total + weight, 0) / weights.length;
  return weights.map((weight) => weight / mean);
}
