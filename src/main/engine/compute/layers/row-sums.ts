import { tf } from '../backends/tf.ts';
import { runShader } from '../backends/webgpu-program.ts';

const THREADS = 128;
const GROUPS_ACROSS = 1024;

/**
 * Adds each row of `values` to the row of the result that `to` names, or the rows `from` in their place.
 * There is no gradient.
 */
export function sumRows(values: tf.Tensor, count: number, to: Int32Array | number[], from?: Int32Array): tf.Tensor {
  return tf.tidy(() => {
    if (tf.getBackend() === 'webgpu') return bySorting(values, count, to, from);
    const rows = from ? tf.gather(values, tf.tensor1d(from, 'int32')) : values;
    return tf.unsortedSegmentSum(rows, tf.tensor1d(to, 'int32'), count);
  });
}

/** WebGPU has no atomic addition of floats. The stock shader retries instead, and thousands of rows of padding compete. */
function bySorting(values: tf.Tensor, count: number, to: Int32Array | number[], from?: Int32Array): tf.Tensor {
  const [starts, sources] = [new Int32Array(count + 1), new Int32Array(to.length)];
  for (let i = 0; i < to.length; i++) starts[to[i]]++;
  for (let row = 1; row <= count; row++) starts[row] += starts[row - 1];
  for (let i = to.length - 1; i >= 0; i--) sources[--starts[to[i]]] = from ? from[i] : i;
  const width = tf.util.sizeFromShape(values.shape.slice(1));
  const groups = Math.ceil((count * width) / THREADS);
  const sums = runShader({
    key: 'rowSums',
    code: () => CODE,
    inputs: { values, starts: tf.tensor1d(starts, 'int32'), sources: tf.tensor1d(sources, 'int32') },
    shape: [count, width],
    threads: THREADS,
    groups: [Math.min(groups, GROUPS_ACROSS), Math.ceil(groups / GROUPS_ACROSS), 1],
  });
  return tf.reshape(sums, [count, ...values.shape.slice(1)]);
}

const CODE = `
fn main() {
  let index = getGlobalIndex();
  let width = uniforms.outShape.y;
  let row = index / width;
  if (row >= uniforms.outShape.x) { return; }
  let end = starts[row + 1];
  var total = 0f;
  for (var at = starts[row]; at < end; at++) { total += values[sources[at] * width + index % width]; }
  result[index] = total;
}`;
