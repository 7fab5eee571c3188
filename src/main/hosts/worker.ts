import { withDeviceErrors } from '../engine/compute/backends/backends.ts';
import { type EngineJobs, jobs } from '../engine/workers/jobs.ts';

export default function runJob({ name, input }: { name: keyof EngineJobs; input: never }): unknown {
  return withDeviceErrors(() => jobs[name](input));
}
