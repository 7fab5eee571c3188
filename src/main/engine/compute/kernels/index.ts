// AssemblyScript: what the CPU back ends do in one pass, where TensorFlow.js would take many.
export { adamStep } from './adam';
export { findWindows, tabulateResponses } from './convolution';
export { pairGradients, pairScores } from './pairs';

export function heapStart(): usize {
  return __heap_base;
}
