import { tf } from '../compute/tf.ts';

/** Row by row, draws related pairs to a cosine of 1, and pushes unrelated ones to 0 or below. */
export function cosineLoss(first: tf.Tensor, second: tf.Tensor, labels: number[] | Float32Array): tf.Tensor {
  const product = (a: tf.Tensor, b: tf.Tensor): tf.Tensor => tf.sum(tf.mul(a, b), 1);
  const squaredLengths = tf.add(tf.mul(product(first, first), product(second, second)), 1e-16);
  const cosines = tf.div(product(first, second), tf.sqrt(squaredLengths));
  const isRelated = tf.tensor1d(labels);
  return tf.mean(tf.add(tf.mul(isRelated, tf.sub(1, cosines)), tf.mul(tf.sub(1, isRelated), tf.relu(cosines))));
}
