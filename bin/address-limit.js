import { existsSync, readFileSync } from 'node:fs';

const LIMITS = '/proc/self/limits';

/**
 * The bytes of address space that `ulimit -v` allows, as on a cluster.
 * @type {number | undefined}
 */
export const ADDRESS_LIMIT = existsSync(LIMITS)
  ? Number(/^Max address space +(\d+)/m.exec(readFileSync(LIMITS, 'utf8'))?.[1]) || undefined
  : undefined;

/** What Node needs in its environment under such a limit. */
export const ADDRESS_LIMIT_ENV =
  ADDRESS_LIMIT === undefined
    ? undefined
    : {
        // Otherwise each WebAssembly memory reserves 8 GB, to spare itself checking bounds.
        NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --disable-wasm-trap-handler`,
        // glibc would reserve 64 MB for each thread.
        MALLOC_ARENA_MAX: process.env.MALLOC_ARENA_MAX ?? '4',
      };
