import { METHOD_NAMES, METHODS, type MethodMeasures, type MethodName } from '../../../contract/methods.ts';
import { chunks, pick, range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { ReconcileSettings } from '../../curation/protein-result.ts';
import { AncestorWalker, isRoot } from '../../ontology/graph.ts';
import type { Predictions } from '../../reconcile/protein-scores.ts';
import { type MethodTrial, measureMethods } from '../../reconcile/thresholds.ts';
import type { Workers } from '../../workers/workers.ts';

const CHUNK = 16;

type TrialSettings = Pick<ReconcileSettings, 'graph' | 'facts' | 'forbidden'>;

/** For each method, each protein's reconciled scores. */
export async function runMethods(
  workers: Workers,
  settings: TrialSettings,
  methods: MethodName[],
  proteins: Predictions[],
  task: Task,
): Promise<Float64Array[][]> {
  const advance = startStage(task, 'Trying each reconciliation method', proteins.length);
  const parts = await Promise.all(
    chunks(proteins, CHUNK).map(async (some) => {
      const results = await workers.threads.run('tryMethods', { settings, methods, proteins: some });
      advance(some.length);
      return results;
    }),
  );
  return methods.map((_, method) => parts.flatMap((part) => part[method]));
}

/** Finds each method's export threshold and precision, on proteins whose predictions did not see their `known` terms. */
export async function trialMethods(
  workers: Workers,
  settings: TrialSettings,
  proteins: { predictions: Predictions; known: ArrayLike<number> }[],
  task: Task,
  threshold?: number,
): Promise<MethodMeasures> {
  const { graph } = settings;
  const methods = METHOD_NAMES.filter((name) => proteins.length > 0 || METHODS[name].needs !== 'models');
  const results = await runMethods(
    workers,
    settings,
    methods,
    proteins.map((each) => each.predictions),
    task,
  );
  const walker = new AncestorWalker(graph);
  const trials = proteins.map(({ predictions: { terms }, known }, protein): MethodTrial => {
    const truth = new Set(walker.visit(known));
    const aspects = new Set(Array.from(known, (term) => graph.aspects[term]));
    const tested = range(terms.length).filter((i) => aspects.has(graph.aspects[terms[i]]) && !isRoot(graph, terms[i]));
    const scores = methods.map((method, i) => [method, pick(results[i][protein], tested, Float32Array)]);
    return { isRight: Uint8Array.from(tested, (i) => Number(truth.has(terms[i]))), scores: Object.fromEntries(scores) };
  });
  return measureMethods(trials, methods, threshold);
}

/** The method's export threshold. Refuses a method that was not trained. */
export function thresholdOf(method: MethodName, measures: MethodMeasures): number {
  const measure = measures[method];
  if (measure) return measure.threshold;
  throw new UserError(
    'bad-input',
    `${method} needs models fitted on left-out proteins, and the reference was too small to leave any out.`,
  );
}

export function requireConsistent(method: MethodName): void {
  if (METHODS[method].isConsistent) return;
  throw new UserError(
    'bad-input',
    `"${method}" is a baseline whose scores contradict GO, so it never reaches a GAF. Choose another method, such as isotonic.`,
  );
}
