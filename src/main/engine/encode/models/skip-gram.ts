// Skip-gram with negative sampling.

import { lowerBound } from '../../base/arrays.ts';
import type { Random } from '../../base/random.ts';
import { tf } from '../../compute/backends/tf.ts';
import { rowsOf } from '../../compute/layers/layers.ts';
import { crossEntropy, type Tensors } from '../../compute/training/training.ts';
import type { SkipGramData } from '../plans/skip-gram.ts';
import type { Model } from './model.ts';

/** A word's negatives are the contexts of the others in its group, so one matrix product scores them all. */
const GROUP = 16;
const NEGATIVES = 5;
const MAX_GROUPS = 2048;

export function skipGramModel(data: SkipGramData): Model {
  return {
    batchSize: Math.min(MAX_GROUPS, Math.ceil(data.first.length / GROUP)),
    prepareLoss: async (_, places, random) => (weights) => skipGramLoss(weights, data, places.length, random),
    prepareVectors: async (terms) => (weights) => rowsOf(weights.words, terms),
  };
}

function skipGramLoss({ words, contexts }: Tensors, data: SkipGramData, groups: number, random: Random): tf.Tensor {
  const [centres, contextWords] = drawPairs(data, groups * GROUP, random);
  const lookUp = (table: tf.Tensor, rows: Int32Array): tf.Tensor =>
    tf.reshape(rowsOf(table, rows), [groups, GROUP, -1]);
  const logits = tf.matMul(lookUp(words, centres), lookUp(contexts, contextWords), false, true);
  const labels = tf.eye(GROUP);
  const weights = tf.add(labels, tf.mul(tf.sub(1, labels), NEGATIVES / (GROUP - 1)));
  return crossEntropy(logits, labels, tf.div(weights, groups * GROUP));
}

function drawPairs({ first, second, cumulative }: SkipGramData, count: number, random: Random): Int32Array[] {
  const columns = [new Int32Array(count), new Int32Array(count)];
  for (let i = 0; i < count; i++) {
    const low = lowerBound(cumulative, random() * cumulative[cumulative.length - 1]);
    columns[i % 2][i] = first[low];
    columns[1 - (i % 2)][i] = second[low];
  }
  return columns;
}
