import type { StoredTensor } from '../formats/safetensors.ts';
import { loadGradients, tf } from './tf.ts';

export type Weights<Name extends string = string> = Record<Name, StoredTensor<Float32Array>>;
export type Tensors<Name extends string = string> = Record<Name, tf.Tensor>;

/** Everything that training needs to go on, as plain data. Adam's moments are absent before step 1. */
export interface TrainingState<Name extends string = string> {
  step: number;
  weights: Weights<Name>;
  means?: Weights<Name>;
  variances?: Weights<Name>;
}

export interface Schedule {
  totalSteps: number;
  learningRate: number;
  weightDecay: number;
}

const MEAN_DECAY = 0.9;
const VARIANCE_DECAY = 0.99;
const WARM_UP_SHARE = 0.03;

export function toTensors<Name extends string>(weights: Weights<Name>): Tensors<Name> {
  const entries = Object.entries<StoredTensor>(weights).map(([name, { data, shape }]) => [
    name,
    tf.tensor(data, shape),
  ]);
  return Object.fromEntries(entries);
}

async function toWeights<Name extends string>(names: Name[], tensors: tf.Tensor[]): Promise<Weights<Name>> {
  const entries = names.map(async (name, i) => [name, { shape: tensors[i].shape, data: await tensors[i].data() }]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * Runs AdamW up to step `endStep`, with a warm-up and then a linear decay. `prepare` makes a step's
 * batch and returns its loss function. Also returns the mean loss over these steps.
 */
export async function train<Name extends string>(
  state: TrainingState<Name>,
  endStep: number,
  schedule: Schedule,
  prepare: (step: number, weights: Tensors<Name>) => Promise<(weights: Tensors<Name>) => tf.Tensor>,
): Promise<{ state: TrainingState<Name>; loss: number }> {
  await loadGradients();
  const names = Object.keys(state.weights) as Name[];
  const named = (tensors: tf.Tensor[]): Tensors<Name> =>
    Object.fromEntries(names.map((name, i) => [name, tensors[i]])) as Tensors<Name>;
  const load = (stored?: Weights<Name>): tf.Tensor[] =>
    names.map((name) =>
      stored ? tf.tensor(stored[name].data, stored[name].shape) : tf.zeros(state.weights[name].shape),
    );
  let now = {
    weights: load(state.weights),
    means: load(state.means),
    variances: load(state.variances),
    losses: tf.zeros([]),
  };
  for (let step = state.step; step < endStep; step++) {
    const before = now;
    const lossOf = await prepare(step, named(before.weights));
    const progress = (step + 1) / schedule.totalSteps;
    const rate = schedule.learningRate * Math.min(progress / WARM_UP_SHARE, 1.02 - progress);
    const corrected = (rate * Math.sqrt(1 - VARIANCE_DECAY ** (step + 1))) / (1 - MEAN_DECAY ** (step + 1));
    now = tf.tidy(() => {
      const { value, grads } = tf.valueAndGrads((...weights) => lossOf(named(weights)))(before.weights);
      const means = grads.map((grad, i) => blend(before.means[i], grad, MEAN_DECAY));
      const variances = grads.map((grad, i) => blend(before.variances[i], tf.mul(grad, grad), VARIANCE_DECAY));
      const weights = before.weights.map((weight, i) => {
        const change = tf.div(tf.mul(means[i], corrected), tf.sqrt(tf.add(variances[i], 1e-14)));
        // Biases are not decayed: they hold each term's prior.
        return tf.sub(weight.rank > 1 ? tf.mul(weight, 1 - rate * schedule.weightDecay) : weight, change);
      });
      return { weights, means, variances, losses: tf.add(before.losses, value) };
    });
    tf.dispose(before);
  }
  const [weights, means, variances] = await Promise.all(
    [now.weights, now.means, now.variances].map((each) => toWeights(names, each)),
  );
  const loss = (await now.losses.data())[0] / (endStep - state.step);
  tf.dispose(now);
  return { state: { step: endStep, weights, means, variances }, loss };
}

function blend(average: tf.Tensor, latest: tf.Tensor, decay: number): tf.Tensor {
  return tf.add(tf.mul(average, decay), tf.mul(latest, 1 - decay));
}

/** Weighted binary cross-entropy from logits, summed, with its gradient in one step. */
export function crossEntropy(logits: tf.Tensor, labels: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  return tf.customGrad((input, save) => {
    const error = tf.sub(tf.sigmoid(input as tf.Tensor), labels);
    (save as tf.GradSaveFunc)([tf.mul(error, weights)]);
    const value = tf.neg(tf.sum(tf.mul(tf.log(tf.sub(1 + 1e-6, tf.abs(error))), weights)));
    return { value, gradFunc: (upstream, [gradient]) => tf.mul(gradient, upstream) };
  })(logits);
}
