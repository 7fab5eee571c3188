import { type EngineJobs, jobs } from '../engine/service/jobs.ts';

export default function runJob({ name, input }: { name: keyof EngineJobs; input: never }): unknown {
  return jobs[name](input);
}
