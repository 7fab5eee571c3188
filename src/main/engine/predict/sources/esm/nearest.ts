// The reference proteins whose embeddings are nearest to a query's, by cosine. It always runs on the CPU.

import { joined, range } from '../../../base/arrays.ts';
import { activateBackend, ON_CPU } from '../../../compute/backends/backends.ts';
import { tf, valuesOf } from '../../../compute/backends/tf.ts';
import { BYTE_OFFSET, byteScale, lengthOf, type Neighbour } from './neighbours.ts';

const NEIGHBOURS = 10;
const DONORS_PER_BLOCK = 4096;

export interface NeighbourQuery {
  embedding: Float32Array;
  isHidden(donor: number): boolean;
}

/** For each query, nearest first. `directions` are from `toDirections`. */
export async function findNeighbours(directions: Uint8Array, queries: NeighbourQuery[]): Promise<Neighbour[][]> {
  await activateBackend(ON_CPU);
  const width = queries[0].embedding.length;
  const units = queries.map(({ embedding }) => {
    const divisor = lengthOf(embedding) * byteScale(width);
    return embedding.map((value) => value / divisor);
  });
  const [allUnits, values] = [joined(units), new Float32Array(DONORS_PER_BLOCK * width)];
  const found = queries.map((): Neighbour[] => []);
  for (const block of range(Math.ceil(directions.length / values.length))) {
    const bytes = directions.subarray(block * values.length, (block + 1) * values.length);
    const count = bytes.length / width;
    for (let i = 0; i < bytes.length; i++) values[i] = bytes[i] - BYTE_OFFSET;
    const cosines = valuesOf(() =>
      tf.matMul(
        tf.tensor2d(allUnits, [queries.length, width]),
        tf.tensor2d(values.subarray(0, bytes.length), [count, width]),
        false,
        true,
      ),
    );
    for (const [query, best] of found.entries()) {
      let least = best[NEIGHBOURS - 1]?.similarity ?? 0;
      for (let i = 0; i < count; i++) {
        const [similarity, donor] = [cosines[query * count + i], block * DONORS_PER_BLOCK + i];
        if (similarity <= least || queries[query].isHidden(donor)) continue;
        best.splice(best.findLastIndex((other) => other.similarity >= similarity) + 1, 0, { donor, similarity });
        best.splice(NEIGHBOURS);
        least = best[NEIGHBOURS - 1]?.similarity ?? 0;
      }
    }
  }
  return found;
}
