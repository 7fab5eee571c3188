import type { BackendReport } from '../../../contract/compute.ts';
import type { Task } from '../../base/task.ts';
import { prepareSqlite } from '../../store/sqlite.ts';
import { type Host, Workers } from '../../workers/workers.ts';

/** Tests every back end. The first that works is the one that runs use. */
export async function diagnose(host: Host, task: Task): Promise<BackendReport[]> {
  prepareSqlite();
  await using workers = new Workers(host, { threads: 1 }, task);
  return await workers.survey();
}
