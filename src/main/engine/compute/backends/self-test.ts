import type { MessagePort } from 'node:worker_threads';
import type { Tensor3D } from '@tensorflow/tfjs-core';
import { activateBackend, type BackendRequest } from './backends.ts';

export type SelfTestResult = { device: string } | { problem: string };

/** Starts a back end and checks a convolution, a look-up and a product against values worked by hand. `port` hears when it begins. */
export async function selfTest(request: BackendRequest, port?: MessagePort): Promise<SelfTestResult> {
  port?.postMessage('begun');
  try {
    const device = await activateBackend(request);
    const { tf } = await import('./tf.ts');
    // Large enough that WebGPU does not hand it to the CPU.
    const length = 2048;
    const total = tf.tidy(() => {
      const tokens = Int32Array.from({ length }, (_, i) => i % 2);
      const embedded = tf.gather(tf.tensor2d([1, 2, 3, 4], [2, 2]), tf.tensor1d(tokens, 'int32'));
      const filter = tf.tensor3d([1, -1, 2, 0.5], [2, 2, 1]);
      const responses = tf.conv1d(tf.reshape(embedded, [1, length, 2]) as Tensor3D, filter, 1, 'valid');
      return tf.matMul(tf.reshape(responses, [1, length - 1]), tf.ones([length - 1, 1]));
    });
    const [actual] = await total.data();
    total.dispose();
    const expected = 7 * (length / 2) + 2 * (length / 2 - 1);
    return actual === expected ? { device } : { problem: `it computed ${actual} in place of ${expected}` };
  } catch (error) {
    return { problem: (error instanceof Error ? error.message : String(error)).split('\n')[0] };
  }
}
