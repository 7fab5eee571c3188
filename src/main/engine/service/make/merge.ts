import { range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { holdsData } from '../../store/project/reservation.ts';
import { joinShards, runOf } from '../../store/project/shards.ts';
import { confirmSameRun } from './make-project.ts';

/** Joins the shards of one run into the project that a single run would have made. */
export function mergeShards(files: string[], project: string, task: Task): void {
  const refuse = (message: string): never => {
    throw new UserError('bad-input', message);
  };
  const runs = files.map((file) => {
    const run = runOf(file);
    if (file.endsWith('.partial')) refuse(`${file} is unfinished. Give its command again to finish it.`);
    return run?.shard
      ? { ...run, shard: run.shard }
      : refuse(`${file} is not a shard. "ontoscribe annotate --shard" makes them.`);
  });
  const [
    {
      fingerprint,
      model,
      method,
      shard: [, count],
    },
  ] = runs;
  const other = runs.findIndex(
    (run) => run.fingerprint !== fingerprint || run.method !== method || run.shard[1] !== count,
  );
  if (other >= 0) refuse(`${files[other]} and ${files[0]} come from different runs.`);
  const outdated = runs.findIndex((run) => run.model !== model);
  if (outdated >= 0)
    refuse(`${files[outdated]} and ${files[0]} come from different versions of the model. Make the older one again.`);
  const ordered = range(count).map(
    (i) => files[runs.findIndex(({ shard }) => shard[0] === i + 1)] ?? refuse(`Shard ${i + 1} of ${count} is missing.`),
  );
  if (holdsData(project)) confirmSameRun(project, { ...runs[0], shard: undefined }, task);
  else joinShards(ordered, project);
}
