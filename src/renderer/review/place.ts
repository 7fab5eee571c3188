import type { Filter } from '../../main/contract/inputs.ts';
import type { QueueMode } from '../../main/contract/review.ts';

/** Where the curator is in the review. It outlives the screen, so that they come back to the same spot. */
export interface Place {
  mode: QueueMode;
  filter: Filter;
  /** Names one application of the filter. Its rows stay put until a new stamp is taken. */
  stamp: number;
  /** The position in the queue. */
  row: number;
  /** The position among that row's suggestions; -1 is the last. */
  item: number;
  /** A term chosen in the graph or among the ancestors, in place of the suggestion itself. */
  picked?: number;
}

let lastStamp = Date.now();

export function firstPlace(mode: QueueMode, filter: Filter): Place {
  return { mode, filter, stamp: ++lastStamp, row: 0, item: 0 };
}
