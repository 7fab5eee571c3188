import type { Lists } from '../base/arrays.ts';
import type { Workspace } from './workspace.ts';

const RELATIVE_TOLERANCE = 1e-13;

/**
 * Exact isotonic regression on a group of terms, over the edges within it. Each term's excess over the
 * group's mean flows towards deficits, without limit from child to parent. The terms that leftover excess
 * can reach lie above the mean at the optimum and the others do not, so the two parts are solved apart.
 */
export class BlockSolver {
  private readonly parents: Lists;
  private readonly scores: Float64Array;
  private readonly fitted: Float64Array;
  private readonly work: Workspace;
  /** `openIn` holds this for the terms of the current part that a search may still enter. */
  private part = 0;
  private search = 0;

  constructor(parents: Lists, scores: Float64Array, fitted: Float64Array, work: Workspace) {
    this.parents = parents;
    this.scores = scores;
    this.fitted = fitted;
    this.work = work;
    work.openIn.fill(0, 0, scores.length);
    work.reachedIn.fill(0, 0, scores.length);
  }

  /** Solves the first `count` of the workspace's `members`. */
  solve(count: number): void {
    const { members } = this.work;
    const bounds = [0, count];
    while (bounds.length > 0) {
      const to = bounds.pop() as number;
      const from = bounds.pop() as number;
      let total = 0;
      for (let i = from; i < to; i++) total += this.scores[members[i]];
      const mean = total / (to - from);
      const cut = to - from > 1 ? this.separate(from, to, mean) : to;
      if (cut > from && cut < to) bounds.push(from, cut, cut, to);
      else for (let i = from; i < to; i++) this.fitted[members[i]] = mean;
    }
  }

  /** Moves the members that lie above the mean to the front, and returns where they end. */
  private separate(from: number, to: number, mean: number): number {
    const { members, excess, openIn, flow } = this.work;
    const { starts } = this.parents;
    const part = ++this.part;
    let largest = 0;
    for (let i = from; i < to; i++) {
      const term = members[i];
      largest = Math.max(largest, this.scores[term]);
      excess[term] = this.scores[term] - mean;
      openIn[term] = part;
      for (let edge = starts[term]; edge < starts[term + 1]; edge++) flow[edge] = 0;
    }
    const tolerance = RELATIVE_TOLERANCE * largest;
    for (let i = from; i < to; i++) {
      while (openIn[members[i]] === part && excess[members[i]] > tolerance) this.augment(members[i], tolerance);
    }
    let cut = from;
    for (let i = from; i < to; i++) {
      const term = members[i];
      if (openIn[term] === part) continue;
      members[i] = members[cut];
      members[cut++] = term;
    }
    return cut;
  }

  /** Sends excess to the nearest deficit. If there is none, closes all that was reached: it is upper. */
  private augment(source: number, tolerance: number): void {
    const { queue, reachedIn, reachedBy, openIn, excess, flow, childOf, firstDown, nextDown } = this.work;
    const { starts, items } = this.parents;
    const { part } = this;
    const search = ++this.search;
    let count = 1;
    queue[0] = source;
    reachedIn[source] = search;
    for (let next = 0; next < count; next++) {
      const term = queue[next];
      // First the edges up to its parents, then those down which it has received flow.
      let edge = starts[term];
      let isUp = edge < starts[term + 1];
      if (!isUp) edge = firstDown[term];
      while (edge >= 0) {
        const other = isUp ? items[edge] : childOf[edge];
        if (openIn[other] === part && reachedIn[other] !== search && (isUp || flow[edge] > tolerance)) {
          reachedIn[other] = search;
          reachedBy[other] = edge;
          queue[count++] = other;
          if (excess[other] < -tolerance) {
            this.push(source, other);
            return;
          }
        }
        if (!isUp) edge = nextDown[edge];
        else if (++edge === starts[term + 1]) {
          isUp = false;
          edge = firstDown[term];
        }
      }
    }
    for (let i = 0; i < count; i++) openIn[queue[i]] = 0;
  }

  private push(source: number, sink: number): void {
    const { childOf, flow, reachedBy, excess } = this.work;
    const { items } = this.parents;
    let amount = Math.min(excess[source], -excess[sink]);
    // An edge's two ends sum to the same whichever way it was crossed, which gives the term before.
    for (let term = sink; term !== source; term = items[reachedBy[term]] + childOf[reachedBy[term]] - term) {
      if (childOf[reachedBy[term]] === term) amount = Math.min(amount, flow[reachedBy[term]]);
    }
    for (let term = sink; term !== source; term = items[reachedBy[term]] + childOf[reachedBy[term]] - term) {
      flow[reachedBy[term]] += childOf[reachedBy[term]] === term ? -amount : amount;
    }
    excess[source] -= amount;
    excess[sink] += amount;
  }
}
