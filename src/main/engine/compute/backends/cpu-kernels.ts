import { type KernelModule, kernelModule } from '../../base/wasm.ts';
import binary from '../kernels/index.ts?assemblyscript';

type Kernels = Record<
  'adamStep' | 'findWindows' | 'tabulateResponses' | 'pairScores' | 'pairGradients',
  (...addressesAndSizes: number[]) => void
>;

/** Each has its own memory, so what one user of the kernels keeps there is safe from the others. */
export function newKernelModule(): KernelModule<Kernels> {
  return kernelModule<Kernels>(binary);
}
