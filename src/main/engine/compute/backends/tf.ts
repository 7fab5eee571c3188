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
