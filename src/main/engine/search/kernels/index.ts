// AssemblyScript, compiled by scripts/assemblyscript-plugin.ts. The caller owns all memory above `heapStart`.
export { buildProfile, fillBand } from './band';
export { chainMatches, MAX_SEGMENTS, SEGMENT_BYTES } from './chains';
export { filterBucket, scoreRows } from './filter';
export { maskRepeats } from './repeats';
export { findBuckets, sortPositions, translate } from './seeds';

export function heapStart(): usize {
  return __heap_base;
}
