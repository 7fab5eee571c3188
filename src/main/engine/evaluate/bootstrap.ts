import { RECALLS } from '../../contract/evaluation.ts';
import { range } from '../base/arrays.ts';
import type { Random } from '../base/random.ts';
import type { Entries } from './entries.ts';
import { type Rankings, reachesRecall } from './rankings.ts';

const BOOTSTRAP_SAMPLES = 315;

/** For each sample, how often each protein is drawn. All methods share them. */
export function drawSamples(proteins: number, random: Random): Uint8Array[] {
  return range(BOOTSTRAP_SAMPLES).map(() => {
    const draws = new Uint8Array(proteins);
    for (let i = 0; i < proteins; i++) draws[Math.floor(random() * proteins)]++;
    return draws;
  });
}

function dot(draws: Uint8Array, values: Float64Array): number {
  let total = 0;
  for (let protein = 0; protein < draws.length; protein++) total += draws[protein] * values[protein];
  return total;
}

/**
 * For each recall, the joint precision of each sample. `entries` come best first. A sample's threshold
 * follows from the few right entries alone, and all thresholds lie close together, so most entries are
 * counted once for all the samples.
 */
export function bootstrapPrecisions(
  byProtein: Rankings,
  { protein, score, isRight }: Entries,
  samples: Uint8Array[],
): number[][] {
  const rightAt = range(score.length).filter((i) => isRight[i]);
  const tieEnd = new Int32Array(score.length);
  for (let i = score.length - 1; i >= 0; i--) tieEnd[i] = score[i] === score[i + 1] ? tieEnd[i + 1] : i + 1;
  // For each sample and recall: the true positives above the threshold, and where the entries above it end.
  const cuts = samples.map((draws) => {
    const positives = dot(draws, byProtein.positives);
    const own: { right: number; end: number }[] = [];
    let right = 0;
    for (let i = 0; i < rightAt.length && own.length < RECALLS.length; i++) {
      const end = tieEnd[rightAt[i]];
      right += draws[protein[rightAt[i]]];
      if (rightAt[i + 1] < end) continue;
      while (own.length < RECALLS.length && right > 0 && reachesRecall(right, positives, own.length))
        own.push({ right, end });
    }
    return { own, admittingAll: positives / (dot(draws, byProtein.pairs) || 1) };
  });
  return RECALLS.map((_, level) => {
    const shared = Math.min(score.length, ...cuts.map(({ own }) => own[level]?.end ?? score.length));
    const before = new Float64Array(byProtein.pairs.length);
    for (let i = 0; i < shared; i++) before[protein[i]]++;
    return cuts.map(({ own, admittingAll }, sample) => {
      if (!own[level]) return admittingAll;
      const { right, end } = own[level];
      const draws = samples[sample];
      let admitted = dot(draws, before);
      for (let i = shared; i < end; i++) admitted += draws[protein[i]];
      return right / admitted;
    });
  });
}
