import { chunks, range } from '../../base/arrays.ts';
import type { StoredTensor } from '../../formats/tensors/safetensors.ts';
import { batchOf } from '../backends/memory.ts';
import { loadGradients, tf } from '../backends/tf.ts';
import { withGradient } from '../layers/layers.ts';
import type { Tensors, TrainingState, Weights } from '../weights.ts';
import { startAdam } from './adam.ts';

export type { Tensors, TrainingState, Weights };

export interface Trained<Name extends string = string> {
  state: TrainingState<Name>;
  /** Means over the steps. */
  loss: number;
  milliseconds: number;
}

export interface Schedule {
  totalSteps: number;
  learningRate: number;
  weightDecay: number;
}

const WARM_UP_SHARE = 0.03;

export function toTensors<Name extends string>(weights: Weights<Name>): Tensors<Name> {
  const entries = Object.entries<StoredTensor>(weights).map(([name, { data, shape }]) => [
    name,
    tf.tensor(data, shape),
  ]);
  return Object.fromEntries(entries);
}

/**
 * Runs AdamW up to step `endStep`, with a warm-up and then a linear decay. `prepare` makes the examples at
 * these places of a step's batch, and returns the function of their mean loss. A device that is short of memory takes
 * a batch in parts, whose gradients are added up.
 */
export async function train<Name extends string>(
  state: TrainingState<Name>,
  endStep: number,
  schedule: Schedule,
  prepare: (step: number, weights: Tensors<Name>, places: number[]) => Promise<(weights: Tensors<Name>) => tf.Tensor>,
  batchSize = 1,
): Promise<Trained<Name>> {
  await loadGradients();
  const names = Object.keys(state.weights) as Name[];
  const named = (tensors: tf.Tensor[]): Tensors<Name> =>
    Object.fromEntries(names.map((name, i) => [name, tensors[i]])) as Tensors<Name>;
  const adam = startAdam(state);
  const parts = chunks(range(batchSize), batchOf(batchSize));
  const started = performance.now();
  let losses = tf.zeros([]);
  for (let step = state.step; step < endStep; step++) {
    let totals: tf.Tensor[] = [];
    for (const places of parts) {
      const lossOf = await prepare(step, named(adam.weights), places);
      const share = (...weights: tf.Tensor[]): tf.Tensor => tf.mul(lossOf(named(weights)), places.length / batchSize);
      const earlier = totals;
      totals = tf.tidy(() => {
        const { value, grads } = tf.valueAndGrads(share)(adam.weights);
        return [value, ...grads].map((own, i) => (earlier[i] ? tf.add(earlier[i], own) : own));
      });
      tf.dispose(earlier);
    }
    const [value, ...grads] = totals;
    const progress = (step + 1) / schedule.totalSteps;
    const rate = schedule.learningRate * Math.min(progress / WARM_UP_SHARE, 1.02 - progress);
    adam.update(grads, step + 1, rate, schedule.weightDecay);
    const before = losses;
    losses = tf.add(before, value);
    tf.dispose([before, value, grads]);
  }
  const loss = (await losses.data())[0] / (endStep - state.step);
  const milliseconds = (performance.now() - started) / (endStep - state.step);
  losses.dispose();
  return { state: { step: endStep, ...(await adam.finish()) }, loss, milliseconds };
}

/** Weighted binary cross-entropy from logits, summed, with its gradient in one step. */
export function crossEntropy(logits: tf.Tensor, labels: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  return withGradient([logits], () => ({
    // Axis by axis, since one long sum loses digits on WASM.
    value: logits.shape.reduce(
      (sums) => tf.sum(sums, -1),
      tf.mul(tf.sub(tf.softplus(logits), tf.mul(logits, labels)), weights),
    ),
    saved: [tf.mul(tf.sub(tf.sigmoid(logits), labels), weights)],
    gradients: (upstream, [gradient]) => [tf.mul(gradient, upstream)],
  }));
}
