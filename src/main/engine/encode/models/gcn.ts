// Two graph convolutions over a learned vector for each term, trained with the cosine loss.

import { isOnTensorFlow, runOperation } from '../../compute/backends/tensorflow-ops.ts';
import { tf } from '../../compute/backends/tf.ts';
import { rowsOf, withGradient } from '../../compute/layers/layers.ts';
import { sumRows } from '../../compute/layers/row-sums.ts';
import type { Tensors } from '../../compute/training/training.ts';
import type { GcnData } from '../plans/gcn.ts';
import { cosineLoss } from './losses.ts';
import type { Model } from './model.ts';

/** Multiplies by the normalised adjacency. That is symmetric, so the gradient is the same operation. */
function propagate(values: tf.Tensor, { from, to, scale }: GcnData): tf.Tensor {
  const multiply = (input: tf.Tensor): tf.Tensor =>
    tf.tidy(() => {
      const factors = tf.tensor2d(scale, [scale.length, 1]);
      const scaled = tf.mul(input, factors);
      const received = isOnTensorFlow()
        ? runOperation('SparseSegmentSum', [scaled, ...[from, to].map((ends) => tf.tensor1d(ends, 'int32'))], 1)[0]
        : sumRows(scaled, scale.length, to, from);
      return tf.mul(received, factors);
    });
  return withGradient([values], () => ({
    value: multiply(values),
    saved: [],
    gradients: (upstream) => [multiply(upstream)],
  }));
}

export function gcnModel(data: GcnData): Model {
  const allVectors = ({ terms, inner, outer }: Tensors): tf.Tensor =>
    tf.matMul(propagate(tf.relu(tf.matMul(propagate(terms, data), inner)), data), outer);
  return {
    // The whole graph is one example.
    batchSize: 1,
    prepareLoss: async () => (weights) => {
      const vectors = allVectors(weights);
      const [first, second] = [data.first, data.second].map((terms) => rowsOf(vectors, terms));
      return cosineLoss(first, second, data.isRelated);
    },
    prepareVectors: async (terms) => (weights) => rowsOf(allVectors(weights), terms),
  };
}
