import type { Lists } from '../base/arrays.ts';
import { BlockSolver } from './block-solver.ts';

/**
 * The least-squares fit to `scores` in which no term exceeds a parent, computed exactly. Parents must
 * come before their children.
 *
 * Greedy pooling guesses which terms share a value, each group is solved exactly, and groups are
 * merged and solved again until no edge between them is violated.
 */
export function isotonicRegression(parents: Lists, scores: ArrayLike<number>): Float64Array {
  const fitted = new Float64Array(scores);
  const groups = new Groups(scores.length);
  let changed = poolGreedily(parents, scores, groups);
  if (changed.length === 0) return fitted;
  const solver = new BlockSolver(parents, scores, fitted);
  while (changed.length > 0) {
    for (const group of new Set(changed.map((term) => groups.find(term)))) solver.solve(groups.members(group));
    changed = [];
    for (let term = 0; term < fitted.length; term++) {
      for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
        const parent = parents.items[edge];
        if (fitted[term] > fitted[parent] && groups.merge(parent, term)) changed.push(term);
      }
    }
  }
  // Removes violations left by rounding, so that parent >= child holds exactly.
  for (let term = 0; term < fitted.length; term++) {
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      fitted[term] = Math.min(fitted[term], fitted[parents.items[edge]]);
    }
  }
  return fitted;
}

/** Union-find, with each group's members in a ring. */
class Groups {
  private readonly leader: Int32Array;
  private readonly next: Int32Array;

  constructor(size: number) {
    this.leader = new Int32Array(size);
    for (let term = 0; term < size; term++) this.leader[term] = term;
    this.next = this.leader.slice();
  }

  find(term: number): number {
    let at = term;
    while (this.leader[at] !== at) {
      this.leader[at] = this.leader[this.leader[at]];
      at = this.leader[at];
    }
    return at;
  }

  /** The group of `kept` absorbs that of `absorbed`. False if they were one already. */
  merge(kept: number, absorbed: number): boolean {
    const a = this.find(kept);
    const b = this.find(absorbed);
    if (a === b) return false;
    this.leader[b] = a;
    const after = this.next[a];
    this.next[a] = this.next[b];
    this.next[b] = after;
    return true;
  }

  members(group: number): number[] {
    const members = [group];
    for (let term = this.next[group]; term !== group; term = this.next[term]) members.push(term);
    return members;
  }
}

/** GPAV (Burdakov et al. 2006): children first, each term absorbs the highest block below it while that exceeds it. */
function poolGreedily(parents: Lists, scores: ArrayLike<number>, groups: Groups): number[] {
  const size = scores.length;
  const means = new Float64Array(scores);
  const counts = new Int32Array(size).fill(1);
  // Each block has a linked list of the edges that lead down from it.
  const firstEdge = new Int32Array(size).fill(-1);
  const nextEdge = new Int32Array(parents.items.length);
  const childOf = new Int32Array(parents.items.length);
  const pooled: number[] = [];
  for (let term = size - 1; term >= 0; term--) {
    for (;;) {
      let highest = term;
      let last = -1;
      for (let edge = firstEdge[term]; edge >= 0; edge = nextEdge[edge]) {
        const block = groups.find(childOf[edge]);
        if (block !== term) {
          if (means[block] > means[highest]) highest = block;
          last = edge;
        } else if (last < 0) {
          firstEdge[term] = nextEdge[edge];
        } else {
          nextEdge[last] = nextEdge[edge];
        }
      }
      if (highest === term) break;
      groups.merge(term, highest);
      nextEdge[last] = firstEdge[highest];
      means[term] = (means[term] * counts[term] + means[highest] * counts[highest]) / (counts[term] + counts[highest]);
      counts[term] += counts[highest];
    }
    if (counts[term] > 1) pooled.push(term);
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      childOf[edge] = term;
      nextEdge[edge] = firstEdge[parents.items[edge]];
      firstEdge[parents.items[edge]] = edge;
    }
  }
  return pooled;
}
