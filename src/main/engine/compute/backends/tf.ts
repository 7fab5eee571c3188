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

/** For the CPU back ends. The values leave `tidy` as a tensor, since it would search an array element by element. */
export function valuesOf(compute: () => tf.Tensor): Float32Array {
  const result = tf.tidy(compute);
  const values = result.dataSync<'float32'>();
  result.dispose();
  return values;
}
