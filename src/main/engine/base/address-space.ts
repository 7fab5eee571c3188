// Under `ulimit -v`, addresses that are only reserved count too, so they are shared out among the threads.

import { setFlagsFromString } from 'node:v8';
import { ADDRESS_LIMIT } from '../../../../bin/address-limit.js';
import { UserError } from './errors.ts';
import { PAGE_BYTES } from './wasm.ts';

const GB = 2 ** 30;
const MAIN_THREAD_BYTES = 3 * GB;
const WORKER_BYTES = 2 * GB;
/** One for our own kernels, and one for TensorFlow.js. */
const MEMORIES_PER_THREAD = 2;
const WASM_SHARE = 1 / 4;

export const FITTING_THREADS = ADDRESS_LIMIT
  ? Math.max(1, Math.floor((ADDRESS_LIMIT - MAIN_THREAD_BYTES) / WORKER_BYTES))
  : Number.POSITIVE_INFINITY;

export const LIMIT_NOTE = ADDRESS_LIMIT && `"ulimit -v" allows ${Math.round(ADDRESS_LIMIT / GB)} GB of addresses`;

/** A WebAssembly memory reserves all that it may grow to, so the first few would leave nothing for the rest. */
export function shareAddresses(threads: number): void {
  if (!ADDRESS_LIMIT) return;
  if (threads > FITTING_THREADS)
    throw new UserError('bad-input', `${LIMIT_NOTE}. Raise that, or give --threads ${FITTING_THREADS}.`);
  const bytes = Math.min(4 * GB, (ADDRESS_LIMIT * WASM_SHARE) / (threads * MEMORIES_PER_THREAD));
  setFlagsFromString(`--wasm-max-mem-pages=${Math.floor(bytes / PAGE_BYTES)}`);
}
