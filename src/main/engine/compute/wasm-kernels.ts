import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { tf } from './tf.ts';

interface Call {
  inputs: Record<string, tf.TensorInfo>;
  attrs: Record<string, unknown>;
  backend: BackendWasm;
}

/** Returns undefined to leave a call to the stock kernel. */
type Kernel = (call: Call, stock: (call: Call) => tf.TensorInfo) => tf.TensorInfo | undefined;

const size = (shape: number[]): number => tf.util.sizeFromShape(shape);

/** A view of a tensor. Take it after any allocation, which may move the heap. */
const view = (backend: BackendWasm, tensor: tf.TensorInfo): Float32Array =>
  backend.typedArrayFromHeap(tensor) as Float32Array;

/** The stock kernel copies one number at a time. */
const gatherRows: Kernel = ({ inputs: { x, indices }, attrs, backend }) => {
  if (attrs.axis !== 0 || attrs.batchDims || x.dtype !== 'float32') return undefined;
  const out = backend.makeOutput([...indices.shape, ...x.shape.slice(1)], 'float32');
  const [source, rows, target] = [view(backend, x), view(backend, indices), view(backend, out)];
  const width = size(x.shape.slice(1));
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let from = rows[i] * width, end = from + width; from < end; from++) target[to++] = source[from];
  }
  return out;
};

/** Missing from the stock back end, and needed for the gradient of `gather`. */
const addRows: Kernel = ({ inputs: { x, segmentIds }, attrs, backend }) => {
  const out = backend.makeOutput([attrs.numSegments as number, ...x.shape.slice(1)], 'float32');
  const [source, rows, target] = [view(backend, x), view(backend, segmentIds), view(backend, out).fill(0)];
  const width = size(x.shape.slice(1));
  for (let i = 0, from = 0; i < rows.length; i++) {
    for (let to = rows[i] * width, end = to + width; to < end; to++) target[to] += source[from++];
  }
  return out;
};

/** Only untransposed operands reach the SIMD code. */
const transposeThenMultiply: Kernel = ({ inputs, attrs, backend }, stock) => {
  if (inputs.a.shape.length !== 2 || inputs.b.shape.length !== 2 || !(attrs.transposeA || attrs.transposeB))
    return undefined;
  const transpose = tf.getKernel(tf.Transpose, 'wasm').kernelFunc;
  const flip = (x: tf.TensorInfo): tf.TensorInfo =>
    transpose({ inputs: { x }, attrs: { perm: [1, 0] }, backend }) as tf.TensorInfo;
  const a = attrs.transposeA ? flip(inputs.a) : inputs.a;
  const b = attrs.transposeB ? flip(inputs.b) : inputs.b;
  const out = stock({ inputs: { a, b }, attrs: { transposeA: false, transposeB: false }, backend });
  if (attrs.transposeA) backend.disposeData(a.dataId);
  if (attrs.transposeB) backend.disposeData(b.dataId);
  return out;
};

export function replaceSlowWasmKernels(): void {
  const kernels = {
    [tf.GatherV2]: gatherRows,
    [tf.UnsortedSegmentSum]: addRows,
    [tf.BatchMatMul]: transposeThenMultiply,
  };
  for (const [kernelName, kernel] of Object.entries(kernels)) {
    const config = tf.getKernel(kernelName, 'wasm');
    if (config) tf.unregisterKernel(kernelName, 'wasm');
    const stock = config?.kernelFunc as unknown as (call: Call) => tf.TensorInfo;
    const kernelFunc = (call: Call): tf.TensorInfo => kernel(call, stock) ?? stock(call);
    tf.registerKernel({
      ...config,
      kernelName,
      backendName: 'wasm',
      kernelFunc: kernelFunc as unknown as tf.KernelFunc,
    });
  }
}
