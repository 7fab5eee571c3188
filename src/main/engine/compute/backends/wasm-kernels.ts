import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import productBinary from '../kernels/product.ts?assemblyscript-guest';
import { type Kernel, replaceKernel, tf } from './tf.ts';

const size = (shape: number[]): number => tf.util.sizeFromShape(shape);

/** A view of a tensor. Take it after any allocation, which may move the heap. */
const view = (backend: BackendWasm, tensor: tf.TensorInfo): Float32Array =>
  backend.typedArrayFromHeap(tensor) as Float32Array;

/** The stock kernel copies one number at a time. */
const gatherRows: Kernel<BackendWasm> = ({ inputs: { x, indices }, attrs, backend }) => {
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
const addRows: Kernel<BackendWasm> = ({ inputs: { x, segmentIds }, attrs, backend }) => {
  const out = backend.makeOutput([attrs.numSegments as number, ...x.shape.slice(1)], 'float32');
  const [source, rows, target] = [view(backend, x), view(backend, segmentIds), view(backend, out).fill(0)];
  const width = size(x.shape.slice(1));
  for (let i = 0, from = 0; i < rows.length; i++) {
    for (let to = rows[i] * width, end = to + width; to < end; to++) target[to] += source[from++];
  }
  return out;
};

let product: { addProduct(...addressesAndSizes: number[]): void; work: number } | undefined;

function startProduct({ wasm }: BackendWasm): NonNullable<typeof product> {
  const {
    asm: { memory },
    _malloc,
  } = wasm as unknown as { asm: { memory: WebAssembly.Memory }; _malloc(bytes: number): number };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(productBinary, 'base64')), {
    env: { memory },
  });
  const { addProduct, workBytes } = exports as Record<string, (...values: number[]) => number>;
  return { addProduct, work: _malloc(workBytes()) };
}

/** The stock kernel has no fused multiply-add, and no SIMD at all for batches or transposed operands. */
const multiply: Kernel<BackendWasm> = ({ inputs: { a, b }, attrs, backend }) => {
  const batch = a.shape.slice(0, -2);
  if (`${batch}` !== `${b.shape.slice(0, -2)}`) return undefined;
  const [rows, terms] = attrs.transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const columns = b.shape.at(attrs.transposeB ? -2 : -1) as number;
  product ??= startProduct(backend);
  const out = backend.makeOutput([...batch, rows, columns], 'float32');
  view(backend, out).fill(0);
  const [left, right, target] = [a, b, out].map(({ dataId }) => backend.getMemoryOffset(dataId));
  const leftSteps = attrs.transposeA ? [4, 4 * rows] : [4 * terms, 4];
  const rightSteps = attrs.transposeB ? [4 * terms, 4] : [4, 4 * columns];
  for (let i = 0; i < size(batch); i++) {
    const operands = [left + 4 * i * rows * terms, ...leftSteps, right + 4 * i * terms * columns, ...rightSteps];
    product.addProduct(...operands, target + 4 * i * rows * columns, rows, columns, terms, product.work);
  }
  return out;
};

export function replaceSlowWasmKernels(): void {
  replaceKernel(tf.GatherV2, 'wasm', gatherRows);
  replaceKernel(tf.UnsortedSegmentSum, 'wasm', addRows);
  replaceKernel(tf.BatchMatMul, 'wasm', multiply);
}
