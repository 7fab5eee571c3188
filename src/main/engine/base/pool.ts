import type { MessagePort } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import { shareAddresses } from './address-space.ts';

/** A set of functions that a worker exports. Each takes and returns structured-clonable data. */
export type Jobs = Record<string, (input: never, port?: MessagePort) => unknown>;

export interface Pool<J extends Jobs> {
  readonly size: number;
  /** `openPort` gives each attempt a line back to this thread. */
  run<Name extends keyof J & string>(
    name: Name,
    input: Parameters<J[Name]>[0],
    openPort?: () => MessagePort,
  ): Promise<Awaited<ReturnType<J[Name]>>>;
  /** A busy worker finishes its job first. */
  replaceWorkers(): Promise<void>;
  close(): Promise<void>;
}

export interface PoolOptions {
  workerFile: string;
  size: number;
  signal: AbortSignal;
  /** Runs jobs in child processes with these extra variables, in place of threads. */
  processEnv?: Record<string, string>;
  /** Told when a worker has died, and its job is given to a new one. */
  onRestart?(): void;
}

const DEATH = /exited unexpectedly|memory limit|Channel closed|EPIPE/;

export function startPool<J extends Jobs>({ workerFile, size, signal, processEnv, onRestart }: PoolOptions): Pool<J> {
  if (!processEnv) shareAddresses(size);
  const pool = new Tinypool({
    filename: workerFile,
    minThreads: processEnv ? 1 : size,
    maxThreads: size,
    idleTimeout: 600_000,
    execArgv: [],
    ...(processEnv && {
      runtime: 'child_process',
      serialization: 'advanced',
      env: { ...(process.env as Record<string, string>), ...processEnv },
    }),
  });
  // A worker's death also rejects its job, which is where it is handled.
  pool.on('error', () => {});
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    signal.removeEventListener('abort', close);
    closing ??= stayingAlive(pool.destroy());
    return closing;
  };
  signal.addEventListener('abort', close);
  return {
    size,
    close,
    replaceWorkers: () => stayingAlive(pool.recycleWorkers()),
    async run(name, input, openPort) {
      for (let deaths = 0; ; deaths++) {
        signal.throwIfAborted();
        if (closing) throw new Error('The workers have been stopped.');
        try {
          const port = openPort?.();
          // Tinypool infers this type from the wrong overload of `postMessage`.
          const transferList = (port && [port]) as never;
          return await stayingAlive(pool.run({ name, input, port }, { transferList }));
        } catch (thrown) {
          signal.throwIfAborted();
          // What a child process throws arrives as a plain object.
          const error = thrown instanceof Error ? thrown : Object.assign(new Error(), thrown);
          if (!DEATH.test(`${error}`) || !onRestart) throw error;
          if (deaths > 0)
            throw new Error(
              'A worker stopped twice on the same job. The computer may be short of memory; try fewer --threads.',
            );
          onRestart();
        }
      }
    },
  };
}

/** The pool does not keep this process alive while a worker starts or exits. */
async function stayingAlive<Result>(work: Promise<Result>): Promise<Result> {
  using _timer = setInterval(() => {}, 60_000);
  return await work;
}

/** A job whose module, and with it TensorFlow.js, is loaded only by the workers that run it. */
export function lazily<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  return (async (job: unknown) => ((await load())[name] as (input: unknown) => unknown)(job)) as Module[Name];
}
