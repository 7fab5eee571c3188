import type { Lists } from '../base/arrays.ts';

const RELATIVE_TOLERANCE = 1e-13;

/**
 * Exact isotonic regression on a group of terms, over the edges within it. Each term's excess over the
 * group's mean flows towards deficits, without limit from child to parent. The terms that leftover excess
 * can reach lie above the mean at the optimum and the others do not, so the two parts are solved apart.
 */
export class BlockSolver {
  private readonly parents: Lists;
  private readonly scores: ArrayLike<number>;
  private readonly fitted: Float64Array;
  private readonly childOf: Int32Array;
  /** The edges down from each term, as a linked list. */
  private readonly firstDown: Int32Array;
  private readonly nextDown: Int32Array;
  private readonly flow: Float64Array;
  private readonly excess: Float64Array;
  /** Equals the current part's number for those of its terms that a search may still enter. */
  private readonly openIn: Int32Array;
  private readonly reachedIn: Int32Array;
  private readonly reachedBy: Int32Array;
  private readonly queue: Int32Array;
  private part = 0;
  private search = 0;

  constructor(parents: Lists, scores: ArrayLike<number>, fitted: Float64Array) {
    const size = scores.length;
    this.parents = parents;
    this.scores = scores;
    this.fitted = fitted;
    this.childOf = new Int32Array(parents.items.length);
    this.firstDown = new Int32Array(size).fill(-1);
    this.nextDown = new Int32Array(parents.items.length);
    this.flow = new Float64Array(parents.items.length);
    this.excess = new Float64Array(size);
    this.openIn = new Int32Array(size);
    this.reachedIn = new Int32Array(size);
    this.reachedBy = new Int32Array(size);
    this.queue = new Int32Array(size);
    for (let term = 0; term < size; term++) {
      for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
        this.childOf[edge] = term;
        this.nextDown[edge] = this.firstDown[parents.items[edge]];
        this.firstDown[parents.items[edge]] = edge;
      }
    }
  }

  solve(group: number[]): void {
    const { scores, excess, openIn, parents } = this;
    const pending = [group];
    for (let terms = pending.pop(); terms; terms = pending.pop()) {
      const part = ++this.part;
      let total = 0;
      let largest = 0;
      for (const term of terms) {
        total += scores[term];
        largest = Math.max(largest, scores[term]);
      }
      const mean = total / terms.length;
      const tolerance = RELATIVE_TOLERANCE * largest;
      for (const term of terms) {
        excess[term] = scores[term] - mean;
        openIn[term] = part;
        for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) this.flow[edge] = 0;
      }
      for (const term of terms) {
        while (openIn[term] === part && excess[term] > tolerance) this.augment(term, tolerance);
      }
      const lower = terms.filter((term) => openIn[term] === part);
      if (lower.length > 0 && lower.length < terms.length) {
        const upper = terms.filter((term) => openIn[term] !== part);
        pending.push(lower, upper);
      } else {
        for (const term of terms) this.fitted[term] = mean;
      }
    }
  }

  /** Sends excess to the nearest deficit. If there is none, closes all that was reached: it is upper. */
  private augment(source: number, tolerance: number): void {
    const { parents, queue, reachedIn, reachedBy, openIn, part } = this;
    const search = ++this.search;
    let count = 0;
    const reach = (term: number, edge: number): void => {
      if (openIn[term] !== part || reachedIn[term] === search) return;
      reachedIn[term] = search;
      reachedBy[term] = edge;
      queue[count++] = term;
    };
    reach(source, -1);
    for (let next = 0; next < count; next++) {
      const term = queue[next];
      if (this.excess[term] < -tolerance) {
        this.push(source, term);
        return;
      }
      for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) reach(parents.items[edge], edge);
      for (let edge = this.firstDown[term]; edge >= 0; edge = this.nextDown[edge]) {
        if (this.flow[edge] > tolerance) reach(this.childOf[edge], edge);
      }
    }
    for (let i = 0; i < count; i++) openIn[queue[i]] = 0;
  }

  private push(source: number, sink: number): void {
    const { childOf, flow, reachedBy, excess } = this;
    const before = (term: number): number => {
      const edge = reachedBy[term];
      return childOf[edge] === term ? this.parents.items[edge] : childOf[edge];
    };
    let amount = Math.min(excess[source], -excess[sink]);
    for (let term = sink; term !== source; term = before(term)) {
      if (childOf[reachedBy[term]] === term) amount = Math.min(amount, flow[reachedBy[term]]);
    }
    for (let term = sink; term !== source; term = before(term)) {
      flow[reachedBy[term]] += childOf[reachedBy[term]] === term ? -amount : amount;
    }
    excess[source] -= amount;
    excess[sink] += amount;
  }
}
