import { createRequire } from 'node:module';
import util from 'node:util';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { BackendName } from '../../../contract/compute.ts';
import { setHalvings } from './memory.ts';
import { findTensorFlow } from './native-library.ts';
import { loadWebGpu, prepareWebGpu } from './webgpu.ts';

export interface BackendRequest {
  name: BackendName;
  /** Software Vulkan is slower than the CPU back ends, so it is used only when asked for by name. */
  allowSoftwareGpu: boolean;
  /** How often batches have been halved for want of memory. */
  halvings?: number;
}

/** For the small computations of a worker thread. */
export const ON_CPU: BackendRequest = { name: 'wasm', allowSoftwareGpu: false };

let active: Promise<string> | undefined;

/** Starts the back end of this thread or process, once, and describes its device. Throws why it cannot. */
export function activateBackend(request: BackendRequest): Promise<string> {
  setHalvings(request.halvings);
  active ??= start(request);
  return active;
}

async function start({ name, allowSoftwareGpu }: BackendRequest): Promise<string> {
  const { tf } = await import('./tf.ts');
  // Production mode silences the library's console warnings, which are not meant for our users.
  tf.enableProdMode();
  const device = await (name === 'wasm'
    ? loadWasm()
    : name === 'webgpu'
      ? loadWebGpu(allowSoftwareGpu)
      : loadNative(name));
  if (!(await tf.setBackend(name === 'cuda' || name === 'native' ? 'tensorflow' : name))) {
    throw new Error('TensorFlow.js could not start it');
  }
  if (name === 'webgpu') prepareWebGpu(tf.backend() as WebGPUBackend);
  if (name === 'wasm') throwWhenFull((tf.backend() as unknown as { wasm: Heap }).wasm);
  return device;
}

type Heap = { _malloc(bytes: number): number };

/** When an allocation fails, the stock WASM back end would go on to write at address 0. */
function throwWhenFull(wasm: Heap): void {
  const allocate = wasm._malloc;
  wasm._malloc = (bytes: number): number => {
    const address = bytes < 2 ** 31 ? allocate(bytes) : 0;
    if (address === 0) throw new Error('WebAssembly is out of memory');
    return address;
  };
}

async function loadWasm(): Promise<string> {
  await import('@tensorflow/tfjs-backend-wasm');
  (await import('./wasm-kernels.ts')).replaceSlowWasmKernels();
  return 'WebAssembly SIMD on the CPU';
}

function loadNative(name: 'cuda' | 'native'): string {
  // tfjs-node-gpu still calls these helpers, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  const { isUsingGpuDevice, binding } = createRequire(import.meta.url)(findTensorFlow() as string).backend();
  if (name === 'cuda' && !isUsingGpuDevice) throw new Error('TensorFlow found no usable CUDA device');
  return `TensorFlow ${binding.TF_Version} on ${isUsingGpuDevice ? 'CUDA' : 'the CPU'}`;
}
