import type { tf } from '../compute/tf.ts';
import type { Tensors } from '../compute/training.ts';

type OfWeights = (weights: Tensors) => tf.Tensor;

/** An encoder. Each method first does the work that needs no trained weights. */
export interface Model {
  prepareLoss(step: number, seed: number): Promise<OfWeights>;
  /** The result has a row for each of these terms. */
  prepareVectors(terms: number[]): Promise<OfWeights>;
}
