// The core alone: it loads several times faster than the whole library, and inference needs no more.
export * as tf from '@tensorflow/tfjs-core';

/** Gradients are registered by the full package only. */
export async function loadGradients(): Promise<void> {
  await import('@tensorflow/tfjs');
}
