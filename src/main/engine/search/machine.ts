import binary from './kernels/index.ts?assemblyscript';

interface Kernels {
  memory: WebAssembly.Memory;
  heapStart(): number;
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

const PAGE_BYTES = 65_536;
let instance: Kernels | undefined;

/** This thread's instance of the SIMD kernels. */
export function kernels(): Kernels {
  instance ??= new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(binary, 'base64')))
    .exports as unknown as Kernels;
  return instance;
}

/**
 * Lays out regions of the given byte sizes in the kernels' memory and returns their addresses. Each
 * call reuses the same memory, and may detach earlier views of it.
 */
export function layOut<Name extends string>(
  sizes: Record<Name, number>,
): Record<Name, number> & { buffer: ArrayBuffer } {
  const { memory, heapStart } = kernels();
  const addresses = {} as Record<Name, number>;
  let end = heapStart();
  for (const name in sizes) {
    addresses[name] = Math.ceil(end / 64) * 64;
    // Vector loads may run a little past a region's end.
    end = addresses[name] + sizes[name] + 16;
  }
  const missing = end - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return Object.assign(addresses, { buffer: memory.buffer });
}
