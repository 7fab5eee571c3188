import type { MethodName } from '../../../contract/methods.ts';
import { chunks, range } from '../../base/arrays.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { Reconciled } from '../../curation/protein-result.ts';
import { type ComputeOptions, type Host, Workers } from '../../workers/workers.ts';
import { reconcileSettings } from '../make/make-project.ts';
import type { Review } from './review.ts';

const CHUNK = 64;

/** Reconciles the whole project by another method, in one commit. Predictions and decisions stay as they are. */
export async function switchMethod(
  host: Host,
  review: Review,
  method: MethodName,
  options: ComputeOptions,
  task: Task,
): Promise<void> {
  const { project } = review;
  const settings = reconcileSettings(project.ontology, project, method, project.run.methods);
  const scored = range(project.proteins.length).filter((protein) => !project.proteins[protein].setAside);
  await using workers = new Workers(host, options, task);
  const advance = startStage(task, 'Reconciling', scored.length);
  const reconcileSome = (some: number[]): Promise<Reconciled[]> => {
    const proteins = some.map((protein) => ({
      predictions: project.scores(protein),
      claimed: project.claims.suggestedTerms(protein),
    }));
    return workers.threads.run('reconcileAgain', { settings, proteins });
  };
  const results: Reconciled[] = [];
  for await (const some of workers.inOrder(chunks(scored, CHUNK), reconcileSome)) {
    results.push(...some);
    advance(some.length);
  }
  project.replaceMethod(method, new Map(scored.map((protein, i) => [protein, results[i]])));
}
