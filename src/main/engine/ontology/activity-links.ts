// go.obo makes some activities part of a process. These links cross aspects, so they are no part of the graph.

import type { Annotation } from './annotation-set.ts';
import { Ancestry, BIOLOGICAL_PROCESS, type Graph, MOLECULAR_FUNCTION } from './graph.ts';
import { PART_OF, type ReadOntology } from './read-ontology.ts';

/** In parallel. */
export interface ActivityLinks {
  activities: Int32Array;
  processes: Int32Array;
}

export function findActivityLinks({ ontology, texts }: Pick<ReadOntology, 'ontology' | 'texts'>): ActivityLinks {
  const { aspects } = ontology.graph;
  const pairs = texts.flatMap(({ links }, activity) =>
    links.flatMap(({ relation, target }) => {
      const process =
        aspects[activity] === MOLECULAR_FUNCTION && PART_OF.includes(relation) ? ontology.find(target) : undefined;
      return process !== undefined && aspects[process] === BIOLOGICAL_PROCESS ? { activity, process } : [];
    }),
  );
  return {
    activities: Int32Array.from(pairs, ({ activity }) => activity),
    processes: Int32Array.from(pairs, ({ process }) => process),
  };
}

/** Returns the function that adds, as electronic records, the processes that a protein's activities imply. */
export function processImplier(
  graph: Graph,
  { activities, processes }: ActivityLinks,
): (records: Annotation[]) => Annotation[] {
  const ancestry = new Ancestry(graph);
  const linksOf = Map.groupBy(activities.keys(), (link) => activities[link]);
  const known = new Map<number, Annotation[]>();
  const impliedBy = (term: number): Annotation[] => {
    const implied =
      known.get(term) ??
      [...ancestry.of(term)]
        .flatMap((above) => linksOf.get(above) ?? [])
        .map((link) => ({ term: processes[link], relation: 'involved_in', evidence: 'IEA', isNegated: false }));
    known.set(term, implied);
    return implied;
  };
  return (records) => {
    const all = [...records];
    const candidates = records.flatMap(({ term, isNegated }) => (isNegated ? [] : impliedBy(term)));
    // The most specific first, so that they make the general ones needless.
    for (const implied of candidates.sort((a, b) => b.term - a.term)) {
      const isSettled = all.some(({ term, isNegated }) =>
        isNegated ? ancestry.isAtOrAbove(term, implied.term) : ancestry.isAtOrAbove(implied.term, term),
      );
      if (!isSettled) all.push(implied);
    }
    return all;
  };
}
