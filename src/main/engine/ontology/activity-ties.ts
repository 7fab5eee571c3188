// Which activities belong to which process or complex: by GO's own links, and by the annotated proteins that have both.

import { type Lists, listAt } from '../base/arrays.ts';
import type { ActivityLinks } from './activity-links.ts';
import { AncestorWalker, BIOLOGICAL_PROCESS, isRoot, MOLECULAR_FUNCTION } from './graph.ts';
import type { Ontology } from './ontology.ts';

const BINDING = 'GO:0005488';
const COMPLEX = 'GO:0032991';
/** So many carriers of an activity, spread over all that it has, settle a share well enough. */
const SAMPLE = 40;
const MIN_CARRIERS = 3;
const MIN_SHARE = 0.75;
const NO_LINKS = { activities: new Int32Array(), processes: new Int32Array() };

/** `share` is that of the activity's carriers that are in the target, and 0 where they are too few to tell. */
export type ActivityTie = [activity: number, target: number, share: number, isInGo: boolean];

/** Marks the terms that activities can be tied to. */
export function processesAndComplexes(ontology: Ontology): Uint8Array {
  const { graph } = ontology;
  return ontology
    .kindsOf([COMPLEX])
    .map((isComplex, term) =>
      Number(isComplex || (graph.aspects[term] === BIOLOGICAL_PROCESS && !isRoot(graph, term))),
    );
}

/**
 * `proteins` lists each annotated protein's direct terms. An activity is tied to the most specific processes and
 * complexes that three quarters of its carriers are in. Binding is left out, since it is no step of anything.
 */
export function findActivityTies(
  ontology: Ontology,
  proteins: Lists,
  { activities, processes }: ActivityLinks = NO_LINKS,
): ActivityTie[] {
  const { graph } = ontology;
  const { aspects, parents } = graph;
  const [isBinding, isTarget] = [ontology.kindsOf([BINDING]), processesAndComplexes(ontology)];
  const isActivity = aspects.map((aspect, term) => Number(aspect === MOLECULAR_FUNCTION && !isBinding[term]));
  const carriers = sampleCarriers(proteins, isActivity);
  const linksOf = Map.groupBy(activities.keys(), (link) => activities[link]);
  const walker = new AncestorWalker(graph);
  const counts = new Int32Array(aspects.length);
  const ties: ActivityTie[] = [];
  for (const activity of new Set([...carriers.keys(), ...linksOf.keys()].filter((term) => isActivity[term]))) {
    const own = carriers.get(activity) ?? [];
    const seen: number[] = [];
    let inProcess = 0;
    for (const protein of own) {
      const direct: number[] = [];
      for (let at = proteins.starts[protein]; at < proteins.starts[protein + 1]; at++)
        if (isTarget[proteins.items[at]]) direct.push(proteins.items[at]);
      if (direct.some((term) => aspects[term] === BIOLOGICAL_PROCESS)) inProcess++;
      const above = walker.visit(direct);
      for (let i = 0; i < above.length; i++) if (counts[above[i]]++ === 0) seen.push(above[i]);
    }
    // A protein without a process has one that is unknown, whereas one without a complex is mostly in none.
    const amongOf = (term: number): number => (aspects[term] === BIOLOGICAL_PROCESS ? inProcess : own.length);
    const shareOf = (term: number): number =>
      counts[term] < MIN_CARRIERS ? 0 : Math.round((100 * counts[term]) / amongOf(term)) / 100;
    const common = seen.filter((term) => isTarget[term] && shareOf(term) >= MIN_SHARE);
    const above = new Set(walker.visit(common.flatMap((term) => [...listAt(parents, term)])));
    const linked = (linksOf.get(activity) ?? []).map((link) => processes[link]);
    const specific = common.filter((term) => !above.has(term));
    // A few well-studied proteins that are in dozens of processes tie their activity to none.
    for (const target of new Set([...linked, ...specific.filter((term) => counts[term] >= specific.length)]))
      ties.push([activity, target, shareOf(target), linked.includes(target)]);
    for (const term of seen) counts[term] = 0;
  }
  return ties.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

function sampleCarriers({ starts, items }: Lists, isWanted: Uint8Array): Map<number, number[]> {
  const totals = new Int32Array(isWanted.length);
  for (let at = 0; at < items.length; at++) totals[items[at]]++;
  const passed = new Int32Array(isWanted.length);
  const carriers = new Map<number, number[]>();
  for (let protein = 0; protein + 1 < starts.length; protein++) {
    for (let at = starts[protein]; at < starts[protein + 1]; at++) {
      const term = items[at];
      if (!isWanted[term] || passed[term]++ % Math.ceil(totals[term] / SAMPLE) !== 0) continue;
      if (!carriers.get(term)?.push(protein)) carriers.set(term, [protein]);
    }
  }
  return carriers;
}
