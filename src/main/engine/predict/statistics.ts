import { type Lists, listAt, range, sharedArray, toLists } from '../base/arrays.ts';
import { AncestorWalker, ASPECTS, type Graph, isRoot } from '../ontology/graph.ts';
import type { Sequences } from '../search/sequences.ts';
import type { TrainingSet } from './sources/network/network-jobs.ts';

const MAX_NETWORK_TERMS = 3000;
const MIN_CARRIERS = 10;

/** What the reference proteins are annotated with. */
export interface Donors {
  graph: Graph;
  /** For each protein, its direct positive terms. */
  terms: Lists;
}

/** For each term, its share among those of `members` that are annotated in its aspect. */
export function termFrequencies(donors: Donors, members: Iterable<number>, weights?: Float32Array): Float32Array {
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
  { graph, terms }: Donors,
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

/** The terms common enough for the network to learn, ascending. With the roots, they are ancestor-closed. */
export function chooseNetworkTerms(donors: Donors): Int32Array {
  const counts = countCarriers(donors, range(donors.terms.starts.length - 1));
  const firstLeftOut = counts.toSorted().at(-MAX_NETWORK_TERMS - 1) ?? 0;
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

/** By term: its place among the network's terms, or -1. */
export function outputNumbers(graph: Graph, networkTerms: Int32Array): Int32Array {
  const outputOf = new Int32Array(graph.aspects.length).fill(-1);
  for (let output = 0; output < networkTerms.length; output++) outputOf[networkTerms[output]] = output;
  return outputOf;
}

export function labelProteins(
  donors: Donors,
  sequences: Sequences,
  networkTerms: Int32Array,
  importance: Float32Array,
): Omit<TrainingSet, 'extras' | 'frozen'> {
  const { aspects } = donors.graph;
  const walker = new AncestorWalker(donors.graph);
  const outputOf = outputNumbers(donors.graph, networkTerms);
  const proteins = range(importance.length);
  const outputsOf = (protein: number): Int32Array =>
    walker
      .visit(listAt(donors.terms, protein))
      .map((term) => outputOf[term])
      .filter((output) => output >= 0);
  return {
    sequences,
    importance,
    labels: toLists(proteins.map(outputsOf)),
    knownAspects: Uint8Array.from(proteins, (each) =>
      listAt(donors.terms, each).reduce((bits, term) => bits | (1 << aspects[term]), 0),
    ),
    outputAspects: Uint8Array.from(networkTerms, (term) => aspects[term]),
  };
}
