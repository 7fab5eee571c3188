import { sharedArray, toLists } from '../base/arrays.ts';
import { AncestorWalker, type Graph, isRoot } from './graph.ts';

/** For each term, numbers of proteins after propagation. */
export interface TermCounts {
  proteins: number;
  carriers: Float64Array;
  /** For a root, every protein. */
  withAllParents: Float64Array;
  withAnyChild: Float64Array;
}

/** Smoothed probabilities, by term. */
export interface TermPriors {
  /** Of the term, given all its parents. */
  theta: Float64Array;
  /** Of lacking the term, given none of its children. */
  phi: Float64Array;
  /** Of the term. */
  pi: Float64Array;
}

/** `proteins` are lists of direct terms. */
export function countTerms(graph: Graph, proteins: Iterable<ArrayLike<number>>): TermCounts {
  const size = graph.aspects.length;
  const { starts, items } = graph.parents;
  // A term's parents are checked only when its last, and so deepest, is seen.
  const lists = Array.from({ length: size }, (): number[] => []);
  for (let term = 0; term < size; term++)
    if (!isRoot(graph, term)) lists[Math.max(...items.subarray(starts[term], starts[term + 1]))].push(term);
  const children = toLists(lists);
  const counts = {
    proteins: 0,
    carriers: new Float64Array(size),
    withAllParents: new Float64Array(size),
    withAnyChild: new Float64Array(size),
  };
  const walker = new AncestorWalker(graph);
  const carriedBy = new Int32Array(size);
  const hasChildIn = new Int32Array(size);
  for (const direct of proteins) {
    const protein = ++counts.proteins;
    const closure = walker.visit(direct);
    for (const term of closure) carriedBy[term] = protein;
    for (const term of closure) {
      counts.carriers[term]++;
      for (let edge = starts[term]; edge < starts[term + 1]; edge++) {
        if (hasChildIn[items[edge]] !== protein) counts.withAnyChild[items[edge]]++;
        hasChildIn[items[edge]] = protein;
      }
      for (let at = children.starts[term]; at < children.starts[term + 1]; at++) {
        const child = children.items[at];
        let edge = starts[child];
        while (edge < starts[child + 1] && carriedBy[items[edge]] === protein) edge++;
        if (edge === starts[child + 1]) counts.withAllParents[child]++;
      }
    }
  }
  for (let term = 0; term < size; term++) if (isRoot(graph, term)) counts.withAllParents[term] = counts.proteins;
  return counts;
}

export function priorsFrom({ proteins, carriers, withAllParents, withAnyChild }: TermCounts): TermPriors {
  const byTerm = (prior: (count: number, term: number) => number): Float64Array => {
    const priors = sharedArray<Float64Array>(Float64Array, carriers.length);
    priors.set(carriers.map(prior));
    return priors;
  };
  return {
    theta: byTerm((count, term) => (count + 1) / (withAllParents[term] + 2)),
    phi: byTerm((count, term) => (proteins - count + 1) / (proteins - withAnyChild[term] + 2)),
    pi: byTerm((count) => (count + 1) / (proteins + 2)),
  };
}

/** Clark and Radivojac's information accretion: the surprise of a term, given all its parents, in bits. */
export function informationAccretion(graph: Graph, { carriers, withAllParents }: TermCounts): Float64Array {
  return carriers.map((count, term) =>
    count > 0 && !isRoot(graph, term) ? Math.log2(withAllParents[term] / count) : 0,
  );
}

/** For each term, the bits that it holds together with its ancestors. */
export function totalInformation(graph: Graph, counts: TermCounts): Float32Array {
  const accretion = informationAccretion(graph, counts);
  const walker = new AncestorWalker(graph);
  const totals = new Float32Array(accretion.length);
  for (let term = 0; term < totals.length; term++) {
    if (counts.carriers[term] === 0) continue;
    const above = walker.visit([term]);
    let bits = 0;
    for (let i = 0; i < above.length; i++) bits += accretion[above[i]];
    totals[term] = bits;
  }
  return totals;
}
