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
