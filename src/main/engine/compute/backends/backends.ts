import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import util from 'node:util';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { BackendName } from '../../../contract/compute.ts';
import { setHalvings } from './memory.ts';
import { findTensorFlow } from './native-library.ts';

export interface BackendRequest {
  name: BackendName;
  /** Software Vulkan is slower than the CPU back ends, so it is used only when asked for by name. */
  allowSoftwareGpu: boolean;
  /** How often batches have been halved for want of memory. */
  halvings?: number;
}

let active: Promise<string> | undefined;
let gpuDevice: WebGPUBackend['device'] | undefined;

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
  if (name === 'webgpu') gpuDevice = (tf.backend() as WebGPUBackend).device;
  if (name === 'wasm') throwWhenFull((tf.backend() as unknown as { wasm: Heap }).wasm);
  return device;
}

/** WebGPU throws nothing: an operation that fails leaves zeros, which would pass for a result. */
export async function withDeviceErrors<Result>(job: () => Result): Promise<Result> {
  const device = gpuDevice;
  if (!device) return job();
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
  const [outcome] = await Promise.allSettled([(async () => job())()]);
  const [shortage, mistake] = [await device.popErrorScope(), await device.popErrorScope()];
  if (shortage || mistake) throw new Error(shortage ? 'The GPU is out of memory' : mistake?.message);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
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

async function loadWebGpu(allowSoftware: boolean): Promise<string> {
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
  return `WebGPU on ${device}${isSoftware ? ' (software)' : ''}`;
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
