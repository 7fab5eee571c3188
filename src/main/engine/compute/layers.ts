import { tf } from './tf.ts';
import type { Tensors } from './training.ts';

export function rowsOf(table: tf.Tensor, rows: number[] | Int32Array): tf.Tensor {
  return tf.gather(table, tf.tensor1d(rows, 'int32'));
}

export function linear(weights: Tensors, name: string, input: tf.Tensor): tf.Tensor {
  return tf.add(tf.matMul(input, weights[`${name}.weight`], false, true), weights[`${name}.bias`]);
}

/** Tied maxima share the gradient. `tf.max` gives each of them all of it, and padding ties often. */
export function maxAlong(input: tf.Tensor, axis: number): tf.Tensor {
  return tf.customGrad((values, save) => {
    const largest = tf.max(values as tf.Tensor, axis, true);
    (save as tf.GradSaveFunc)([values as tf.Tensor, largest]);
    return {
      value: tf.squeeze(largest, [axis]),
      gradFunc(upstream, [all, top]) {
        const isTop = tf.cast(tf.equal(all, top), 'float32');
        return tf.mul(isTop, tf.div(tf.expandDims(upstream, axis), tf.sum(isTop, axis, true)));
      },
    };
  })(input);
}
