import { findSorted, type Lists } from '../base/arrays.ts';
import { logit } from '../base/logistic.ts';
import { aboveMarked } from '../ontology/graph.ts';
import type { ProteinScores } from '../reconcile/protein-scores.ts';
import { likelyTerms } from './policy.ts';

/**
 * Besides what would be exported, a protein's most specific terms at a doubtful and at a safe score are
 * suggested: 0.25 and 0.8 at a threshold of 0.5.
 */
const otherLevels = (threshold: number): number[] => [threshold / 2, threshold + 0.6 * (1 - threshold)];
/** Those, and terms without a homolog, must have this many times the odds of their mere frequency. */
const MIN_ODDS_RATIO = 4;
/** A term that most proteins have says nothing about this one. */
const MAX_FREQUENCY = 0.5;

/** It has a place in the queue. */
export const SHOWN = 1;
/** It is one of `likelyTerms`, from which the protein's rows follow without its scores being read. */
export const LIKELY = 2;

/** The terms of one protein that are worth a decision, or that its rows come from. The arrays are parallel. */
export interface Suggestions {
  terms: Int32Array;
  predicted: Float32Array;
  reconciled: Float32Array;
  /** Of the closest homolog that carries the term, or 0. */
  identity: Float32Array;
  /** Of `SHOWN` and `LIKELY`. */
  roles: Uint8Array;
}

export interface Thresholds {
  threshold: number;
  /** What a prediction must reach to count as likely: the threshold of the default method, which keeps its scale. */
  predictedThreshold: number;
}

export interface SuggestionRules extends Thresholds {
  /** By term. */
  restrictions: Uint8Array;
  vague: Uint8Array;
  frequencies: Float32Array;
}

/** Whether reconciliation changed a likely term into one that is not exported, or the reverse. */
export function crossesThreshold(
  predicted: number,
  reconciled: number,
  { threshold, predictedThreshold }: Thresholds,
): boolean {
  return predicted >= predictedThreshold !== reconciled >= threshold;
}

/** `parents` are positions in `scores.terms`. The `claimed` terms come from outside evidence, and are always suggested. */
export function suggest(
  scores: ProteinScores,
  parents: Lists,
  { threshold, predictedThreshold, restrictions, vague, frequencies }: SuggestionRules,
  claimed: number[] = [],
): Suggestions {
  const { terms, predicted, reconciled, support, identity, bySource } = scores;
  const chosen = new Uint8Array(terms.length);
  const addMostSpecific = (isWanted: (i: number) => boolean, isShown: (i: number) => boolean = () => true): void => {
    const wanted = new Uint8Array(terms.length);
    for (let i = 0; i < terms.length; i++)
      if (!restrictions[terms[i]] && !vague[terms[i]] && isWanted(i)) wanted[i] = 1;
    const above = aboveMarked(parents, wanted);
    for (let i = 0; i < terms.length; i++) if (wanted[i] && !above[i] && isShown(i)) chosen[i] = 1;
  };
  const liftedIn =
    (logOddsAt: (i: number) => number) =>
    (i: number): boolean =>
      frequencies[terms[i]] < MAX_FREQUENCY && logOddsAt(i) - logit(frequencies[terms[i]]) >= Math.log(MIN_ODDS_RATIO);
  addMostSpecific((i) => support[i] !== 0 && reconciled[i] >= threshold);
  for (const level of otherLevels(threshold))
    addMostSpecific(
      (i) => support[i] !== 0 && reconciled[i] >= level,
      liftedIn((i) => logit(predicted[i])),
    );
  addMostSpecific(
    (i) => reconciled[i] >= threshold,
    liftedIn((i) => bySource.network?.[i]),
  );
  // What would have been exported but for reconciliation.
  addMostSpecific(
    (i) => support[i] !== 0 && predicted[i] >= predictedThreshold,
    (i) => reconciled[i] < threshold,
  );
  const likely = likelyTerms(scores, parents)(threshold);
  const suggested = Int32Array.from(new Set([...terms.filter((_, i) => chosen[i]), ...likely, ...claimed])).sort();
  const positions = suggested.map((term) => findSorted(terms, term));
  return {
    terms: suggested,
    predicted: Float32Array.from(positions, (i) => predicted[i] ?? 0),
    reconciled: Float32Array.from(positions, (i) => reconciled[i] ?? 0),
    identity: Float32Array.from(positions, (i) => identity[i] ?? 0),
    roles: Uint8Array.from(
      positions,
      (i, row) =>
        (chosen[i] || claimed.includes(suggested[row]) ? SHOWN : 0) | (likely.includes(suggested[row]) ? LIKELY : 0),
    ),
  };
}
