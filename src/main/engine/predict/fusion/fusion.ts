// A small network that turns the features of a protein and a term into one probability. It always runs on the CPU.

import { lowerBound } from '../../base/arrays.ts';
import { sigmoid } from '../../base/logistic.ts';
import { seededRandom } from '../../base/random.ts';
import { activateBackend, ON_CPU } from '../../compute/backends/backends.ts';
import { tf, valuesOf } from '../../compute/backends/tf.ts';
import {
  crossEntropy,
  type Schedule,
  type Tensors,
  type Trained,
  type TrainingState,
  toTensors,
  train,
  type Weights,
} from '../../compute/training/training.ts';
import { type Graph, isRoot } from '../../ontology/graph.ts';
import { LOG_ODDS_SCALE } from '../source.ts';
import type { FeatureTable } from './features.ts';

const BATCH_SIZE = 1024;

export interface Fusion {
  weights: Weights;
  /** An aspect with too few proteins to learn from keeps the plain blend. */
  isFitted: boolean[];
}

function logOdds({ hidden, hiddenBias, deeper, deeperBias, output, direct }: Tensors, features: tf.Tensor): tf.Tensor {
  const layer = (a: tf.Tensor, b: tf.Tensor, bias: tf.Tensor): tf.Tensor =>
    tf.fused.matMul({ a, b, bias, activation: 'relu' });
  const first = layer(features, hidden, hiddenBias);
  const units = deeper ? layer(first, deeper, deeperBias) : first;
  return tf.add(tf.matMul(units, output), tf.matMul(features, tf.reshape(direct, [-1, 1])));
}

/** Gives the function that finds a probability for each candidate term. A root is certain. */
export async function openFusion(
  graph: Graph,
  { weights, isFitted }: Fusion,
): Promise<Disposable & { fuse(table: FeatureTable): Float32Array }> {
  await activateBackend(ON_CPU);
  const tensors = toTensors(weights);
  return {
    [Symbol.dispose]: () => tf.dispose(tensors),
    fuse({ terms, columns, values }) {
      if (terms.length === 0) return new Float32Array();
      const scores = valuesOf(() =>
        logOdds(tensors, tf.transpose(tf.tensor2d(values, [values.length / terms.length, terms.length]))),
      );
      for (let i = 0; i < terms.length; i++)
        scores[i] = isRoot(graph, terms[i])
          ? 1
          : sigmoid(isFitted[graph.aspects[terms[i]]] ? scores[i] : columns.blend[i] / LOG_ODDS_SCALE);
      return scores;
    },
  };
}

export async function trainFusion(job: {
  /** From `fusionExamples`. */
  examples: Float32Array[];
  state: TrainingState;
  endStep: number;
  schedule: Schedule;
  seed: number;
}): Promise<Trained> {
  await activateBackend(ON_CPU);
  const { examples } = job;
  const [width] = job.state.weights.direct.shape;
  const ends: number[] = [];
  for (const { length } of examples) ends.push((ends.at(-1) ?? 0) + length / (width + 2));
  return train(job.state, job.endStep, job.schedule, async (step) => {
    const random = seededRandom(job.seed, 5, step);
    const features = new Float32Array(BATCH_SIZE * width);
    const [labels, shares] = [new Float32Array(BATCH_SIZE), new Float32Array(BATCH_SIZE)];
    for (let row = 0; row < BATCH_SIZE; row++) {
      const drawn = Math.floor(random() * ends[ends.length - 1]);
      const part = lowerBound(ends, drawn + 1);
      const [own, at] = [examples[part], (drawn - (ends[part - 1] ?? 0)) * (width + 2)];
      for (let feature = 0; feature < width; feature++) features[row * width + feature] = own[at + feature];
      labels[row] = own[at + width];
      shares[row] = own[at + width + 1] / BATCH_SIZE;
    }
    const column = (values: Float32Array): tf.Tensor => tf.tensor2d(values, [BATCH_SIZE, 1]);
    return (weights) =>
      crossEntropy(logOdds(weights, tf.tensor2d(features, [BATCH_SIZE, width])), column(labels), column(shares));
  });
}
