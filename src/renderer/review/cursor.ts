import type { Filter } from '../../main/contract/inputs.ts';
import type { QueueMode } from '../../main/contract/review.ts';

/** Where the curator is in the review. It outlives the screen, so that they come back to the same spot. */
export interface Cursor {
  mode: QueueMode;
  filter: Filter;
  /** Identifies a snapshot of the filter's matches, so that deciding does not move the rows. */
  stamp: number;
  /** The position in the queue. */
  row: number;
  /** The position among that row's suggestions; -1 is the last. */
  item: number;
  /** Another of the protein's terms, chosen in place of the suggestion itself. */
  picked?: number;
  /** The place that the curator left to look at this one. */
  origin?: Cursor;
}

let lastStamp = Date.now();

export function firstCursor(mode: QueueMode, filter: Filter): Cursor {
  return { mode, filter, stamp: ++lastStamp, row: 0, item: 0 };
}
