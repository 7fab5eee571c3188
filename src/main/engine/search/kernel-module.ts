import { kernelModule } from '../base/wasm.ts';
import binary from './kernels/index.ts?assemblyscript';

interface Kernels {
  maskRepeats(letters: number, length: number, ratios: number, work: number, threshold: number): void;
  filterBucket(
    queries: number,
    queryPositions: number,
    queryCount: number,
    targets: number,
    targetPositions: number,
    targetCount: number,
    rows: number,
    minScore: number,
    pairs: number,
    pairsLimit: number,
  ): number;
  buildProfile(target: number, length: number, matrix: number, profile: number): void;
  fillBand(
    query: number,
    rows: number,
    profile: number,
    stride: number,
    width: number,
    cells: number,
    gaps: number,
    scoreBytes: number,
  ): number;
}

export const { kernels, layOut } = kernelModule<Kernels>(binary);
