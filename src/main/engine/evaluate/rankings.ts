import { type Mode, RECALLS } from '../../contract/evaluation.ts';
import { sum } from '../base/arrays.ts';
import { ASPECTS } from '../ontology/graph.ts';
import type { Entries, GroundTruth } from './entries.ts';

/** The rankings of one mode over a set of terms: one for each term, for each protein, or just one. */
export interface Rankings {
  mode: Mode;
  /** For each ranking, its known pairs, and all its pairs. */
  positives: Float64Array;
  pairs: Float64Array;
}

export function planRankings(truth: GroundTruth, wantedTerms: Uint8Array, mode: Mode): Rankings {
  const { aspects } = truth.graph;
  const proteinsIn = ASPECTS.map(
    (_, aspect) => truth.aspects.filter((_, protein) => truth.isAnnotatedIn(protein, aspect)).length,
  );
  const termsIn = ASPECTS.map(() => 0);
  for (let term = 0; term < aspects.length; term++) termsIn[aspects[term]] += wantedTerms[term];
  const positives = new Float64Array(mode === 'term' ? aspects.length : truth.terms.length);
  for (const [protein, own] of truth.terms.entries())
    for (const term of own) positives[mode === 'term' ? term : protein] += wantedTerms[term];
  const pairs = positives.map((_, key) =>
    mode === 'term' ? proteinsIn[aspects[key]] : sum(termsIn.filter((_, aspect) => truth.isAnnotatedIn(key, aspect))),
  );
  return mode === 'joint'
    ? { mode, positives: Float64Array.of(sum(positives)), pairs: Float64Array.of(sum(pairs)) }
    : { mode, positives, pairs };
}

export function reachesRecall(right: number, positives: number, level: number): boolean {
  return right >= RECALLS[level] * positives - 1e-9;
}

/** Rankings without a positive are left out. */
export interface RankingResults {
  /** For each recall, each ranking's precision at the highest threshold that reaches it. */
  precisions: number[][];
  /** Of the rankings that also have a negative. */
  aucs: number[];
}

/** `entries` come best first. Tied scores are admitted together. */
export function sweepRankings({ mode, positives, pairs }: Rankings, entries: Entries): RankingResults {
  const { score, isRight } = entries;
  const keys = mode === 'joint' ? new Int32Array(score.length) : entries[mode];
  const [right, wrong, tiedRight, tiedWrong, outranked, tiedAt, level] = Array.from(
    { length: 7 },
    () => new Float64Array(positives.length),
  );
  const precisions = RECALLS.map(() => new Float64Array(positives.length));
  const admit = (key: number): void => {
    outranked[key] += tiedRight[key] * (pairs[key] - positives[key] - wrong[key] - tiedWrong[key] / 2);
    right[key] += tiedRight[key];
    wrong[key] += tiedWrong[key];
    tiedRight[key] = tiedWrong[key] = 0;
    while (level[key] < RECALLS.length && right[key] > 0 && reachesRecall(right[key], positives[key], level[key])) {
      precisions[level[key]++][key] = right[key] / (right[key] + wrong[key]);
    }
  };
  for (let i = 0; i < score.length; i++) {
    const key = keys[i];
    if (tiedAt[key] !== score[i]) admit(key);
    tiedAt[key] = score[i];
    tiedRight[key] += isRight[i];
    tiedWrong[key] += 1 - isRight[i];
  }
  const ranked = [...positives.keys()].filter((key) => positives[key] > 0);
  for (const key of ranked) {
    admit(key);
    tiedRight[key] = positives[key] - right[key];
    tiedWrong[key] = pairs[key] - positives[key] - wrong[key];
    admit(key);
  }
  return {
    precisions: precisions.map((own) => ranked.map((key) => own[key])),
    aucs: ranked
      .filter((key) => pairs[key] > positives[key])
      .map((key) => outranked[key] / positives[key] / (pairs[key] - positives[key])),
  };
}
