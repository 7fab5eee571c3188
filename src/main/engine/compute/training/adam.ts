import { sum } from '../../base/arrays.ts';
import { newKernelModule } from '../backends/cpu-kernels.ts';
import { isOnGpu, tf } from '../backends/tf.ts';
import { fused } from '../layers/fused.ts';
import type { TrainingState, Weights } from '../weights.ts';

const { kernels, layOut } = newKernelModule();

const MEAN_DECAY = 0.9;
const VARIANCE_DECAY = 0.99;
const EPSILON = 1e-7;

/** AdamW. The tensors are in the order of the state's weights. */
export interface Adam {
  weights: tf.Tensor[];
  /** `step` counts from 1. */
  update(gradients: tf.Tensor[], step: number, rate: number, weightDecay: number): void;
  finish(): Promise<Omit<TrainingState, 'step'>>;
}

/** One weight and its two moments. */
interface Parameter {
  weight: tf.Tensor;
  update(gradient: tf.Tensor, stepSize: number, epsilon: number, kept: number): void;
  finish(): Promise<Float32Array[]>;
}

export function startAdam(state: TrainingState): Adam {
  const entries = Object.entries(state.weights);
  const shapes = entries.map(([, { shape }]) => shape);
  const values = entries.map(([name, { data }]) => [
    data,
    ...[state.means, state.variances].map((part) => part?.[name].data ?? new Float32Array(data.length)),
  ]);
  const parameters = isOnGpu() ? values.map((own, i) => onDevice(shapes[i], own)) : inOnePass(shapes, values);
  return {
    get weights() {
      return parameters.map(({ weight }) => weight);
    },
    update(gradients, step, rate, weightDecay) {
      const correction = Math.sqrt(1 - VARIANCE_DECAY ** step);
      const stepSize = (rate * correction) / (1 - MEAN_DECAY ** step);
      // Biases are not decayed: they hold each term's prior.
      for (const [i, own] of parameters.entries())
        own.update(gradients[i], stepSize, EPSILON * correction, own.weight.rank > 1 ? 1 - rate * weightDecay : 1);
    },
    async finish() {
      const final = await Promise.all(parameters.map((own) => own.finish()));
      const [weights, means, variances] = [0, 1, 2].map(
        (part): Weights =>
          Object.fromEntries(entries.map(([name, { shape }], i) => [name, { shape, data: final[i][part] }])),
      );
      return { weights, means, variances };
    },
  };
}

const updateMoments = fused((gradient, mean, variance) => [
  mean.mul(MEAN_DECAY).add(gradient.mul(1 - MEAN_DECAY)),
  variance.mul(VARIANCE_DECAY).add(gradient.mul(gradient).mul(1 - VARIANCE_DECAY)),
]);

const updateWeight = fused((weight, mean, variance, stepSize, epsilon, kept) => [
  weight.mul(kept).sub(mean.mul(stepSize).div(variance.apply('sqrt').add(epsilon))),
]);

/** On a GPU everything stays there between steps. */
function onDevice(shape: number[], values: Float32Array[]): Parameter {
  let tensors = values.map((each) => tf.tensor(each, shape));
  return {
    get weight() {
      return tensors[0];
    },
    update(gradient, stepSize, epsilon, kept) {
      const before = tensors;
      const [mean, variance] = updateMoments(gradient, before[1], before[2]);
      tensors = [...updateWeight(before[0], mean, variance, stepSize, epsilon, kept), mean, variance];
      tf.dispose(before);
    },
    finish: () => Promise.all(tensors.map((each) => each.data<'float32'>())).finally(() => tf.dispose(tensors)),
  };
}

/** On a CPU the three arrays stay in the kernel's memory, and one pass replaces a dozen operations. */
function inOnePass(shapes: number[][], values: Float32Array[][]): Parameter[] {
  // TensorFlow reads an array in place if it starts on a multiple of 64 bytes.
  const sizes = values.map(([{ byteLength }]) => Math.ceil(byteLength / 64) * 64);
  const at = layOut({ constants: 20, gradient: Math.max(...sizes), state: 3 * sum(sizes) });
  return values.map((own, i): Parameter => {
    const addresses = own.map((_, part) => at.state + 3 * sum(sizes.slice(0, i)) + part * sizes[i]);
    const views = addresses.map((address) => new Float32Array(at.buffer, address, own[0].length));
    for (const [part, view] of views.entries()) view.set(own[part]);
    return {
      weight: tf.tensor(views[0], shapes[i]),
      update(gradient, stepSize, epsilon, kept) {
        new Float32Array(at.buffer, at.gradient).set(gradient.dataSync());
        new Float32Array(at.buffer, at.constants).set([MEAN_DECAY, VARIANCE_DECAY, epsilon, stepSize, kept]);
        this.weight.dispose();
        kernels().adamStep(...addresses, at.gradient, sizes[i], at.constants);
        this.weight = tf.tensor(views[0], shapes[i]);
      },
      async finish() {
        this.weight.dispose();
        return views.map((view) => view.slice());
      },
    };
  });
}
