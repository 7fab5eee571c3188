import { existsSync } from 'node:fs';
import { BACKEND_NAMES, type BackendName, type BackendReport } from '../../../contract/compute.ts';
import { UserError } from '../../base/errors.ts';
import { type Pool, type PoolOptions, startPool } from '../../base/pool.ts';
import type { BackendRequest } from './backends.ts';
import { ADDING_TENSORFLOW, findTensorFlow } from './native-library.ts';
import type { selfTest } from './self-test.ts';

type DeviceJobs = { selfTest: typeof selfTest };

/** A working back end, and the workers that run models on it. */
export interface Device<J extends DeviceJobs> {
  backend: BackendRequest;
  description: string;
  pool: Pool<J>;
}

/** Each process holds its own copy of TensorFlow, some hundreds of megabytes. */
const MAX_NATIVE_PROCESSES = 4;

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
  options: PoolOptions,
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
  options: PoolOptions,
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
  options: PoolOptions,
): Promise<Device<J> | string> {
  const { name } = backend;
  const missing = missingPart(name);
  if (missing) return missing;
  const size = name === 'native' ? Math.min(options.size, MAX_NATIVE_PROCESSES) : 1;
  const processEnv = name === 'native' ? { ...NATIVE_ENV, CUDA_VISIBLE_DEVICES: '-1' } : NATIVE_ENV;
  const pool = name === 'wasm' ? threads : startPool<J>({ ...options, size, processEnv });
  const result = await (pool as Pool<DeviceJobs>).run('selfTest', backend).catch(() => {
    options.signal.throwIfAborted();
    return { problem: 'it crashed in its self-test' };
  });
  if ('device' in result) return { backend, description: result.device, pool };
  if (pool !== threads) await pool.close();
  return result.problem;
}

/** The driver or library that a back end lacks, where that shows without starting a process. */
function missingPart(name: BackendName): string | undefined {
  if (name !== 'cuda' && name !== 'native') return undefined;
  if (!findTensorFlow()) return `the TensorFlow library is not installed. This adds it: ${ADDING_TENSORFLOW}`;
  const hasDriver =
    process.platform !== 'linux' || ['/dev/nvidiactl', '/dev/dxg', '/proc/driver/nvidia'].some(existsSync);
  return name === 'cuda' && !hasDriver ? 'no NVIDIA driver was found' : undefined;
}
