import type { Random } from '../../base/random.ts';
import type { StoredTensor } from '../../formats/tensors/safetensors.ts';

/** Uniform around zero, with this standard deviation. */
export function randomWeights(shape: number[], deviation: number, random: Random): StoredTensor<Float32Array> {
  const data = new Float32Array(shape.reduce((product, size) => product * size, 1));
  for (let i = 0; i < data.length; i++) data[i] = (2 * random() - 1) * Math.sqrt(3) * deviation;
  return { shape, data };
}
