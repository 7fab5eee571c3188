import { Numbering } from '../../base/arrays.ts';
import { tf } from '../../compute/backends/tf.ts';
import { rowsOf } from '../../compute/layers/layers.ts';

const IN_BATCH_CANDIDATES = 32;
const INVERSE_TEMPERATURE = 10;

/**
 * Row by row, draws related pairs to a cosine of 1, and pushes unrelated ones to 0 or below. That alone is
 * met by a few huge clusters, so a contrastive term also ranks each related pair above in-batch negatives.
 */
export function cosineLoss(first: tf.Tensor, second: tf.Tensor, labels: number[] | Float32Array): tf.Tensor {
  const [a, b] = [first, second].map((rows) =>
    tf.mul(rows, tf.rsqrt(tf.add(tf.sum(tf.mul(rows, rows), 1, true), 1e-12))),
  );
  const cosines = tf.sum(tf.mul(a, b), 1);
  const isRelated = tf.tensor1d(labels);
  const paired = tf.mean(tf.add(tf.mul(isRelated, tf.sub(1, cosines)), tf.mul(tf.sub(1, isRelated), tf.relu(cosines))));

  const size = Math.min(IN_BATCH_CANDIDATES, labels.length);
  const groups = Math.floor(labels.length / size);
  const grouped = (rows: tf.Tensor): tf.Tensor => tf.reshape(tf.slice(rows, 0, groups * size), [groups, size, -1]);
  const logProbabilities = tf.logSoftmax(tf.mul(tf.matMul(grouped(a), grouped(b), false, true), INVERSE_TEMPERATURE));
  const oneHot = tf.mul(grouped(isRelated), tf.eye(size));
  return tf.sub(paired, tf.div(tf.sum(tf.mul(logProbabilities, oneHot)), groups * size));
}

/** Sampled softmax: the cross-entropy over the batch's own words, which is far cheaper than over all words. */
export function wordLoss(
  states: tf.Tensor,
  targets: number[],
  batchWords: Iterable<number>,
  table: tf.Tensor,
): tf.Tensor {
  const { items: candidates, numberOf } = new Numbering([...targets, ...batchWords]);
  const oneHot = new Float32Array(targets.length * candidates.length);
  for (const [row, word] of targets.entries()) oneHot[row * candidates.length + numberOf(word)] = -1 / targets.length;
  const logits = tf.matMul(states, rowsOf(table, candidates), false, true);
  return tf.sum(tf.mul(tf.logSoftmax(logits), tf.tensor(oneHot, logits.shape)));
}
