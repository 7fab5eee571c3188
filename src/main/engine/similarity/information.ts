// Measures built on information content: how rarely a term and its descendants are used.
import { AncestorWalker, Ancestry, ASPECTS, type Graph } from '../ontology/graph.ts';
import type { TermMeasure } from './measure.ts';

/** In nats, from counts of direct annotations. Infinite for a term with none at or below it. */
export function informationContent(graph: Graph, proteins: Iterable<number[]>): Float64Array {
  const direct = new Float64Array(graph.aspects.length);
  for (const terms of proteins) for (const term of terms) direct[term]++;
  const atOrBelow = new Float64Array(direct.length);
  const totals = ASPECTS.map(() => 0);
  const walker = new AncestorWalker(graph);
  direct.forEach((count, term) => {
    if (count === 0) return;
    totals[graph.aspects[term]] += count;
    for (const ancestor of walker.visit([term])) atOrBelow[ancestor] += count;
  });
  return atOrBelow.map((count, term) =>
    count > 0 ? Math.log(totals[graph.aspects[term]] / count) : Number.POSITIVE_INFINITY,
  );
}

/** The largest finite information among two terms' shared ancestors. */
export function resnik(graph: Graph, information: Float64Array): TermMeasure {
  const finite = information.map((value) => (Number.isFinite(value) ? value : 0));
  return overSharedAncestors(graph, finite, 'largest');
}

/** Song et al.'s aggregate information content: the weighted share of two terms' ancestors that they have in common. */
export function aic(graph: Graph, information: Float64Array): TermMeasure {
  const weights = information.map((value) => 1 / (1 + Math.exp(-1 / value)));
  return overSharedAncestors(graph, weights, 'share');
}

function overSharedAncestors(graph: Graph, weights: Float64Array, result: 'largest' | 'share'): TermMeasure {
  const { aspects } = graph;
  const ancestry = new Ancestry(graph);
  const markedFor = new Int32Array(aspects.length).fill(-1);
  const wantsShare = result === 'share';
  return (term, others, out) => {
    const own = ancestry.of(term);
    let ownSum = 0;
    for (let at = 0; at < own.length; at++) {
      markedFor[own[at]] = term;
      ownSum += weights[own[at]];
    }
    for (let i = 0; i < others.length; i++) {
      out[i] = 0;
      if (aspects[others[i]] !== aspects[term]) continue;
      const theirs = ancestry.of(others[i]);
      let largest = 0;
      let shared = 0;
      let theirSum = 0;
      for (let at = 0; at < theirs.length; at++) {
        const weight = weights[theirs[at]];
        theirSum += weight;
        if (markedFor[theirs[at]] !== term) continue;
        shared += weight;
        if (weight > largest) largest = weight;
      }
      out[i] = wantsShare ? (2 * shared) / (ownSum + theirSum) : largest;
    }
  };
}

/** The information in a term that this share of proteins has. An unseen term counts as one in a million. */
export function surprise(share: number): number {
  return -Math.log(Math.max(share, 1e-6));
}
