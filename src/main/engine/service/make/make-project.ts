// What `annotate`, `learn` and `import-scores` have in common: a project made from each protein's predictions.

import { DEFAULT_METHOD, type MethodMeasures, type MethodName } from '../../../contract/methods.ts';
import { range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import type { ReconcileSettings } from '../../curation/protein-result.ts';
import { ExportRules } from '../../curation/term-rules.ts';
import type { ActivityTie } from '../../ontology/activity-ties.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { priorsFrom } from '../../ontology/term-counts.ts';
import { type DraftContents, ProjectDraft } from '../../store/project/draft.ts';
import { holdsData } from '../../store/project/reservation.ts';
import type { PackedResult } from '../../store/project/results.ts';
import type { Run } from '../../store/project/run.ts';
import { runOf } from '../../store/project/shards.ts';
import type { TermStatistics } from '../../store/project/term-facts.ts';
import type { Host } from '../../workers/workers.ts';
import { thresholdOf } from './method-trials.ts';

/** What tells one run from another, and describes it. */
export type RunDescription = Omit<Run, 'date' | 'version' | 'methods'>;

/** What a run needs once it is known to have work to do. */
export interface Prediction extends Omit<DraftContents, 'run'> {
  methods: MethodMeasures;
  /** Yields the results of the `pending` proteins, in that order. */
  predict(pending: number[], settings: ReconcileSettings): AsyncIterable<PackedResult[]>;
  findTies(): ActivityTie[] | Promise<ActivityTie[]>;
  /** Where the work has run, if that was not known at the start. */
  backend?(): Promise<string>;
}

/** Given the same run again, it finishes what is left, if anything. `start` is called only if there is something. */
export async function makeProject(
  host: Host,
  file: string,
  description: RunDescription,
  start: () => Promise<Prediction>,
  task: Task,
): Promise<void> {
  if (holdsData(file)) return confirmSameRun(file, description, task);
  const { methods, predict, findTies, backend, ...contents } = await start();
  const run = { ...description, methods, version: host.version, date: new Date().toISOString().slice(0, 10) };
  const settings = reconcileSettings(contents.go.ontology, contents.statistics, run.method, methods);
  using draft = new ProjectDraft(file, { ...contents, run });

  const finished = draft.finishedProteins();
  if (finished.size > 0) task.note(`Resuming: ${finished.size.toLocaleString('en')} proteins are done already.`);
  const [shard, shards] = run.shard ?? [1, 1];
  const pending = range(contents.proteins.length).filter(
    (protein) => protein % shards === shard - 1 && !contents.proteins[protein].setAside && !finished.has(protein),
  );
  let next = 0;
  let ties: ActivityTie[] | undefined;
  for await (const results of predict(pending, settings)) {
    draft.add(results.map((result) => ({ ...result, protein: pending[next++] })));
    // By now the workers are busy, and do not wait for this thread.
    ties ??= await findTies();
  }
  draft.finish(await backend?.(), ties ?? (await findTies()));
}

export function reconcileSettings(
  ontology: Ontology,
  statistics: TermStatistics,
  method: MethodName,
  methods: MethodMeasures,
): ReconcileSettings {
  const { forbidden, frequencies, counts } = statistics;
  const { restrictions, vague } = new ExportRules(ontology, statistics);
  const byTerm = { forbidden, frequencies, restrictions, vague };
  return {
    method,
    threshold: thresholdOf(method, methods),
    predictedThreshold: thresholdOf(DEFAULT_METHOD, methods),
    graph: ontology.graph,
    facts: { id: ontology.idNumbers, ...priorsFrom(counts) },
    ...byTerm,
  };
}

export function confirmSameRun(file: string, run: RunDescription, task: Task): void {
  const existing = runOf(file);
  if (!existing) throw new UserError('exists', `${file} is damaged. Choose another project name.`);
  if (existing.fingerprint !== run.fingerprint || `${existing.shard}` !== `${run.shard}`) {
    const { fastaName, taxon, referenceName } = existing;
    const held = `${fastaName}, taxon ${taxon}, reference ${referenceName}`;
    throw new UserError('exists', `${file} already holds a different run (${held}). Choose another project name.`);
  }
  if (existing.method !== run.method) {
    throw new UserError(
      'exists',
      `${file} holds this run, reconciled by ${existing.method}. "ontoscribe method" changes that and keeps the decisions.`,
    );
  }
  task.note(`${file} already holds this run; it is kept, with its decisions.`);
}

/** A task whose notes are also collected, to be kept in the project. */
export function keepingNotes(task: Task): Task & { notes: string[] } {
  const notes: string[] = [];
  return {
    ...task,
    notes,
    note(message) {
      notes.push(message);
      task.note(message);
    },
  };
}
