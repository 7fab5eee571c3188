import { kernelModule } from '../base/wasm.ts';
import { IGNORED } from '../predict/calibration/term-model.ts';
import binary from './kernels/index.ts?assemblyscript';
import type { Square } from './matrices.ts';

interface Kernels {
  solve(
    matrix: number,
    stride: number,
    count: number,
    diagonal: number,
    limits: number,
    coefficients: number,
    work: number,
    maxSteps: number,
  ): number;
  addOutputs(
    columns: number,
    stride: number,
    count: number,
    coefficients: number,
    outputs: number,
    width: number,
  ): void;
}

const { kernels, layOut } = kernelModule<Kernels>(binary);
const STEPS_PER_POINT = 200;

export interface SvmJob {
  kernel: Square;
  /** Rows of the kernel. */
  training: Int32Array;
  scored: Int32Array;
  /** For each term, 0, 1 or `IGNORED` for each training point. */
  labels: Uint8Array[];
}

/**
 * Trains one SVM for each term, and returns its outputs on `scored`; undefined if a class is empty. The
 * kernel is scaled to a mean diagonal of 1, and each class's C is n / (2 x its size).
 *
 * All the terms share one compact copy of the kernel, so a step reads two contiguous rows.
 */
export function trainSvms({
  kernel: { size, values },
  training,
  scored,
  labels,
}: SvmJob): (Float32Array | undefined)[] {
  const [count, width] = [training.length, scored.length].map((length) => Math.ceil(length / 4) * 4);
  const columns = count + width;
  const at = layOut({
    matrix: count * columns * 4,
    diagonal: count * 4,
    limits: count * 4,
    coefficients: count * 8,
    work: count * 12,
    outputs: width * 4,
  });
  const matrix = new Float32Array(at.buffer, at.matrix, count * columns).fill(0);
  const diagonal = new Float32Array(at.buffer, at.diagonal, count).fill(0);
  const limits = new Float32Array(at.buffer, at.limits, count).fill(0);
  const outputs = new Float32Array(at.buffer, at.outputs, width);
  let trace = 0;
  for (let i = 0; i < size; i++) trace += values[i * size + i];
  const scale = size / (trace || 1);
  training.forEach((point, row) => {
    const source = values.subarray(point * size, (point + 1) * size);
    for (let j = 0; j < training.length; j++) matrix[row * columns + j] = source[training[j]] * scale;
    for (let j = 0; j < scored.length; j++) matrix[row * columns + count + j] = source[scored[j]] * scale;
    diagonal[row] = matrix[row * columns + row];
  });
  return labels.map((own) => {
    const sizes = [0, 0, 0];
    for (let i = 0; i < own.length; i++) sizes[own[i]]++;
    const [negatives, positives] = sizes;
    if (negatives === 0 || positives === 0) return undefined;
    const half = (negatives + positives) / 2;
    for (let i = 0; i < own.length; i++)
      limits[i] = own[i] === IGNORED ? 0 : own[i] === 1 ? half / positives : -half / negatives;
    outputs.fill(
      kernels().solve(
        at.matrix,
        columns * 4,
        count,
        at.diagonal,
        at.limits,
        at.coefficients,
        at.work,
        STEPS_PER_POINT * Math.max(count, 500),
      ),
    );
    kernels().addOutputs(at.matrix + count * 4, columns * 4, count, at.coefficients, at.outputs, width);
    return outputs.slice(0, scored.length);
  });
}
