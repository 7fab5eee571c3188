const MAX_STEPS = 100;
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

/** Minimises weighted log loss plus, for each weight, half its penalty times its squared distance from `prior`. */
export function fitLogistic(examples: Examples, prior: number[], penalties: number[]): number[] {
  let weights = prior;
  let here = measure(examples, weights, prior, penalties);
  for (let step = 0; step < MAX_STEPS; step++) {
    const direction = solveSymmetric(here.hessian, here.gradient);
    if (Math.max(...direction.map(Math.abs)) < 1e-6) break;
    const start = weights;
    const startLoss = here.loss;
    for (let length = 1; length > 1e-6; length /= 2) {
      weights = start.map((weight, i) => weight - length * direction[i]);
      here = measure(examples, weights, prior, penalties);
      if (here.loss <= startLoss * (1 + 1e-12)) break;
    }
  }
  return weights;
}

/** Log-odds of `intercept` plus each weight times its score's distance from its mean. */
export interface LinearModel {
  weights: number[];
  means: number[];
  intercept: number;
}

/**
 * Fits on standardised scores, with a unit ridge penalty on all but the intercept. A missing score counts
 * as average. `members` must hold both labels.
 */
export function fitStandardised(scores: ArrayLike<number>[], labels: Uint8Array, members: number[]): LinearModel {
  const width = scores.length + 3;
  const rows = new Float32Array(members.length * width).fill(1);
  const moments = scores.map((own, column) => {
    let [count, total, squares] = [0, 0, 0];
    for (const member of members) {
      if (Number.isNaN(own[member])) continue;
      count++;
      total += own[member];
    }
    const mean = total / (count || 1);
    for (const member of members) squares += (own[member] - mean) ** 2 || 0;
    const scale = squares > 1e-12 ? Math.sqrt(count / squares) : 0;
    for (let row = 0; row < members.length; row++) rows[row * width + column] = (own[members[row]] - mean) * scale || 0;
    return { mean, scale };
  });
  let positives = 0;
  for (let row = 0; row < members.length; row++) {
    rows[row * width + width - 2] = labels[members[row]];
    positives += labels[members[row]];
  }
  const start = [...scores.map(() => 0), logit(positives / members.length)];
  const fitted = fitLogistic([rows], start, [...scores.map(() => 1), 1e-12]);
  return {
    weights: moments.map(({ scale }, i) => fitted[i] * scale),
    means: moments.map(({ mean }) => mean),
    intercept: fitted[scores.length],
  };
}

interface Curvature {
  loss: number;
  gradient: number[];
  /** The lower triangle only. */
  hessian: Float64Array;
}

function measure(examples: Examples, weights: number[], prior: number[], penalties: number[]): Curvature {
  const size = weights.length;
  const gradient = weights.map((weight, i) => penalties[i] * (weight - prior[i]));
  const hessian = new Float64Array(size * size);
  let loss = gradient.reduce((total, slope, i) => total + (slope * (weights[i] - prior[i])) / 2, 0);
  for (let i = 0; i < size; i++) hessian[i * size + i] = penalties[i];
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
