import { EXPORT_THRESHOLD } from '../../contract/review.ts';
import type { Lists } from '../base/arrays.ts';
import { aboveMarked } from '../ontology/graph.ts';
import { logit } from '../predict/logistic.ts';
import type { ProteinScores } from '../reconcile/protein-scores.ts';
import type { Hit } from '../search/hits.ts';

/** Besides what would be exported, a protein's most specific terms at a doubtful and at a safe score are suggested. */
const OTHER_LEVELS = [0.25, 0.8];
/** Those, and terms without a homolog, must have this many times the odds of their mere frequency. */
const MIN_ODDS_RATIO = 4;
/** A term that most proteins have says nothing about this one. */
const MAX_FREQUENCY = 0.5;

/** The terms of one protein that are worth a decision. The arrays are parallel. */
export interface Suggestions {
  terms: Int32Array;
  predicted: Float32Array;
  reconciled: Float32Array;
  /** Of the closest homolog that carries the term, or 0. */
  identity: Float32Array;
}

export function crossesThreshold(predicted: number, reconciled: number): boolean {
  return predicted >= EXPORT_THRESHOLD !== reconciled >= EXPORT_THRESHOLD;
}

/** `bars` and `frequencies` are by term; `parents` are positions in `scores.terms`. */
export function suggest(
  scores: ProteinScores,
  parents: Lists,
  hits: Hit[],
  bars: Uint8Array,
  frequencies: Float32Array,
): Suggestions {
  const { terms, predicted, reconciled, network, support } = scores;
  const chosen = new Uint8Array(terms.length);
  const addMostSpecific = (isWanted: (i: number) => boolean, isShown: (i: number) => boolean = () => true): void => {
    const wanted = new Uint8Array(terms.length);
    for (let i = 0; i < terms.length; i++) if (!bars[terms[i]] && isWanted(i)) wanted[i] = 1;
    const above = aboveMarked(parents, wanted);
    for (let i = 0; i < terms.length; i++) if (wanted[i] && !above[i] && isShown(i)) chosen[i] = 1;
  };
  const liftedIn =
    (column: Float32Array) =>
    (i: number): boolean =>
      frequencies[terms[i]] < MAX_FREQUENCY &&
      logit(column[i]) - logit(frequencies[terms[i]]) >= Math.log(MIN_ODDS_RATIO);
  addMostSpecific((i) => support[i] !== 0 && reconciled[i] >= EXPORT_THRESHOLD);
  for (const level of OTHER_LEVELS)
    addMostSpecific((i) => support[i] !== 0 && reconciled[i] >= level, liftedIn(reconciled));
  addMostSpecific((i) => reconciled[i] >= EXPORT_THRESHOLD, liftedIn(network));
  // What would have been exported but for reconciliation.
  addMostSpecific(
    (i) => support[i] !== 0 && predicted[i] >= EXPORT_THRESHOLD,
    (i) => reconciled[i] < EXPORT_THRESHOLD,
  );
  const positions = [...chosen.keys()].filter((i) => chosen[i]);
  const bestIdentity = (i: number): number =>
    Math.max(0, ...supporting(hits, support[i]).map((hit) => hit.identities / hit.length));
  return {
    terms: Int32Array.from(positions, (i) => terms[i]),
    predicted: Float32Array.from(positions, (i) => predicted[i]),
    reconciled: Float32Array.from(positions, (i) => reconciled[i]),
    identity: Float32Array.from(positions, bestIdentity),
  };
}

/** Picks, from a list in the order of a protein's hits, those named by a support mask. */
export function supporting<T>(byRank: T[], support: number): T[] {
  return byRank.filter((_, rank) => (support >> rank) & 1);
}
