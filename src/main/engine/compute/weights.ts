import type { StoredTensor } from '../formats/tensors/safetensors.ts';
import type { tf } from './backends/tf.ts';

export type Weights<Name extends string = string> = Record<Name, StoredTensor<Float32Array>>;
export type Tensors<Name extends string = string> = Record<Name, tf.Tensor>;

/** Everything that training needs to go on, as plain data. Adam's moments are absent before step 1. */
export interface TrainingState<Name extends string = string> {
  step: number;
  weights: Weights<Name>;
  means?: Weights<Name>;
  variances?: Weights<Name>;
}
