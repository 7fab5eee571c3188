import { tf } from '../backends/tf.ts';
import type { Tensors } from '../weights.ts';
import { sumRows } from './row-sums.ts';

interface Differentiated {
  value: tf.Tensor;
  /** What `gradients` needs. Other tensors are gone by then. */
  saved: tf.Tensor[];
  /** One for each input. */
  gradients(upstream: tf.Tensor, saved: tf.Tensor[]): tf.Tensor[];
}

export function withGradient(inputs: tf.Tensor[], forward: () => Differentiated): tf.Tensor {
  return tf.customGrad((...given) => {
    const { value, saved, gradients } = forward();
    (given.at(-1) as tf.GradSaveFunc)(saved);
    return { value, gradFunc: gradients };
  })(...inputs);
}

/** The stock gradient copies the whole table twice. */
export function rowsOf(table: tf.Tensor, rows: number[] | Int32Array): tf.Tensor {
  return withGradient([table], () => ({
    value: tf.gather(table, tf.tensor1d(rows, 'int32')),
    saved: [],
    gradients: (upstream) => [sumRows(upstream, table.shape[0], rows)],
  }));
}

export function linear(weights: Tensors, name: string, input: tf.Tensor): tf.Tensor {
  return tf.add(tf.matMul(input, weights[`${name}.weight`], false, true), weights[`${name}.bias`]);
}

/** Tied maxima share the gradient. `tf.max` gives each of them all of it, and padding ties often. */
export function maxAlong(input: tf.Tensor, axis: number): tf.Tensor {
  return withGradient([input], () => {
    const largest = tf.max(input, axis, true);
    return {
      value: tf.squeeze(largest, [axis]),
      saved: [input, largest],
      gradients(upstream, [all, top]) {
        // Not `equal`: WebGPU miscomputes with a boolean that was cast to a float.
        const isTop = tf.add(tf.sign(tf.sub(all, top)), 1);
        return [tf.mul(isTop, tf.div(tf.expandDims(upstream, axis), tf.sum(isTop, axis, true)))];
      },
    };
  });
}
