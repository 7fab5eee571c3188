import { existsSync } from 'node:fs';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { BACKEND_NAMES, type BackendName, type BackendReport } from '../../../contract/compute.ts';
import { UserError } from '../../base/errors.ts';
import { type Pool, type PoolOptions, startPool } from '../../base/pool.ts';
import type { BackendRequest } from './backends.ts';
import { takingTurns } from './memory.ts';
import { ADDING_TENSORFLOW, findTensorFlow } from './native-library.ts';
import { cardTooNew } from './nvidia-card.ts';
import type { SelfTestResult, selfTest } from './self-test.ts';

type DeviceJobs = { selfTest: typeof selfTest };

/** A working back end, and the workers that run models on it. */
export interface Device<J extends DeviceJobs> {
  backend: BackendRequest;
  description: string;
  pool: Pool<J>;
}

export interface DeviceOptions extends PoolOptions {
  selfTestSeconds?: number;
}

/** A sound back end takes a second or two, or some more from a network disk. A broken driver may never answer. */
const SELF_TEST_SECONDS = 60;

/** Each process holds its own copy of TensorFlow, some hundreds of megabytes. */
const MAX_PROCESSES = 4;

/** One thread in each process: the work is split by job, and results do not vary with the core count. */
const NATIVE_ENV = {
  TF_CPP_MIN_LOG_LEVEL: '3',
  TF_NUM_INTRAOP_THREADS: '1',
  TF_NUM_INTEROP_THREADS: '1',
  OMP_NUM_THREADS: '1',
  // Otherwise glibc hands each large tensor back to the system, and the next one faults every page in again.
  MALLOC_MMAP_MAX_: '0',
  MALLOC_TRIM_THRESHOLD_: `${2 ** 30}`,
  TF_FORCE_GPU_ALLOW_GROWTH: 'true',
  NVIDIA_TF32_OVERRIDE: '0',
};

/**
 * Opens the back end asked for, or the first of a list that passes its self-test. WASM shares the thread
 * pool; native libraries run in child processes, where a crash takes nothing else down.
 */
export async function openDevice<J extends DeviceJobs>(
  choice: BackendName | BackendName[],
  threads: Pool<J>,
  options: DeviceOptions,
): Promise<Device<J>> {
  const problems: string[] = [];
  const asked = !Array.isArray(choice);
  for (const name of [choice].flat()) {
    const result = await tryDevice({ name, allowSoftwareGpu: asked }, threads, options);
    if (typeof result !== 'string') return result;
    problems.push(`${name}: ${result}`);
  }
  throw new UserError(
    'backend',
    `${asked ? 'That back end cannot be used' : 'No back end works'}. ${problems.join('; ')}`,
  );
}

/** Tests every back end, in order of preference. */
export async function surveyDevices<J extends DeviceJobs>(
  threads: Pool<J>,
  options: DeviceOptions,
): Promise<BackendReport[]> {
  const reports: BackendReport[] = [];
  for (const name of BACKEND_NAMES) {
    const result = await tryDevice({ name, allowSoftwareGpu: false }, threads, options);
    const works = typeof result !== 'string';
    reports.push({ name, works, detail: works ? result.description : result });
    if (works && result.pool !== threads) await result.pool.close();
  }
  return reports;
}

/** A device, or the reason why there is none. */
async function tryDevice<J extends DeviceJobs>(
  backend: BackendRequest,
  threads: Pool<J>,
  options: DeviceOptions,
): Promise<Device<J> | string> {
  const { name } = backend;
  const obstacle = await obstacleTo(name);
  if (obstacle) return obstacle;
  const size = Math.min(options.size, MAX_PROCESSES);
  const processEnv = name === 'native' ? { ...NATIVE_ENV, CUDA_VISIBLE_DEVICES: '-1' } : NATIVE_ENV;
  const pool = name === 'wasm' ? threads : startPool<J>({ ...options, size, processEnv });
  const result = await testInTime(pool as Pool<DeviceJobs>, backend, options).catch(() => {
    options.signal.throwIfAborted();
    return { problem: 'it crashed in its self-test' };
  });
  if ('device' in result)
    return {
      backend,
      description: result.device,
      pool: name === 'cuda' || name === 'webgpu' ? takingTurns(pool) : pool,
    };
  if (pool !== threads) await pool.close();
  return result.problem;
}

async function testInTime(
  pool: Pool<DeviceJobs>,
  backend: BackendRequest,
  { selfTestSeconds = SELF_TEST_SECONDS }: DeviceOptions,
): Promise<SelfTestResult> {
  const late = Promise.withResolvers<SelfTestResult>();
  using timers = new DisposableStack();
  const startClock = (): void => {
    const problem = `it did not finish its self-test in ${selfTestSeconds} s`;
    if (!timers.disposed) timers.use(setTimeout(late.resolve, 1000 * selfTestSeconds, { problem }));
  };
  // WASM shares its threads with the search, and waiting for one is no fault of its own.
  const whenBegun = (): MessagePort => {
    const { port1, port2 } = new MessageChannel();
    port1.once('message', startClock).unref();
    return port2;
  };
  if (backend.name !== 'wasm') startClock();
  return await Promise.race([
    pool.run('selfTest', backend, backend.name === 'wasm' ? whenBegun : undefined),
    late.promise,
  ]);
}

/** What rules a back end out without starting it. */
async function obstacleTo(name: BackendName): Promise<string | undefined> {
  if (name !== 'cuda' && name !== 'native') return undefined;
  const tooNew = name === 'cuda' && (await cardTooNew());
  if (tooNew) return tooNew;
  if (!findTensorFlow()) return `the TensorFlow library is not installed. This adds it: ${ADDING_TENSORFLOW}`;
  const hasDriver =
    process.platform !== 'linux' || ['/dev/nvidiactl', '/dev/dxg', '/proc/driver/nvidia'].some(existsSync);
  return name === 'cuda' && !hasDriver ? 'no NVIDIA driver was found' : undefined;
}
