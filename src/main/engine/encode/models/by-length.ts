import { chunks } from '../../base/arrays.ts';
import { isOnGpu, tf } from '../../compute/backends/tf.ts';
import { rowsOf } from '../../compute/layers/layers.ts';

/** For blocks that do not change the result. On a GPU, padding costs less than the calls for more of them. */
export function blockSize(onCpu: number): number {
  return isOnGpu() ? 4 * onCpu : onCpu;
}

/** Groups sentences of like length, so that little is padding. `restore` puts the groups' rows back in order. */
export function byLength<Sentence extends { length: number }>(
  sentences: Sentence[],
  size: number,
): { blocks: Sentence[][]; restore(results: tf.Tensor[]): tf.Tensor } {
  const order = [...sentences.keys()].sort((a, b) => sentences[a].length - sentences[b].length);
  const placeOf = new Int32Array(order.length);
  for (const [place, i] of order.entries()) placeOf[i] = place;
  return {
    blocks: chunks(
      order.map((i) => sentences[i]),
      size,
    ),
    restore: (results) => rowsOf(tf.concat(results), placeOf),
  };
}
