// The kernels of Obozinski et al., as dense matrices in shared memory.
import { type Lists, sharedArray } from '../base/arrays.ts';
import { activateBackend } from '../compute/backends/backends.ts';

export interface Square {
  size: number;
  values: Float32Array;
}

export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** Rows `from` up to `to` of `out` are written. */
interface RowJob {
  out: Square;
  from: number;
  to: number;
}

export function emptySquare(size: number): Square {
  return { size, values: sharedArray<Float32Array>(Float32Array, size * size) };
}

/** In place: each column gets mean 0 and variance 1. Missing values and constant columns become 0. */
export function standardise({ rows, columns, values }: Matrix): void {
  const [counts, means, squares] = [0, 1, 2].map(() => new Float64Array(columns));
  const each = (visit: (value: number, column: number, at: number) => void): void => {
    for (let row = 0, at = 0; row < rows; row++)
      for (let column = 0; column < columns; column++, at++) visit(values[at], column, at);
  };
  each((value, column) => {
    if (Number.isNaN(value)) return;
    const distance = value - means[column];
    means[column] += distance / ++counts[column];
    squares[column] += distance * (value - means[column]);
  });
  const scales = squares.map((total, column) => (total > 0 ? Math.sqrt(counts[column] / total) : 0));
  each((value, column, at) => {
    values[at] = (value - means[column]) * scales[column] || 0;
  });
}

/** The inner products of a matrix's rows. */
export async function multiplyRows({
  matrix: { rows, columns, values },
  out,
  from,
  to,
}: RowJob & { matrix: Matrix }): Promise<void> {
  await activateBackend({ name: 'wasm', allowSoftwareGpu: false });
  const { tf } = await import('../compute/backends/tf.ts');
  tf.tidy(() => {
    const all = tf.tensor2d(values, [rows, columns]);
    out.values.set(tf.matMul(tf.slice(all, [from, 0], [to - from, columns]), all, false, true).dataSync(), from * rows);
  });
}

/** The graph's edges, each in both directions, with weights parallel to `items`. */
export interface WeightedGraph extends Lists {
  weights: Float32Array;
}

/** exp(-tau L) for the normalised Laplacian L = I - S, as a series in S whose terms are all positive. */
export function diffuseRows({
  graph: { starts, items, weights },
  tau,
  out,
  from,
  to,
}: RowJob & { graph: WeightedGraph; tau: number }): void {
  const { size } = out;
  const degrees = new Float64Array(size).map((_, node) =>
    weights.subarray(starts[node], starts[node + 1]).reduce((a, b) => a + b, 0),
  );
  const steps = new Float64Array(items.length);
  for (let node = 0; node < size; node++) {
    for (let edge = starts[node]; edge < starts[node + 1]; edge++)
      steps[edge] = weights[edge] / Math.sqrt(degrees[node] * degrees[items[edge]]);
  }
  let [walk, next] = [new Float64Array(size), new Float64Array(size)];
  for (let source = from; source < to; source++) {
    const row = out.values.subarray(source * size, (source + 1) * size);
    walk.fill(0)[source] = 1;
    row[source] = Math.exp(-tau);
    for (let length = 1, share = tau * Math.exp(-tau); length < tau || share > 1e-7; share *= tau / ++length) {
      for (let node = 0; node < size; node++) {
        let total = 0;
        for (let edge = starts[node]; edge < starts[node + 1]; edge++) total += steps[edge] * walk[items[edge]];
        next[node] = total;
        row[node] += share * total;
      }
      [walk, next] = [next, walk];
    }
  }
}

function mapEntries({ size, values }: Square, entry: (value: number, first: number, second: number) => number): Square {
  const out = emptySquare(size);
  const diagonal = new Float64Array(size).map((_, i) => values[i * size + i]);
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++) out.values[i * size + j] = entry(values[i * size + j], diagonal[i], diagonal[j]);
  return out;
}

export function normalised(kernel: Square): Square {
  return mapEntries(kernel, (value, first, second) => value / Math.sqrt(first * second) || 0);
}

/** From a linear kernel of centred data. The width makes the mean squared distance one unit. */
export function gaussian(linear: Square): Square {
  let trace = 0;
  for (let i = 0; i < linear.size; i++) trace += linear.values[i * (linear.size + 1)];
  const meanSquaredDistance = (2 * trace) / linear.size || 1;
  return mapEntries(linear, (value, first, second) => Math.exp((2 * value - first - second) / meanSquaredDistance));
}

/** Adds the part of a kernel on `rows` to two sums: divided by its trace, and weighted by trace over squared norm. */
export function addToCombinations(
  { size, values }: Square,
  rows: Int32Array,
  byTrace: Square,
  byFrobenius: Square,
): void {
  let [trace, squares] = [0, 0];
  for (const row of rows) {
    trace += values[row * size + row];
    for (let j = 0; j < rows.length; j++) squares += values[row * size + rows[j]] ** 2;
  }
  for (let i = 0; i < rows.length && trace > 0; i++) {
    for (let j = 0; j < rows.length; j++) {
      byTrace.values[i * rows.length + j] += values[rows[i] * size + rows[j]] / trace;
      byFrobenius.values[i * rows.length + j] += (values[rows[i] * size + rows[j]] * trace) / squares;
    }
  }
}

/** For each row, the most similar of the `candidates` other than itself, best first. */
export function nearestRows({ size, values }: Square, candidates: number[], count: number): number[][] {
  return Array.from({ length: size }, (_, row) => {
    const similarity = values.subarray(row * size, (row + 1) * size);
    const nearest: number[] = [];
    for (const other of candidates) {
      if (other === row || similarity[other] <= (nearest.length < count ? 0 : similarity[nearest[count - 1]])) continue;
      nearest.splice(nearest.findLastIndex((each) => similarity[each] >= similarity[other]) + 1, 0, other);
      nearest.length = Math.min(nearest.length, count);
    }
    return nearest;
  });
}
