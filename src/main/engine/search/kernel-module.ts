import { kernelModule } from '../base/wasm.ts';
import binary from './kernels/index.ts?assemblyscript';

interface Kernels {
  scoreRows: WebAssembly.Global<'i32'>;
  MAX_SEGMENTS: WebAssembly.Global<'i32'>;
  SEGMENT_BYTES: WebAssembly.Global<'i32'>;
  translate(residues: number, length: number, table: number, to: number): void;
  findBuckets(
    groups: number,
    length: number,
    radix: number,
    bucketOfKey: number,
    buckets: number,
    counts: number,
  ): void;
  sortPositions(buckets: number, length: number, ends: number): void;
  chainMatches(
    codes: number,
    residues: number,
    scores: number,
    owners: number,
    pairs: number,
    count: number,
    firsts: number,
    segments: number,
    chains: number,
  ): number;
  maskRepeats(letters: number, length: number, ratios: number, work: number, threshold: number): void;
  filterBucket(
    queries: number,
    queryPositions: number,
    queryCount: number,
    targets: number,
    targetPositions: number,
    targetCount: number,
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
