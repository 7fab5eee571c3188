import type { Random } from '../../base/random.ts';
import { tf } from '../../compute/backends/tf.ts';
import type { Tensors } from '../../compute/training/training.ts';
import type { PairColumns } from '../plans/plan.ts';
import { cosineLoss } from './losses.ts';

export type ForwardPass = (weights: Tensors) => tf.Tensor;

/** An encoder. Each method first does the work that needs no trained weights. */
export interface Model {
  /** The examples of a step. */
  batchSize: number;
  /** The mean loss of the examples at these places of the step's batch. */
  prepareLoss(step: number, places: number[], random: Random): Promise<ForwardPass>;
  /** The result has a row for each of these terms, or words. */
  prepareVectors(rows: number[]): Promise<ForwardPass>;
}

/** A model that is trained with the cosine loss, on the labelled pairs in turn. */
export function trainedOnPairs(
  data: PairColumns,
  pairsPerStep: number,
  prepareVectors: Model['prepareVectors'],
): Model {
  const batchSize = Math.min(pairsPerStep, data.first.length);
  return {
    batchSize,
    prepareVectors,
    async prepareLoss(step, places) {
      const pairs = places.map((i) => (step * batchSize + i) % data.first.length);
      const encode = await prepareVectors(
        [data.first, data.second].flatMap((column) => pairs.map((pair) => column[pair])),
      );
      return (weights) => {
        const [first, second] = tf.split(encode(weights), 2);
        return cosineLoss(
          first,
          second,
          pairs.map((pair) => data.isRelated[pair]),
        );
      };
    },
  };
}
