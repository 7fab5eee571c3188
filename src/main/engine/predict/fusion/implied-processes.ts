import { findSorted, NONE } from '../../base/arrays.ts';
import { Ancestry } from '../../ontology/graph.ts';
import { SCORE_FLOOR } from '../../reconcile/protein-scores.ts';
import type { Donors } from '../source.ts';

/** Returns the function that raises each process, with its ancestors, to the probability of any activity that is part of it. */
export function processRaiser({ graph, links }: Donors): (terms: Int32Array, probabilities: Float32Array) => void {
  const ancestry = new Ancestry(graph);
  const linksOf = Map.groupBy(links.activities.keys(), (link) => links.activities[link]);
  return (terms, probabilities) => {
    for (let i = 0; i < terms.length; i++) {
      if (probabilities[i] < SCORE_FLOOR) continue;
      for (const link of linksOf.get(terms[i]) ?? NONE) {
        for (const process of ancestry.of(links.processes[link])) {
          const at = findSorted(terms, process);
          if (at >= 0 && probabilities[at] < probabilities[i]) probabilities[at] = probabilities[i];
        }
      }
    }
  };
}
