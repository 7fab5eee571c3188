// Two graph convolutions over a learned vector for each term, trained with the cosine loss.

import { rowsOf } from '../../compute/layers.ts';
import { tf } from '../../compute/tf.ts';
import type { Tensors } from '../../compute/training.ts';
import type { GcnData } from '../plans/gcn.ts';
import { cosineLoss } from './losses.ts';
import type { Model } from './model.ts';

/** Multiplies by the normalised adjacency. That is symmetric, so the gradient is the same operation. */
function spread(values: tf.Tensor, { from, to, scale }: GcnData): tf.Tensor {
  const multiply = (input: tf.Tensor): tf.Tensor =>
    tf.tidy(() => {
      const factors = tf.tensor2d(scale, [scale.length, 1]);
      const sent = rowsOf(tf.mul(input, factors), from);
      return tf.mul(tf.unsortedSegmentSum(sent, tf.tensor1d(to, 'int32'), scale.length), factors);
    });
  return tf.customGrad((input) => ({ value: multiply(input as tf.Tensor), gradFunc: multiply }))(values);
}

export function gcnModel(data: GcnData): Model {
  const allVectors = ({ terms, inner, outer }: Tensors): tf.Tensor =>
    tf.matMul(spread(tf.relu(tf.matMul(spread(terms, data), inner)), data), outer);
  return {
    prepareLoss: async () => (weights) => {
      const vectors = allVectors(weights);
      const [first, second] = [data.first, data.second].map((terms) => rowsOf(vectors, terms));
      return cosineLoss(first, second, data.isRelated);
    },
    prepareVectors: async (terms) => (weights) => rowsOf(allVectors(weights), terms),
  };
}
