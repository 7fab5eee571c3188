import { availableParallelism } from 'node:os';
import { pMapIterable } from 'p-map';
import { BACKEND_NAMES, type BackendName, type BackendReport } from '../../contract/compute.ts';
import { FITTING_THREADS } from '../base/address-space.ts';
import { type Jobs, type Pool, type PoolOptions, startPool } from '../base/pool.ts';
import type { Task } from '../base/task.ts';
import { type Device, openDevice, surveyDevices } from '../compute/backends/device.ts';
import { halvingWhenShort } from '../compute/backends/memory.ts';
import type { DeviceCall } from '../predict/source.ts';
import { serveDevice } from './device-port.ts';
import type { EngineJobs } from './jobs.ts';

/** What the engine needs to know about its installation. */
export interface Host {
  workerFile: string;
  sampleFolder: string;
  version: string;
}

export interface ComputeOptions {
  threads?: number;
  backend?: BackendName;
  seed?: number;
}

export const DEFAULT_SEED = 1;

/** Each thread takes some 200 MB, and more than this many rarely pay for it. */
const MAX_DEFAULT_THREADS = 8;

export function threadCount(options: ComputeOptions): number {
  return options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS, FITTING_THREADS);
}

/** The threads and the compute device of one piece of long work. */
export class Workers {
  readonly threads: Pool<EngineJobs>;
  private readonly options: PoolOptions;
  private readonly finished = new AbortController();
  private readonly backends: BackendName | BackendName[];
  private readonly task: Task;
  private opening: Promise<Device<EngineJobs>> | undefined;

  /** For light work on a CPU, WASM is faster than starting TensorFlow's processes and feeding them. */
  constructor(host: Host, options: ComputeOptions & { isLight?: boolean }, task: Task) {
    const signal = AbortSignal.any([task.signal, this.finished.signal]);
    const onRestart = (): void =>
      task.note('A worker stopped unexpectedly and has been started again. Nothing was lost.');
    this.options = { workerFile: host.workerFile, size: threadCount(options), signal, onRestart };
    this.backends = options.backend ?? BACKEND_NAMES.filter((name) => !options.isLight || name !== 'native');
    this.task = task;
    this.threads = startPool(this.options);
  }

  /** Chooses the back end on the first call, and tells the user. */
  device(): Promise<Device<EngineJobs>> {
    this.opening ??= openDevice(this.backends, this.threads, this.options).then((device) => {
      this.task.note(`Back end: ${device.backend.name} (${device.description})`);
      const onHalved = (): void =>
        this.task.note('The device ran out of memory, so the batches have been halved. No example is left out.');
      return { ...device, pool: halvingWhenShort(device.pool, onHalved) };
    });
    return this.opening;
  }

  /** Runs a job of a model where the models run. */
  readonly onDevice: DeviceCall<EngineJobs> = async (name, input): Promise<never> => {
    const { pool, backend } = await this.device();
    return (await pool.run(name, { ...input, backend } as never)) as never;
  };

  /** Runs a job on a thread, from where it can call the device. On WASM that thread is the device. */
  async withDevice<Name extends 'annotateSpan' | 'examineSpan'>(
    name: Name,
    input: Omit<Parameters<EngineJobs[Name]>[0], 'backend'>,
  ): Promise<Awaited<ReturnType<EngineJobs[Name]>>> {
    const { backend } = await this.device();
    if (backend.name === 'wasm') return this.onDevice(name, input);
    return this.threads.run(name, { ...input, backend } as never, () => serveDevice(this.onDevice as DeviceCall<Jobs>));
  }

  /** Keeps every thread busy, and yields the results in order, so that memory stays bounded. */
  inOrder<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): AsyncIterable<Result> {
    return pMapIterable(items, work, { concurrency: 2 * this.threads.size });
  }

  survey(): Promise<BackendReport[]> {
    return surveyDevices(this.threads, this.options);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.finished.abort();
    const device = await this.opening?.catch(() => undefined);
    await Promise.all([this.threads.close(), device?.pool.close()]);
  }
}
