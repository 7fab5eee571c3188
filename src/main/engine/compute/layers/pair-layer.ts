import { newKernelModule } from '../backends/cpu-kernels.ts';
import { isOnGpu, tf } from '../backends/tf.ts';
import { withGradient } from './layers.ts';

const { kernels, layOut } = newKernelModule();

/**
 * For each protein p and term t, the sum over units u of weights[u, t] x relu(proteins[p, u] + terms[u, t]).
 * That is B relu(W[c; g]) of Duong et al., once W has been applied to c and to g apart.
 */
export function pairLayer(proteins: tf.Tensor, terms: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  if (isOnGpu()) return tf.sum(tf.mul(tf.relu(tf.add(tf.expandDims(proteins, 2), terms)), weights), 1);
  const shape = [proteins.shape[0], ...terms.shape];
  const values = [proteins, terms, weights].map((input) => input.dataSync<'float32'>());
  return withGradient([proteins, terms, weights], () => ({
    value: runKernel(shape, values)[0],
    saved: [],
    gradients: (upstream) => runKernel(shape, values, upstream.dataSync<'float32'>()),
  }));
}

/** Gives the scores or, with `upstream`, the three gradients. */
function runKernel([count, units, terms]: number[], values: Float32Array[], upstream?: Float32Array): tf.Tensor[] {
  const padded = Math.ceil(terms / 4) * 4;
  const [small, large] = [4 * count * units, 4 * units * padded];
  const at = layOut({
    proteins: small,
    terms: large,
    weights: large,
    scores: 4 * count * padded,
    ofProteins: small,
    ofTerms: large,
    ofWeights: large,
  });
  const memory = new Float32Array(at.buffer).fill(0, at.terms / 4, (at.ofWeights + large) / 4);
  const putRows = (address: number, rows: Float32Array): void => {
    for (let row = 0; row * terms < rows.length; row++)
      memory.set(rows.subarray(row * terms, (row + 1) * terms), address / 4 + row * padded);
  };
  const takeRows = (address: number, rows: number): tf.Tensor => {
    const taken = new Float32Array(rows * terms);
    for (let row = 0, from = address / 4; row < rows; row++, from += padded)
      taken.set(memory.subarray(from, from + terms), row * terms);
    return tf.tensor2d(taken, [rows, terms]);
  };
  memory.set(values[0], at.proteins / 4);
  putRows(at.terms, values[1]);
  putRows(at.weights, values[2]);
  const common = [at.proteins, count, units, at.terms, at.weights, 4 * padded, at.scores];
  if (!upstream) {
    kernels().pairScores(...common);
    return [takeRows(at.scores, count)];
  }
  putRows(at.scores, upstream);
  kernels().pairGradients(...common, at.ofProteins, at.ofTerms, at.ofWeights);
  const ofProteins = tf.tensor2d(memory.slice(at.ofProteins / 4, (at.ofProteins + small) / 4), [count, units]);
  return [ofProteins, takeRows(at.ofTerms, units), takeRows(at.ofWeights, units)];
}
