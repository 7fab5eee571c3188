// What the Bayesian methods and cascaded regression learn about one term from out-of-fold classifier scores.
import { fitStandardised, type LinearModel, logit } from '../../base/logistic.ts';

/** For each classifier: two asymmetric Laplace densities, then its weight and mean in the cascade. */
const PER_CLASSIFIER = 8;

export const IGNORED = 2;

export function termModelSize(classifiers: number): number {
  return PER_CLASSIFIER * classifiers + 1;
}

export interface TermExamples {
  /** For each classifier, a score for each protein; NaN where it has none. */
  scores: ArrayLike<number>[];
  /** 0, 1 or `IGNORED`. */
  labels: Uint8Array;
  /** The proteins that carry all the term's parents. */
  withParents: number[];
  /** The term's prior, given its parents. */
  theta: number;
}

export function fitTermModel({ scores, labels, withParents, theta }: TermExamples): Float32Array {
  const model = new Float32Array(termModelSize(scores.length));
  const members = withParents.filter((protein) => labels[protein] !== IGNORED);
  const positives = members.filter((protein) => labels[protein] === 1).length;
  const cascade: LinearModel | undefined =
    positives > 0 && positives < members.length ? fitStandardised(scores, labels, members) : undefined;
  scores.forEach((own, classifier) => {
    model.set(
      [...fitLikelihoods(own, labels), cascade?.weights[classifier] ?? 0, cascade?.means[classifier] ?? 0],
      classifier * PER_CLASSIFIER,
    );
  });
  model[model.length - 1] = cascade?.intercept ?? logit(theta);
  return model;
}

/** The on and the off density. Rates of zero mean that the classifier has nothing to say. */
function fitLikelihoods(scores: ArrayLike<number>, labels: Uint8Array): number[] {
  const byLabel = [new Float64Array(labels.length), new Float64Array(labels.length)];
  const counts = [0, 0];
  let [total, squares] = [0, 0];
  for (let protein = 0; protein < labels.length; protein++) {
    const score = scores[protein];
    if (labels[protein] === IGNORED || Number.isNaN(score)) continue;
    byLabel[labels[protein]][counts[labels[protein]]++] = score;
    total += score;
    squares += score * score;
  }
  const count = counts[0] + counts[1];
  const variance = squares / count - (total / count) ** 2;
  if (counts.includes(0) || !(variance > 1e-12 * (squares / count))) return [0, 0, 0, 0, 0, 0];
  return [1, 0].flatMap((label) =>
    fitAsymmetricLaplace(byLabel[label].subarray(0, counts[label]).sort(), Math.sqrt(variance)),
  );
}

/** Maximum likelihood on ascending values (Bennett 2003). `guard` keeps the rates finite. */
export function fitAsymmetricLaplace(
  values: Float64Array,
  guard: number,
): [mode: number, leftRate: number, rightRate: number] {
  const count = values.length;
  let [left, right] = [guard, guard];
  for (let i = 0; i < count; i++) right += values[i] - values[0];
  let best = { mode: values[0], left, right, loss: Math.sqrt(left) + Math.sqrt(right) };
  for (let i = 1; i < count; i++) {
    const step = values[i] - values[i - 1];
    if (step === 0) continue;
    left += step * i;
    right = Math.max(guard, right - step * (count - i));
    const loss = Math.sqrt(left) + Math.sqrt(right);
    if (loss < best.loss - 1e-12) best = { mode: values[i], left, right, loss };
  }
  const shared = Math.sqrt(best.left * best.right);
  return [best.mode, count / (best.left + shared), count / (best.right + shared)];
}

function logDensity(model: Float32Array, at: number, score: number): number {
  const mode = model[at];
  const left = model[at + 1];
  const right = model[at + 2];
  return Math.log((left * right) / (left + right)) - (score < mode ? left * (mode - score) : right * (score - mode));
}

/** The model lies in `models` from `start`. A missing score adds nothing. */
export function likelihoodRatio(models: Float32Array, start: number, scores: ArrayLike<number>): number {
  let ratio = 0;
  for (let classifier = 0, at = start; classifier < scores.length; classifier++, at += PER_CLASSIFIER) {
    const score = scores[classifier];
    if (models[at + 1] > 0 && !Number.isNaN(score))
      ratio += logDensity(models, at, score) - logDensity(models, at + 3, score);
  }
  return ratio;
}

/** The term's log-odds, given its parents. A missing score counts as average. */
export function cascadeLogOdds(models: Float32Array, start: number, scores: ArrayLike<number>): number {
  let odds = models[start + PER_CLASSIFIER * scores.length];
  for (let classifier = 0, at = start + 6; classifier < scores.length; classifier++, at += PER_CLASSIFIER) {
    if (!Number.isNaN(scores[classifier])) odds += models[at] * (scores[classifier] - models[at + 1]);
  }
  return odds;
}
