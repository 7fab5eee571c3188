// AssemblyScript, compiled by scripts/assemblyscript-plugin.ts. The caller owns all memory above `heapStart`.
export { buildProfile, fillBand } from './band';
export { filterBucket } from './filter';
export { maskRepeats } from './repeats';

export function heapStart(): usize {
  return __heap_base;
}
