import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import { tf } from './tf.ts';

export interface Shader {
  /** Differs wherever the code does. */
  key: string;
  /** WGSL with a `main()` that reads the inputs by name and writes `result`. TensorFlow.js declares them. */
  code(): string;
  inputs: Record<string, tf.TensorInfo>;
  /** The inputs, or `result`, that the code takes four numbers at a time. */
  vectors?: string[];
  shape: number[];
  threads: number;
  groups: [number, number, number];
}

export function dispatchShader({ key, code, inputs, vectors = [], shape, threads, groups }: Shader): tf.TensorInfo {
  const componentsOf = (name: string): number => (vectors.includes(name) ? 4 : 1);
  const program: WebGPUProgram = {
    shaderKey: `${key}_`,
    getUserCode: code,
    variableNames: Object.keys(inputs),
    variableComponents: Object.keys(inputs).map(componentsOf),
    outputShape: shape,
    outputComponent: componentsOf('result'),
    workgroupSize: [threads, 1, 1],
    dispatchLayout: { x: [...shape.keys()].slice(1), y: [0] },
    dispatch: groups,
  };
  return (tf.backend() as WebGPUBackend).runWebGPUProgram(program, Object.values(inputs), 'float32');
}

/** For use outside a kernel. */
export function runShader(shader: Shader): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(dispatchShader(shader));
}
