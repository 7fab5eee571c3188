interface Exports {
  memory: WebAssembly.Memory;
  heapStart(): number;
}

type Layout<Name extends string> = Record<Name, number> & { buffer: ArrayBuffer };

export interface KernelModule<Kernels> {
  /** This thread's instance, started on first use. */
  kernels(): Kernels;
  /**
   * Lays out regions of the given byte sizes in the kernels' memory and returns their addresses. Each
   * call reuses the same memory, and may detach earlier views of it.
   */
  layOut<Name extends string>(sizes: Record<Name, number>): Layout<Name>;
}

export const PAGE_BYTES = 65_536;

export function kernelModule<Kernels>(base64: string): KernelModule<Kernels> {
  let instance: (Kernels & Exports) | undefined;
  const kernels = (): Kernels & Exports => {
    instance ??= new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(base64, 'base64')))
      .exports as unknown as Kernels & Exports;
    return instance;
  };
  function layOut<Name extends string>(sizes: Record<Name, number>): Layout<Name> {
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
  return { kernels, layOut };
}
