// The core alone: it loads several times faster than the whole library, and inference needs no more.
import * as tf from '@tensorflow/tfjs-core';

export { tf };

export function isOnGpu(): boolean {
  return tf.getBackend() === 'webgpu' || Boolean((tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice);
}

/** Gradients are registered by the full package only. */
export async function loadGradients(): Promise<void> {
  await import('@tensorflow/tfjs');
}

/** Reads a result on a CPU back end. It is read outside `tidy`, which would scan a returned array for tensors. */
export function valuesOf(compute: () => tf.Tensor): Float32Array {
  const result = tf.tidy(compute);
  const values = result.dataSync<'float32'>();
  result.dispose();
  return values;
}

interface KernelCall<Backend> {
  inputs: Record<string, tf.TensorInfo>;
  attrs: Record<string, unknown>;
  backend: Backend;
}

/** Returns undefined to leave a call to the stock kernel. */
export type Kernel<Backend> = (call: KernelCall<Backend>) => tf.TensorInfo | undefined;

export function replaceKernel<Backend>(kernelName: string, backendName: string, kernel: Kernel<Backend>): void {
  const config = tf.getKernel(kernelName, backendName);
  if (config) tf.unregisterKernel(kernelName, backendName);
  const stock = config?.kernelFunc as unknown as Kernel<Backend>;
  const kernelFunc: Kernel<Backend> = (call) => kernel(call) ?? stock(call);
  tf.registerKernel({ ...config, kernelName, backendName, kernelFunc: kernelFunc as unknown as tf.KernelFunc });
}
