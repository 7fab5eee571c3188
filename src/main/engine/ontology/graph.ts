import { ASPECT_NAMES } from '../../contract/review.ts';
import { type Lists, listAt, range } from '../base/arrays.ts';

export const ASPECTS = ASPECT_NAMES;
export const MOLECULAR_FUNCTION = 0;
export const BIOLOGICAL_PROCESS = 1;
export const CELLULAR_COMPONENT = 2;

/**
 * GO over `is_a` and `part_of`. Terms are numbered so that every parent comes before its children,
 * which makes any ascending list of terms a parents-first order.
 */
export interface Graph {
  parents: Lists;
  /** For each term, its index in `ASPECTS`. */
  aspects: Uint8Array;
}

export function isRoot({ parents }: Graph, term: number): boolean {
  return parents.starts[term] === parents.starts[term + 1];
}

/** Finds ancestor sets without allocating a set for each call. */
export class AncestorWalker {
  private readonly parents: Lists;
  private readonly seenIn: Int32Array;
  private readonly found: Int32Array;
  private walk = 0;

  constructor({ parents, aspects }: Graph) {
    this.parents = parents;
    this.seenIn = new Int32Array(aspects.length);
    this.found = new Int32Array(aspects.length);
  }

  /** The terms and all their ancestors, in no order. The next call overwrites the result. */
  visit(terms: ArrayLike<number>): Int32Array {
    const { seenIn, found } = this;
    const { starts, items } = this.parents;
    const walk = ++this.walk;
    let count = 0;
    for (let i = 0; i < terms.length; i++) {
      if (seenIn[terms[i]] === walk) continue;
      seenIn[terms[i]] = walk;
      found[count++] = terms[i];
    }
    for (let next = 0; next < count; next++) {
      const term = found[next];
      for (let edge = starts[term]; edge < starts[term + 1]; edge++) {
        if (seenIn[items[edge]] === walk) continue;
        seenIn[items[edge]] = walk;
        found[count++] = items[edge];
      }
    }
    return found.subarray(0, count);
  }

  /** The terms and all their ancestors, ascending. */
  closure(terms: ArrayLike<number>): Int32Array {
    return this.visit(terms).slice().sort();
  }
}

/** Working memory of `localParents`. Stale entries are never read, because its term lists are closed. */
let positionOf = new Int32Array(0);

/** The parent lists of an ascending, ancestor-closed term list, as positions in that list. */
export function localParents({ parents }: Graph, terms: Int32Array): Lists {
  if (positionOf.length < parents.starts.length) positionOf = new Int32Array(parents.starts.length);
  const starts = new Int32Array(terms.length + 1);
  for (let i = 0; i < terms.length; i++) {
    positionOf[terms[i]] = i;
    starts[i + 1] = starts[i] + parents.starts[terms[i] + 1] - parents.starts[terms[i]];
  }
  const items = new Int32Array(starts[terms.length]);
  for (let i = 0; i < terms.length; i++) {
    const shift = parents.starts[terms[i]] - starts[i];
    for (let edge = starts[i]; edge < starts[i + 1]; edge++) items[edge] = positionOf[parents.items[edge + shift]];
  }
  return { starts, items };
}

/** For each term: itself, its parents and its children. */
export function neighbourhoods(parents: Lists): number[][] {
  const lists = range(parents.starts.length - 1).map((term) => [term, ...listAt(parents, term)]);
  for (const term of lists.keys()) for (const parent of listAt(parents, term)) lists[parent].push(term);
  return lists;
}

/** Extends a 0/1 marking to every descendant, in place. */
export function markDescendants(parents: Lists, marks: Uint8Array): Uint8Array {
  for (let term = 0; term < marks.length; term++) {
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      if (marks[parents.items[edge]]) marks[term] = 1;
    }
  }
  return marks;
}

/** Marks every term that has a marked descendant other than itself. */
export function aboveMarked(parents: Lists, marks: Uint8Array): Uint8Array {
  const above = new Uint8Array(marks.length);
  for (let term = marks.length - 1; term >= 0; term--) {
    if (!marks[term] && !above[term]) continue;
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) above[parents.items[edge]] = 1;
  }
  return above;
}

/** Answers "is one term above another?" from ancestor sets that are kept once found. */
export class Ancestry {
  readonly walker: AncestorWalker;
  private readonly sets: (Int32Array | undefined)[];

  constructor(graph: Graph) {
    this.walker = new AncestorWalker(graph);
    this.sets = new Array(graph.aspects.length);
  }

  /** Ascending, and including the term. */
  of(term: number): Int32Array {
    this.sets[term] ??= this.walker.closure([term]);
    return this.sets[term];
  }

  isAtOrAbove(upper: number, lower: number): boolean {
    return upper === lower || (upper < lower && this.of(lower).includes(upper));
  }
}
