import { DEFAULT_METHOD, type MethodMeasures, type MethodName } from '../../contract/methods.ts';
import { DEFAULT_THRESHOLD } from '../../contract/review.ts';
import { sum } from '../base/arrays.ts';

/** Scores of a protein's terms and, if it was left out of training, whether each term is known to be right. */
export interface MethodTrial {
  isRight?: Uint8Array;
  scores: Partial<Record<MethodName, Float32Array>>;
}

/** Gives each method the threshold at which it passes as many terms as the default method does at `standard`. */
export function measureMethods(
  trials: MethodTrial[],
  methods: MethodName[],
  standard = DEFAULT_THRESHOLD,
): MethodMeasures {
  const isRight = Buffer.concat(trials.flatMap((trial) => trial.isRight ?? []));
  const scoresOf = (method: MethodName): Float32Array =>
    Float32Array.from(trials.values().flatMap((trial) => trial.scores[method]?.values() ?? []));
  const passed = scoresOf(DEFAULT_METHOD).filter((score) => score >= standard).length;
  return Object.fromEntries(
    methods.map((method) => {
      if (passed === 0) return [method, { threshold: standard }];
      const scores = scoresOf(method);
      const threshold =
        method === DEFAULT_METHOD ? standard : Math.max(1e-30, scores.toSorted()[scores.length - passed]);
      const chosen = isRight.filter((_, i) => scores[i] >= threshold);
      return [method, { threshold, precision: chosen.length > 0 ? sum(chosen) / chosen.length : undefined }];
    }),
  );
}
