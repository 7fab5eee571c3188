import { withDeviceErrors } from '../engine/compute/backends.ts';
import { type EngineJobs, jobs } from '../engine/service/jobs.ts';

export default function runJob({ name, input }: { name: keyof EngineJobs; input: never }): unknown {
  return withDeviceErrors(() => jobs[name](input));
}
