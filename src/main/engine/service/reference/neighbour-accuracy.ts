// What a language model's neighbours are worth on left-out species, and so from which score a row may rest on them.

import type { CallMeasures } from '../../../contract/evaluation.ts';
import type { Aspect } from '../../../contract/review.ts';
import { type AnnotatedCalls, measureCalls, measureSpecificity } from '../../evaluate/gaf-quality.ts';
import { ASPECTS, type Graph } from '../../ontology/graph.ts';

const TRIED_SCORES = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const WANTED_PRECISION = 0.8;
/** The precision of fewer proteins' rows is mostly chance. */
const MIN_CHECKED = 20;

/** The rows of the proteins with no homolog, from one predicted score up. */
interface Trial {
  score: number;
  specificFunction: number;
  /** `checked` proteins have both a row and a record in the aspect. */
  aspects: Record<Aspect, CallMeasures & { checked: number }>;
}

export interface NeighbourAccuracy {
  proteins: number;
  trials: Trial[];
}

export function measureNeighbours(
  graph: Graph,
  accretion: ArrayLike<number>,
  callsFrom: (score: number) => AnnotatedCalls[],
): Trial[] {
  return TRIED_SCORES.map((score) => {
    const calls = callsFrom(score);
    const measures = measureCalls(graph, accretion, calls);
    const aspects = ASPECTS.map((name, aspect) => {
      const reaches = (terms: ArrayLike<number>): boolean =>
        Array.from(terms).some((term) => graph.aspects[term] === aspect);
      const checked = calls.filter(({ called, curated }) => reaches(called) && reaches(curated)).length;
      return [name, { ...measures[name], checked }];
    });
    const rows = calls.map(({ called }) => Array.from(called));
    const { specificFunction } = measureSpecificity(graph, accretion, rows);
    return { score, specificFunction, aspects: Object.fromEntries(aspects) };
  });
}

/** By aspect, the lowest score that was shown to be precise enough. Where none was, no score will do. */
export function leastCitedScores(accuracy?: NeighbourAccuracy): Float32Array {
  return Float32Array.from(ASPECTS, (name) => {
    const precise = accuracy?.trials.find(
      ({ aspects }) => aspects[name].checked >= MIN_CHECKED && aspects[name].precision >= WANTED_PRECISION,
    );
    return precise?.score ?? Number.POSITIVE_INFINITY;
  });
}
