import { chunks } from '../../base/arrays.ts';
import { tf } from '../../compute/backends/tf.ts';
import { rowsOf } from '../../compute/layers/layers.ts';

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
