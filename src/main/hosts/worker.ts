import type { MessagePort } from 'node:worker_threads';
import type { Jobs } from '../engine/base/pool.ts';
import { withDeviceErrors } from '../engine/compute/backends/webgpu.ts';
import { type EngineJobs, jobs } from '../engine/workers/jobs.ts';

export default async function runJob({
  name,
  input,
  port,
}: {
  name: keyof EngineJobs;
  input: never;
  port?: MessagePort;
}): Promise<unknown> {
  try {
    return await withDeviceErrors(() => (jobs as Jobs)[name](input, port));
  } finally {
    port?.close();
  }
}
