const MAX_STEPS = 50;
const SMALLEST = 1e-6;

export function sigmoid(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

export function logit(probability: number): number {
  const clamped = Math.min(1 - SMALLEST, Math.max(SMALLEST, probability));
  return Math.log(clamped / (1 - clamped));
}

/** Rows of equal length, end to end. Each holds the features, then the label (0 or 1), then its weight. */
export type Examples = Float32Array[];

/** Minimises weighted log loss plus `penalty`/2 times the squared distance from `prior`, by Newton steps. */
export function fitLogistic(examples: Examples, prior: number[], penalty: number): number[] {
  let weights = prior;
  let here = measure(examples, weights, prior, penalty);
  for (let step = 0; step < MAX_STEPS; step++) {
    const direction = solveSymmetric(here.hessian, here.gradient);
    if (Math.max(...direction.map(Math.abs)) < 1e-4) break;
    const start = weights;
    const startLoss = here.loss;
    for (let length = 1; length > 1e-6; length /= 2) {
      weights = start.map((weight, i) => weight - length * direction[i]);
      here = measure(examples, weights, prior, penalty);
      if (here.loss <= startLoss) break;
    }
  }
  return weights;
}

interface Curvature {
  loss: number;
  gradient: number[];
  /** The lower triangle only. */
  hessian: Float64Array;
}

function measure(examples: Examples, weights: number[], prior: number[], penalty: number): Curvature {
  const size = weights.length;
  const gradient = weights.map((weight, i) => penalty * (weight - prior[i]));
  const hessian = new Float64Array(size * size);
  let loss = gradient.reduce((total, slope) => total + (slope * slope) / (2 * penalty), 0);
  for (let i = 0; i < size; i++) hessian[i * size + i] = penalty;
  for (const rows of examples) {
    for (let row = 0; row < rows.length; row += size + 2) {
      let score = 0;
      for (let i = 0; i < size; i++) score += weights[i] * rows[row + i];
      const label = rows[row + size];
      const weight = rows[row + size + 1];
      const probability = sigmoid(score);
      loss += weight * (Math.max(score, 0) - Math.log(Math.max(probability, 1 - probability)) - label * score);
      const spread = weight * probability * (1 - probability);
      for (let i = 0; i < size; i++) {
        const value = rows[row + i];
        if (value === 0) continue;
        gradient[i] += weight * (probability - label) * value;
        for (let j = 0; j <= i; j++) hessian[i * size + j] += spread * value * rows[row + j];
      }
    }
  }
  return { loss, gradient, hessian };
}

/** Solves a positive definite system, given its lower triangle, by Cholesky's method. */
function solveSymmetric(matrix: Float64Array, right: number[]): number[] {
  const size = right.length;
  const lower = matrix.slice();
  const solution = [...right];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = lower[i * size + j];
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      lower[i * size + j] = i === j ? Math.sqrt(rest) : rest / lower[j * size + j];
    }
    for (let k = 0; k < i; k++) solution[i] -= lower[i * size + k] * solution[k];
    solution[i] /= lower[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) solution[i] -= lower[k * size + i] * solution[k];
    solution[i] /= lower[i * size + i];
  }
  return solution;
}
