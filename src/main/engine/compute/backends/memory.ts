// Keeping within a device's memory. When it runs out, the job is given again, with its batches halved.
import { UserError } from '../../base/errors.ts';
import type { Jobs, Pool } from '../../base/pool.ts';

const MAX_HALVINGS = 5;
/** How WASM, TensorFlow and Dawn report it. */
const OUT_OF_MEMORY =
  /out of memory|failed to allocate|OOM when|OUT_OF_\w*MEMORY|OUTOFMEMORY|(?:larger than|exceeds) the max[\w ]* size/i;

let halvingsHere = 0;

/** A worker calls this at the start of each job. */
export function setHalvings(count = 0): void {
  halvingsHere = count;
}

/** The usual batch size, halved once for each time that the device has run out of memory. */
export function batchOf(usual: number): number {
  return Math.ceil(usual / 2 ** halvingsHere);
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

/**
 * A GPU takes one job at a time, in one process, since each would hold its own copy of a large model. A reference's
 * networks are small and mostly wait for the CPU, so they train side by side unless memory has run short.
 */
export function takingTurns<J extends Jobs>(pool: Pool<J>): Pool<J> {
  let last: Promise<unknown> = Promise.resolve();
  return {
    ...pool,
    run(name, input) {
      if (name === 'trainNetwork' && !(input as { backend: { halvings?: number } }).backend.halvings)
        return pool.run(name, input);
      const result = last.then(() => pool.run(name, input));
      last = result.catch(() => {});
      return result;
    },
  };
}
