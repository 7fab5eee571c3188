// What a protein's nearest neighbours in the language model say of its terms.

import { sharedArray } from '../../../base/arrays.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import { transferable } from '../../evidence.ts';
import type { Description, Donors } from '../../source.ts';

export const NEIGHBOUR_FEATURES = {
  nearestNeighbour: [],
  // Of the neighbours that are annotated in the term's aspect.
  neighbourShare: [],
  // Of the neighbours that carry the term.
  neighbourCarriers: [],
  nearestCarrier: [],
};
export type NeighbourFeature = keyof typeof NEIGHBOUR_FEATURES;

export interface Neighbour {
  donor: number;
  /** The cosine of the two standardised embeddings. */
  similarity: number;
}

/** A neighbour counts e times less for each such step of cosine behind the nearest. */
const SIMILARITY_STEP = 0.05;

export const BYTE_OFFSET = 128;
/** A byte spans four deviations of a unit vector's entries, each way. */
export const byteScale = (width: number): number => (BYTE_OFFSET / 4) * Math.sqrt(width);

export function lengthOf(vector: Float32Array): number {
  return Math.sqrt(vector.reduce((total, value) => total + value * value, 1e-12));
}

/** The embeddings as unit vectors, with a byte for each entry. */
export function toDirections(embeddings: Float32Array, width: number): Uint8Array {
  const bytes = sharedArray<Uint8ClampedArray>(Uint8ClampedArray, embeddings.length);
  for (let start = 0; start < bytes.length; start += width) {
    const scale = byteScale(width) / lengthOf(embeddings.subarray(start, start + width));
    for (let at = start; at < start + width; at++) bytes[at] = BYTE_OFFSET + scale * embeddings[at];
  }
  return new Uint8Array(bytes.buffer);
}

export function neighbourDescriber(
  donors: Donors,
): (neighbours: Neighbour[], forbidden: Uint8Array) => Description<NeighbourFeature> {
  const { aspects } = donors.graph;
  const walker = new AncestorWalker(donors.graph);
  return (neighbours, forbidden) => {
    const nearest = neighbours[0]?.similarity ?? 0;
    const annotated = ASPECTS.map(() => 0);
    const votes = new Map<number, { weight: number; carriers: number; similarity: number }>();
    for (const { donor, similarity } of neighbours) {
      const direct = transferable(donors, donor, forbidden);
      const weight = Math.exp((similarity - nearest) / SIMILARITY_STEP);
      for (const aspect of new Set(direct.map((term) => aspects[term]))) annotated[aspect] += weight;
      for (const term of walker.visit(direct)) {
        const vote = votes.get(term) ?? { weight: 0, carriers: 0, similarity };
        votes.set(term, { ...vote, weight: vote.weight + weight, carriers: vote.carriers + 1 });
      }
    }
    return {
      candidates: [...votes.keys()],
      write(terms, out) {
        out.nearestNeighbour.fill(nearest);
        for (let i = 0; votes.size > 0 && i < terms.length; i++) {
          const vote = votes.get(terms[i]);
          if (!vote) continue;
          out.neighbourShare[i] = vote.weight / annotated[aspects[terms[i]]];
          out.neighbourCarriers[i] = vote.carriers / neighbours.length;
          out.nearestCarrier[i] = vote.similarity;
        }
      },
    };
  };
}
