// How often each term holds for a protein whose homologs carry it. A cofactor's binding passes on; a tissue's development does not.

import { listAt, range, sharedArray, sum } from '../../../base/arrays.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import { transferable } from '../../evidence.ts';
import type { TrainingData } from '../../source.ts';
import type { TrainingHits } from './training-hits.ts';

/** By term, over the training proteins: the sum of its shares of their hits, and that sum where it was true. */
export interface TransferCounts {
  offered: Float32Array;
  confirmed: Float32Array;
}

export function countTransfers(
  data: TrainingData,
  { members, hits, bits }: TrainingHits,
  leftOut?: Uint8Array,
): TransferCounts {
  const { graph, truth, species, forbidden } = data;
  const { aspects } = graph;
  const [offered, confirmed] = range(2).map(() => sharedArray<Float32Array>(Float32Array, aspects.length));
  const walker = new AncestorWalker(graph);
  const trueFor = new Int32Array(aspects.length).fill(-1);
  for (const protein of members) {
    if (leftOut?.[protein]) continue;
    const own = listAt(truth, protein);
    for (const term of walker.visit(own)) trueFor[term] = protein;
    const seen = range(listAt(hits, protein).length)
      .map((rank) => hits.starts[protein] + rank)
      .filter((at) => !leftOut?.[hits.items[at]])
      .map((at) => ({
        weight: bits[at] ** 4,
        direct: transferable(data, hits.items[at], forbidden[species.of[protein]]),
      }));
    const totals = ASPECTS.map((_, aspect) => {
      const isIn = (term: number): boolean => aspects[term] === aspect;
      return own.some(isIn)
        ? sum(seen.map(({ weight, direct }) => (direct.some(isIn) ? weight : 0)))
        : Number.POSITIVE_INFINITY;
    });
    const best = seen[0]?.weight;
    for (const { weight, direct } of seen) {
      if (weight < best / 100) break;
      const carried = walker.visit(direct);
      for (let i = 0; i < carried.length; i++) {
        const share = weight / totals[aspects[carried[i]]];
        offered[carried[i]] += share;
        if (trueFor[carried[i]] === protein) confirmed[carried[i]] += share;
      }
    }
  }
  return { offered, confirmed };
}

/** A term that was never offered is taken to hold this often. */
const PRIOR_RATE = 0.4;

export function transferRate({ offered, confirmed }: TransferCounts, term: number): number {
  return (confirmed[term] + PRIOR_RATE) / (offered[term] + 1);
}
