// Changes of the method and the export policy, and the undoing and redoing of any action.

import type { ExportPolicy } from '../../../contract/inputs.ts';
import { METHODS, type MethodName } from '../../../contract/methods.ts';
import { chunks, range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import { type Action, undoing } from '../../curation/history.ts';
import { type Suggestions, suggest, type Thresholds } from '../../curation/suggestions.ts';
import { localParents } from '../../ontology/graph.ts';
import { type PackedReconciled, packSuggestions } from '../../store/project/results.ts';
import { type ComputeOptions, type Host, Workers } from '../../workers/workers.ts';
import { reconcileSettings } from '../make/make-project.ts';
import type { Review } from './review.ts';

const CHUNK = 64;

/** Reconciles the whole project by another method. Predictions and decisions stay as they are. */
export function switchMethod(
  host: Host,
  review: Review,
  method: MethodName,
  options: ComputeOptions,
  task: Task,
): Promise<void> {
  return changePolicy(host, review, `Reconcile by: ${METHODS[method].title}`, { method }, options, task);
}

export interface PolicyRequest {
  /** `default` is the method's own. */
  threshold?: number | 'default';
  experimentsOnly?: boolean;
}

export async function setPolicy(
  host: Host,
  review: Review,
  { threshold, experimentsOnly }: PolicyRequest,
  task: Task,
): Promise<void> {
  const { method, thresholds } = review.project.exportPolicy;
  const change: Partial<ExportPolicy> = {};
  const labels: string[] = [];
  if (threshold !== undefined) {
    if (threshold !== 'default' && !(threshold > 0 && threshold <= 1))
      throw new UserError('bad-input', 'The threshold must be a number above 0 and at most 1, such as 0.6.');
    const own = review.project.thresholdUnder({ method, thresholds: {} });
    const chosen = threshold === 'default' ? own : threshold;
    change.thresholds = { ...thresholds, [method]: chosen === own ? undefined : chosen };
    labels.push(`Set the threshold to ${Number(chosen.toPrecision(3))}`);
  }
  if (experimentsOnly !== undefined) {
    change.experimentsOnly = experimentsOnly;
    labels.push(experimentsOnly ? "Keep only rows that rest on a donor's experiment" : 'Keep rows on any evidence');
  }
  await changePolicy(host, review, labels.join('. '), change, {}, task);
}

/** One logged action, unless it changes nothing. */
export async function changePolicy(
  host: Host,
  review: Review,
  label: string,
  after: Partial<ExportPolicy>,
  options: ComputeOptions,
  task: Task,
): Promise<void> {
  const now = review.project.exportPolicy;
  const before = Object.fromEntries(Object.entries(now).filter(([key]) => key in after));
  if (JSON.stringify({ ...now, ...after }) === JSON.stringify(now)) return;
  review.recordChange(label, { before, after }, await prepare(host, review, after, options, task));
}

/** Takes back the last action, or repeats the last that was taken back. Returns that action. */
export async function revisit(host: Host, review: Review, kind: 'undo' | 'redo', task: Task): Promise<Action> {
  const next = review.history.next(kind);
  if (!next) throw new UserError('bad-input', `There is nothing to ${kind}.`);
  const { id, label, change } = next.target;
  const save = change && (await prepare(host, review, kind === 'undo' ? change.before : change.after, {}, task));
  const signature = review.signature();
  const decisions = next.decisions.map((each) => undoing(each, review.newId(), signature));
  if (review.history.next(kind)?.target !== next.target)
    throw new UserError('bad-input', `Something else was decided meanwhile, so the ${kind} was not carried out.`);
  review.record({ kind, target: id, label, decisions }, () => {
    save?.();
    if (change?.source) suggestAgain(review, review.project.swapEvidence(id, change.source));
  });
  return next.target;
}

/** Works out what a change of policy does to the stored scores and suggestions. Returns the function that saves it all. */
async function prepare(
  host: Host,
  review: Review,
  change: Partial<ExportPolicy>,
  options: ComputeOptions,
  task: Task,
): Promise<() => void> {
  const { project } = review;
  const policy = { ...project.exportPolicy, ...change };
  const { method } = policy;
  const thresholds = project.thresholdsUnder(policy);
  const scored = range(project.proteins.length).filter((protein) => !project.proteins[protein].setAside);
  const results = new Map<number, Partial<PackedReconciled>>();
  if (method !== project.run.method) {
    const settings = { ...reconcileSettings(project.ontology, project, method, project.run.methods), ...thresholds };
    await using workers = new Workers(host, options, task);
    const advance = startStage(task, 'Reconciling', scored.length);
    const reconcileSome = (some: number[]): Promise<PackedReconciled[]> => {
      const proteins = some.map((protein) => ({
        predictions: project.scores(protein),
        claimed: project.claims.suggestedTerms(protein),
      }));
      return workers.threads.run('reconcileAgain', { settings, proteins });
    };
    for await (const some of workers.inOrder(chunks(scored, CHUNK), reconcileSome)) {
      for (const result of some) results.set(scored[results.size], result);
      advance(some.length);
    }
  } else if (JSON.stringify(thresholds) !== JSON.stringify(project.thresholds)) {
    const [advance, pause] = [startStage(task, 'Choosing the suggestions', scored.length), pacer(task)];
    for (const protein of scored) {
      results.set(protein, { suggestions: packSuggestions(suggestionsOf(review, protein, thresholds)) });
      advance();
      await pause();
    }
  }
  return () => project.replacePolicy({ ...project.exportPolicy, ...change }, results);
}

/** For proteins whose outside evidence has changed. Call it inside the project's `write`. */
export function suggestAgain(review: Review, proteins: Iterable<number>): void {
  const { project } = review;
  for (const protein of proteins)
    project.replaceSuggestions(protein, suggestionsOf(review, protein, project.thresholds));
}

function suggestionsOf({ project, rules }: Review, protein: number, thresholds: Thresholds): Suggestions {
  const scores = project.scores(protein);
  const parents = localParents(project.ontology.graph, scores.terms);
  const byTerm = { frequencies: project.frequencies, restrictions: rules.restrictions, vague: rules.vague };
  return suggest(scores, parents, { ...thresholds, ...byTerm }, project.claims.suggestedTerms(protein));
}
