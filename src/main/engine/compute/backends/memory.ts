// What happens when a device runs out of memory: the job is given again, with its batches halved.
import { UserError } from '../../base/errors.ts';
import type { Jobs, Pool } from '../../base/pool.ts';

const MAX_HALVINGS = 5;
/** How WASM, TensorFlow and Dawn report it. */
const OUT_OF_MEMORY = /out of memory|OOM when|OUT_OF_\w*MEMORY|OUTOFMEMORY|(?:larger than|exceeds) the max[\w ]* size/i;

let halvingsHere = 0;

/** A worker calls this at the start of each job. */
export function setHalvings(count = 0): void {
  halvingsHere = count;
}

/** The usual batch size, halved once for each time that the device has run out of memory. */
export function batchOf(usual: number): number {
  return Math.max(1, usual >> halvingsHere);
}

/** Retries a job that ran out of memory, with halved batches. Replacing the workers frees all that it held. */
export function halvingWhenShort<J extends Jobs>(pool: Pool<J>, onHalved: () => void): Pool<J> {
  let halvings = 0;
  return {
    ...pool,
    async run<Name extends keyof J & string>(
      name: Name,
      input: Parameters<J[Name]>[0],
    ): Promise<Awaited<ReturnType<J[Name]>>> {
      for (;;) {
        const [tried, job] = [halvings, input as { backend: object }];
        try {
          return await pool.run(name, { ...job, backend: { ...job.backend, halvings } } as typeof input);
        } catch (error) {
          if (!OUT_OF_MEMORY.test(`${error}`)) throw error;
          if (tried === MAX_HALVINGS)
            throw new UserError(
              'backend',
              'The device has too little memory for this model, even in small batches. Choose a smaller preset or another back end.',
            );
          if (tried === halvings) onHalved();
          halvings = Math.max(halvings, tried + 1);
          await pool.replaceWorkers();
        }
      }
    },
  };
}
