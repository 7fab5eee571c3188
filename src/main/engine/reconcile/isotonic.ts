import type { Lists } from '../base/arrays.ts';
import { BlockSolver } from './block-solver.ts';
import { Workspace } from './workspace.ts';

/**
 * The least-squares fit to `scores` in which no term exceeds a parent, exact up to rounding. Parents must
 * come before their children.
 *
 * Greedy pooling guesses which terms share a value, each doubtful group is solved exactly, and groups are
 * merged and solved again until no edge between them is violated.
 */
export function isotonicRegression(parents: Lists, scores: Float64Array): Float64Array {
  const size = scores.length;
  const work = Workspace.holding(Math.max(size, parents.items.length));
  const { leader, nextMember, isDoubtful, members, childOf } = work;
  const { items } = parents;
  const fitted = scores.slice();
  poolGreedily(parents, fitted, work);
  let pending: number[] = [];
  // A block's leader is its topmost term, so it comes before the others and already has its value.
  for (let term = 0; term < size; term++) {
    fitted[term] = fitted[leader[term]];
    if (isDoubtful[term] && leader[term] === term) pending.push(term);
  }
  const solver = new BlockSolver(parents, scores, fitted, work);
  do {
    for (const group of pending) {
      if (leader[group] !== group || !isDoubtful[group]) continue;
      isDoubtful[group] = 0;
      let count = 0;
      let term = group;
      do {
        members[count++] = term;
        term = nextMember[term];
      } while (term !== group);
      solver.solve(count);
    }
    pending = [];
    for (let edge = 0; edge < items.length; edge++) {
      if (fitted[childOf[edge]] <= fitted[items[edge]]) continue;
      const upper = find(leader, items[edge]);
      const lower = find(leader, childOf[edge]);
      if (upper === lower) continue;
      merge(work, upper, lower);
      isDoubtful[upper] = 1;
      pending.push(upper);
    }
  } while (pending.length > 0);
  return fitted;
}

function find(leader: Int32Array, term: number): number {
  let at = term;
  while (leader[at] !== at) {
    leader[at] = leader[leader[at]];
    at = leader[at];
  }
  return at;
}

/** Joins two groups, each of which keeps its members in a ring. */
function merge({ leader, nextMember }: Workspace, kept: number, absorbed: number): void {
  const after = nextMember[kept];
  leader[absorbed] = kept;
  nextMember[kept] = nextMember[absorbed];
  nextMember[absorbed] = after;
}

/**
 * GPAV (Burdakov et al. 2006): children first, each term absorbs the highest block below it while that
 * exceeds it. Leaves each block's mean at its leader in `means`.
 *
 * A block is optimal as it is if each part was absorbed through its own top and lies above the final mean,
 * for then all excess can flow up. Any other is marked as doubtful.
 */
function poolGreedily({ starts, items }: Lists, means: Float64Array, work: Workspace): void {
  const { leader, nextMember, counts, isDoubtful, firstBelow, nextBelow, firstDown, nextDown, childOf } = work;
  // `firstDown` lists the edges down from a term, and `firstBelow` those down from a whole block.
  firstDown.fill(-1, 0, means.length);
  for (let term = means.length - 1; term >= 0; term--) {
    leader[term] = nextMember[term] = term;
    firstBelow[term] = firstDown[term];
    let mean = means[term];
    let count = 1;
    let lowestPart = Number.POSITIVE_INFINITY;
    let doubt = 0;
    for (;;) {
      let highest = mean;
      let chosen = -1;
      let last = -1;
      for (let edge = firstBelow[term]; edge >= 0; edge = nextBelow[edge]) {
        const block = find(leader, childOf[edge]);
        if (block !== term) {
          if (means[block] > highest) {
            highest = means[block];
            chosen = childOf[edge];
          }
          last = edge;
        } else if (last < 0) {
          firstBelow[term] = nextBelow[edge];
        } else {
          nextBelow[last] = nextBelow[edge];
        }
      }
      if (chosen < 0) break;
      const block = find(leader, chosen);
      doubt |= block === chosen ? isDoubtful[block] : 1;
      lowestPart = Math.min(lowestPart, highest);
      merge(work, term, block);
      nextBelow[last] = firstBelow[block];
      mean = (mean * count + highest * counts[block]) / (count + counts[block]);
      count += counts[block];
    }
    means[term] = mean;
    counts[term] = count;
    isDoubtful[term] = mean > lowestPart ? 1 : doubt;
    for (let edge = starts[term]; edge < starts[term + 1]; edge++) {
      childOf[edge] = term;
      nextBelow[edge] = nextDown[edge] = firstDown[items[edge]];
      firstDown[items[edge]] = edge;
    }
  }
}
