import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';

type GpuDevice = WebGPUBackend['device'];

/** Smaller buffers keep their size. There are only so many sizes of them. */
const MIN_ROUNDED_BYTES = 4096;

let watched: GpuDevice | undefined;

/** Describes the adapter, or throws why there is none. */
export async function loadWebGpu(allowSoftware: boolean): Promise<string> {
  // Dawn writes driver chatter straight to standard error. This process reports through its replies.
  closeSync(2);
  openSync(devNull, 'w');
  const { create, globals } = await import('webgpu');
  const gpu = create([]);
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis.navigator, 'gpu', { value: gpu });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('no Vulkan, Metal or Direct3D 12 adapter was found');
  const { device, description, isFallbackAdapter } = adapter.info;
  const isSoftware = isFallbackAdapter || /llvmpipe|swiftshader|basic-render/i.test(`${device} ${description}`);
  if (isSoftware && !allowSoftware) throw new Error(`the only adapter, ${device}, is software on the CPU`);
  await import('@tensorflow/tfjs-backend-webgpu');
  (await import('./product-shader.ts')).replaceLargeProducts();
  return `WebGPU on ${device}${isSoftware ? ' (software)' : ''}`;
}

export function prepareWebGpu(backend: WebGPUBackend): void {
  roundBufferSizes(backend);
  watched = backend.device;
  collectErrors(watched);
}

/**
 * TensorFlow.js keeps every buffer for reuse at its exact size. Batches of sentences or proteins all differ in size,
 * and would fill any card.
 */
function roundBufferSizes(backend: WebGPUBackend): void {
  const { bufferManager, tensorMap } = backend;
  const [acquire, read] = [bufferManager.acquireBuffer.bind(bufferManager), backend.read.bind(backend)];
  bufferManager.acquireBuffer = (bytes, ...rest) =>
    acquire(bytes < MIN_ROUNDED_BYTES ? bytes : 2 ** Math.ceil(Math.log2(bytes)), ...rest);
  backend.read = async (dataId) => {
    const stored = tensorMap.get(dataId);
    const size = stored.shape.reduce((product, length) => product * length, 1);
    const values = (await read(dataId)) as Float32Array;
    stored.values = values.length > size ? values.slice(0, size) : values;
    return stored.values;
  };
}

function collectErrors(device: GpuDevice): void {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
}

/** WebGPU throws nothing: an operation that fails leaves zeros, which would pass for a result. */
export async function withDeviceErrors<Result>(job: () => Result): Promise<Result> {
  const [outcome] = await Promise.allSettled([(async () => job())()]);
  // The job may be the one that has started the device.
  if (watched) {
    const [shortage, mistake] = [await watched.popErrorScope(), await watched.popErrorScope()];
    collectErrors(watched);
    if (shortage || mistake) throw new Error(shortage ? 'The GPU is out of memory' : mistake?.message);
  }
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
