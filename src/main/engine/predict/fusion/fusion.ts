// A small network that turns the features of a protein and a term into one probability. It always runs on the CPU.
import type { SourceName } from '../../../contract/models.ts';
import { sigmoid } from '../../base/logistic.ts';
import { seededRandom } from '../../base/random.ts';
import { activateBackend } from '../../compute/backends/backends.ts';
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
import { type Evidence, FEATURES, LOG_ODDS_SCALE } from './evidence.ts';
import { EXAMPLE_SIZE, featureMask } from './fusion-examples.ts';

const BATCH_SIZE = 2048;
const ON_CPU = { name: 'wasm', allowSoftwareGpu: false } as const;

export interface Fusion {
  weights: Weights;
  /** An aspect with too few proteins to learn from keeps the plain blend. */
  isFitted: boolean[];
  without?: SourceName;
}

function logOdds({ hidden, hiddenBias, output, direct }: Tensors, features: tf.Tensor): tf.Tensor {
  const units = tf.fused.matMul({ a: features, b: hidden, bias: hiddenBias, activation: 'relu' });
  return tf.add(tf.matMul(units, output), tf.matMul(features, tf.reshape(direct, [FEATURES, 1])));
}

/** Gives the function that finds a probability for each candidate term. A root is certain. */
export async function openFusion(
  graph: Graph,
  { weights, isFitted, without }: Fusion,
): Promise<Disposable & { fuse(evidence: Evidence): Float32Array }> {
  await activateBackend(ON_CPU);
  const tensors = toTensors(weights);
  return {
    [Symbol.dispose]: () => tf.dispose(tensors),
    fuse({ terms, features }) {
      if (terms.length === 0) return new Float32Array();
      const scores = valuesOf(() => {
        const all = tf.tensor2d(features, [terms.length, FEATURES]);
        return logOdds(tensors, without ? tf.mul(all, featureMask(without)) : all);
      });
      for (let i = 0; i < terms.length; i++)
        scores[i] = isRoot(graph, terms[i])
          ? 1
          : sigmoid(isFitted[graph.aspects[terms[i]]] ? scores[i] : features[i * FEATURES] / LOG_ODDS_SCALE);
      return scores;
    },
  };
}

export async function trainFusion(job: {
  examples: Float32Array;
  state: TrainingState;
  endStep: number;
  schedule: Schedule;
  seed: number;
}): Promise<Trained> {
  await activateBackend(ON_CPU);
  const { examples } = job;
  return train(job.state, job.endStep, job.schedule, async (step) => {
    const random = seededRandom(job.seed, 5, step);
    const features = new Float32Array(BATCH_SIZE * FEATURES);
    const [labels, shares] = [new Float32Array(BATCH_SIZE), new Float32Array(BATCH_SIZE)];
    for (let row = 0; row < BATCH_SIZE; row++) {
      const at = Math.floor((random() * examples.length) / EXAMPLE_SIZE) * EXAMPLE_SIZE;
      features.set(examples.subarray(at, at + FEATURES), row * FEATURES);
      labels[row] = examples[at + FEATURES];
      shares[row] = examples[at + FEATURES + 1] / BATCH_SIZE;
    }
    const column = (values: Float32Array): tf.Tensor => tf.tensor2d(values, [BATCH_SIZE, 1]);
    return (weights) =>
      crossEntropy(logOdds(weights, tf.tensor2d(features, [BATCH_SIZE, FEATURES])), column(labels), column(shares));
  });
}
