// Which activities belong to which process or complex: by GO's own links, and by the annotated proteins that have both.

import { SUPPORT } from '../../contract/evidence.ts';
import { type Lists, listAt } from '../base/arrays.ts';
import type { ActivityLinks } from './activity-links.ts';
import { AncestorWalker, BIOLOGICAL_PROCESS, type Graph, isRoot, MOLECULAR_FUNCTION } from './graph.ts';
import type { Ontology } from './ontology.ts';

const BINDING = 'GO:0005488';
const COMPLEX = 'GO:0032991';
export const METABOLISM = 'GO:0008152';
/** So many carriers of an activity, spread over all that it has, settle a share well enough. */
const SAMPLE = 30;
const MIN_CARRIERS = 3;
const MIN_SHARE = 0.75;
/** Of the carriers with an experiment on metabolism, the share that must bear a tie out. Laplace's rule spares a few. */
const MIN_CONFIRMED = 0.2;
const NO_LINKS = { activities: new Int32Array(), processes: new Int32Array() };

/** `share` is that of the activity's carriers that are in the target, and 0 where they are too few to tell. */
export type ActivityTie = [activity: number, target: number, share: number, isInGo: boolean];

export interface AnnotatedProteins {
  /** Each one's direct terms. */
  terms: Lists;
  /** In parallel with those. Without them, no tie is checked against experiments. */
  supports?: Uint8Array;
  links?: ActivityLinks;
}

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
 * An activity is tied to the most specific processes and complexes that three quarters of its carriers are in, unless
 * experiments put them elsewhere: one keyword can give a whole family a pathway that it only supplies.
 * Binding is left out, since it is no step of anything.
 */
export function findActivityTies(
  ontology: Ontology,
  { terms, supports, links: { activities, processes } = NO_LINKS }: AnnotatedProteins,
): ActivityTie[] {
  const { graph } = ontology;
  const { aspects, parents } = graph;
  const [isBinding, isMetabolic] = [ontology.kindsOf([BINDING]), ontology.kindsOf([METABOLISM])];
  const isTarget = processesAndComplexes(ontology);
  const isActivity = aspects.map((aspect, term) => Number(aspect === MOLECULAR_FUNCTION && !isBinding[term]));
  const carriers = carriersByTerm(terms, isActivity);
  const linksOf = Map.groupBy(activities.keys(), (link) => activities[link]);
  const isFinding = (record: number): boolean =>
    supports?.[record] === SUPPORT.experiment && isMetabolic[terms.items[record]] > 0;
  const isStudied = markProteins(terms, isFinding);
  const all = new TermCounter(graph, terms, (record) => isTarget[terms.items[record]] > 0);
  const studied = new TermCounter(graph, terms, isFinding);
  /** By term, the last activity for which a child of it was common. */
  const passedOver = new Int32Array(aspects.length).fill(-1);
  const ties: ActivityTie[] = [];
  for (let activity = 0; activity < aspects.length; activity++) {
    if (carriers.starts[activity + 1] - carriers.starts[activity] < MIN_CARRIERS && !linksOf.has(activity)) continue;
    const own = listAt(carriers, activity);
    const seen = all.count(own);
    // A protein without a process has one that is unknown, whereas one without a complex is mostly in none.
    const inProcess = all.of(seen.find((term) => aspects[term] === BIOLOGICAL_PROCESS) ?? activity);
    const shareOf = (term: number): number =>
      all.of(term) < MIN_CARRIERS ? 0 : all.of(term) / (aspects[term] === BIOLOGICAL_PROCESS ? inProcess : all.sampled);
    const specific: number[] = [];
    for (let i = seen.length - 1; i >= 0; i--) {
      const term = seen[i];
      if (passedOver[term] !== activity) {
        if (!isTarget[term] || shareOf(term) < MIN_SHARE) continue;
        specific.push(term);
      }
      for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++)
        passedOver[parents.items[edge]] = activity;
    }
    // A few well-studied proteins that are in dozens of processes tie their activity to none.
    const common = specific.filter((term) => all.of(term) >= specific.length);
    if (common.some((term) => isMetabolic[term])) studied.count(own.filter((protein) => isStudied[protein]));
    const tied = common.filter(
      (term) => !isMetabolic[term] || (studied.of(term) + 1) / (studied.sampled + 2) >= MIN_CONFIRMED,
    );
    const linked = (linksOf.get(activity) ?? []).map((link) => processes[link]);
    for (const target of new Set([...linked, ...tied]))
      ties.push([activity, target, Math.round(100 * shareOf(target)) / 100, linked.includes(target)]);
  }
  return ties.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** Counts how many of a sample of proteins are at or below each term. Each has one bit, so one walk serves them all. */
class TermCounter {
  sampled = 0;
  private readonly bits: Int32Array;
  private readonly walker: AncestorWalker;
  private readonly parents: Lists;
  private readonly terms: Lists;
  private readonly isCounted: (record: number) => boolean;
  private seen: Int32Array = new Int32Array();

  constructor(graph: Graph, terms: Lists, isCounted: (record: number) => boolean) {
    this.bits = new Int32Array(graph.aspects.length);
    this.walker = new AncestorWalker(graph);
    this.parents = graph.parents;
    this.terms = terms;
    this.isCounted = isCounted;
  }

  /** Returns the terms that have a count, parents first. */
  count(proteins: Int32Array): Int32Array {
    const { bits, terms, parents } = this;
    for (let i = 0; i < this.seen.length; i++) bits[this.seen[i]] = 0;
    this.sampled = Math.min(SAMPLE, proteins.length);
    const direct: number[] = [];
    for (let bit = 0; bit < this.sampled; bit++) {
      const protein = proteins[Math.floor((bit * proteins.length) / this.sampled)];
      for (let record = terms.starts[protein]; record < terms.starts[protein + 1]; record++) {
        if (!this.isCounted(record)) continue;
        if (bits[terms.items[record]] === 0) direct.push(terms.items[record]);
        bits[terms.items[record]] |= 1 << bit;
      }
    }
    const seen = this.walker.visit(direct).sort();
    for (let i = seen.length - 1; i >= 0; i--)
      for (let edge = parents.starts[seen[i]]; edge < parents.starts[seen[i] + 1]; edge++)
        bits[parents.items[edge]] |= bits[seen[i]];
    this.seen = seen;
    return seen;
  }

  of(term: number): number {
    let count = 0;
    for (let bits = this.bits[term]; bits !== 0; bits &= bits - 1) count++;
    return count;
  }
}

function carriersByTerm(terms: Lists, isWanted: Uint8Array): Lists {
  const starts = new Int32Array(isWanted.length + 1);
  for (let at = 0; at < terms.items.length; at++) starts[terms.items[at] + 1] += isWanted[terms.items[at]];
  for (let term = 0; term < isWanted.length; term++) starts[term + 1] += starts[term];
  const [items, next] = [new Int32Array(starts[isWanted.length]), starts.slice()];
  for (let protein = 0; protein + 1 < terms.starts.length; protein++)
    for (let at = terms.starts[protein]; at < terms.starts[protein + 1]; at++)
      if (isWanted[terms.items[at]]) items[next[terms.items[at]]++] = protein;
  return { starts, items };
}

/** Marks the proteins with such a record. */
function markProteins({ starts }: Lists, isWanted: (record: number) => boolean): Uint8Array {
  const marks = new Uint8Array(starts.length - 1);
  for (let protein = 0; protein < marks.length; protein++)
    for (let record = starts[protein]; record < starts[protein + 1]; record++) if (isWanted(record)) marks[protein] = 1;
  return marks;
}
