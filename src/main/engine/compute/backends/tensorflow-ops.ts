// TensorFlow has fused operations that TensorFlow.js does not offer. The `native` and `cuda` back ends reach them here.
import { tf } from './tf.ts';

interface Binding extends tf.KernelBackend {
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_FLOAT', number>;
  executeMultipleOutputs(name: string, attributes: object[], inputs: object[], outputs: number): tf.Tensor[];
}

export function isOnTensorFlow(): boolean {
  return tf.getBackend() === 'tensorflow';
}

/** For operations on floats. A number among the inputs is a 64-bit count. */
export function runOperation(
  name: string,
  inputs: (tf.Tensor | number)[],
  outputs: number,
  flags: Record<string, boolean> = {},
): tf.Tensor[] {
  const backend = tf.backend() as Binding;
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_FLOAT } = backend.binding;
  const attributes = [
    { name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT },
    ...Object.entries(flags).map(([flag, value]) => ({ name: flag, type: TF_ATTR_BOOL, value })),
  ];
  const handles = inputs.map((input) =>
    typeof input === 'number' ? { dataId: backend.write(Int32Array.of(input, 0), [], 'int64' as tf.DataType) } : input,
  );
  const results = backend.executeMultipleOutputs(name, attributes, handles, outputs);
  for (const [i, input] of inputs.entries()) if (typeof input === 'number') backend.disposeData(handles[i].dataId);
  return results;
}
