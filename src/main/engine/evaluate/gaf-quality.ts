// How much a set of annotations says, and how much of that is right, in bits of information accretion.

import type { CallMeasures, GafMeasures } from '../../contract/evaluation.ts';
import type { Aspect } from '../../contract/review.ts';
import { pick, range, sum } from '../base/arrays.ts';
import {
  AncestorWalker,
  Ancestry,
  ASPECTS,
  CELLULAR_COMPONENT,
  type Graph,
  MOLECULAR_FUNCTION,
} from '../ontology/graph.ts';

/** Each list is of direct terms. */
export interface AnnotatedCalls {
  called: ArrayLike<number>;
  /** What is on record by any evidence, and what by experiments. */
  curated: ArrayLike<number>;
  experimental: ArrayLike<number>;
}

/** Terms are propagated, and bits are pooled over the proteins that have truth in the aspect. */
export function measureCalls(
  graph: Graph,
  accretion: ArrayLike<number>,
  proteins: Iterable<AnnotatedCalls>,
): Record<Aspect, CallMeasures> {
  const walker = new AncestorWalker(graph);
  const calledBy = new Int32Array(graph.aspects.length);
  const [curated, experimental] = range(2).map(() => ASPECTS.map(() => ({ right: 0, said: 0, known: 0 })));
  let number = 0;
  for (const protein of proteins) {
    number++;
    const said = ASPECTS.map(() => 0);
    for (const term of walker.visit(protein.called)) {
      calledBy[term] = number;
      said[graph.aspects[term]] += accretion[term];
    }
    for (const [truth, totals] of [
      [protein.curated, curated],
      [protein.experimental, experimental],
    ] as const) {
      const known = ASPECTS.map(() => 0);
      for (const term of walker.visit(truth)) {
        known[graph.aspects[term]] += accretion[term];
        if (calledBy[term] === number) totals[graph.aspects[term]].right += accretion[term];
      }
      for (const [aspect, total] of totals.entries()) {
        total.known += known[aspect];
        if (known[aspect] > 0) total.said += said[aspect];
      }
    }
  }
  const measures = ASPECTS.map((name, aspect): [Aspect, CallMeasures] => {
    const { right, said, known } = curated[aspect];
    const experimentalRecall = experimental[aspect].right / (experimental[aspect].known || 1);
    return [
      name,
      {
        precision: right / (said || 1),
        recall: right / (known || 1),
        f: (2 * right) / (said + known || 1),
        experimentalRecall,
      },
    ];
  });
  return Object.fromEntries(measures) as Record<Aspect, CallMeasures>;
}

/** A function or process that holds less than this, with its ancestors, is one that a tenth of all proteins have. */
export const SPECIFIC_BITS = 3.5;

/** `proteins` are the terms of each protein's rows. */
export function measureSpecificity(
  graph: Graph,
  accretion: ArrayLike<number>,
  proteins: number[][],
): Pick<GafMeasures, 'vague' | 'specificFunction'> {
  const ancestry = new Ancestry(graph);
  const isSpecific = (term: number): boolean => sum(pick(accretion, ancestry.of(term), Float64Array)) >= SPECIFIC_BITS;
  const rows = proteins.flat().filter((term) => graph.aspects[term] !== CELLULAR_COMPONENT);
  const isSpecificFunction = (term: number): boolean => graph.aspects[term] === MOLECULAR_FUNCTION && isSpecific(term);
  return {
    vague: rows.filter((term) => !isSpecific(term)).length / (rows.length || 1),
    specificFunction: proteins.filter((terms) => terms.some(isSpecificFunction)).length,
  };
}
