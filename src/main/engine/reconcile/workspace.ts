/**
 * Working arrays that every isotonic regression on this thread reuses, because allocating them would
 * cost as much as solving. Their contents mean nothing between calls.
 */
export class Workspace {
  private static current = new Workspace(0);

  // By term.
  readonly leader: Int32Array;
  readonly nextMember: Int32Array;
  readonly counts: Int32Array;
  readonly isDoubtful: Uint8Array;
  readonly firstBelow: Int32Array;
  readonly firstDown: Int32Array;
  readonly excess: Float64Array;
  readonly openIn: Int32Array;
  readonly reachedIn: Int32Array;
  readonly reachedBy: Int32Array;
  readonly queue: Int32Array;
  readonly members: Int32Array;
  // By edge.
  readonly childOf: Int32Array;
  readonly nextBelow: Int32Array;
  readonly nextDown: Int32Array;
  readonly flow: Float64Array;

  private constructor(size: number) {
    const integers = (): Int32Array => new Int32Array(size);
    this.leader = integers();
    this.nextMember = integers();
    this.counts = integers();
    this.isDoubtful = new Uint8Array(size);
    this.firstBelow = integers();
    this.firstDown = integers();
    this.excess = new Float64Array(size);
    this.openIn = integers();
    this.reachedIn = integers();
    this.reachedBy = integers();
    this.queue = integers();
    this.members = integers();
    this.childOf = integers();
    this.nextBelow = integers();
    this.nextDown = integers();
    this.flow = new Float64Array(size);
  }

  /** One with room for this many terms or edges. */
  static holding(size: number): Workspace {
    if (Workspace.current.leader.length < size) Workspace.current = new Workspace(2 * size);
    return Workspace.current;
  }
}
