// The commands that work on other tools' files.
import type { MethodName } from '../../../contract/methods.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import type { OntologyChoice } from '../../../engine/service/make/ontology-store.ts';
import { Review } from '../../../engine/service/review/review.ts';
import {
  compareMethods,
  compareTables,
  type EvaluateRequest,
  evaluateTable,
} from '../../../engine/service/tools/evaluate.ts';
import { type ReconcileRequest, reconcileTable } from '../../../engine/service/tools/reconcile.ts';
import { type SimilarityRequest, scoreSimilarity } from '../../../engine/service/tools/similarity.ts';
import { validateGaf } from '../../../engine/service/tools/validate.ts';
import { host } from '../../installation.ts';
import { comparisonReport, measuresReport, validationReport } from '../reports.ts';
import { counted, type OutputOptions, outputOf } from './shared.ts';

export function reconcile(
  task: Task,
  scores: string,
  options: OutputOptions & Omit<ReconcileRequest, 'scores' | 'out'>,
): Promise<void> {
  return reconcileTable(host, { ...options, scores, out: outputOf(options) }, task);
}

export function similarity(
  task: Task,
  pairs: string,
  options: OutputOptions & Omit<SimilarityRequest, 'pairs' | 'out'>,
): Promise<void> {
  return scoreSimilarity({ ...options, pairs, out: outputOf(options) }, task);
}

export async function evaluate(
  task: Task,
  scores: string,
  options: EvaluateRequest & { json?: boolean },
): Promise<void> {
  const measures = await evaluateTable(scores, options, task);
  console.log(options.json ? JSON.stringify(measures) : measuresReport(measures));
}

type CompareOptions = Omit<EvaluateRequest, 'ontology'> & { ontology?: string; methods?: MethodName[]; json?: boolean };

export async function compare(task: Task, files: string[], options: CompareOptions): Promise<void> {
  const { ontology } = options;
  if (!ontology && files.length > 1)
    throw new UserError(
      'bad-input',
      'Give --ontology to compare score tables, or name one project to compare its methods.',
    );
  using review = ontology ? undefined : new Review(files[0], 'read');
  const comparison = await (review
    ? compareMethods(host, review, options, task)
    : compareTables(files, { ...options, ontology: ontology as string }, task));
  console.log(options.json ? JSON.stringify(comparison) : comparisonReport(comparison));
}

export async function validate(task: Task, file: string, options: OntologyChoice & { json?: boolean }): Promise<void> {
  const validation = await validateGaf({ ...options, file }, task);
  console.log(options.json ? JSON.stringify(validation) : validationReport(validation));
  const broken = validation.rules.filter(({ drops, failures }) => drops && failures > 0);
  if (broken.length > 0)
    throw new UserError(
      'bad-input',
      `${file}: GO would drop rows, by rule ${broken.map(({ rule }) => rule).join(', ')}.`,
    );
  task.note(`${file}: ${counted(validation.rows, 'row')}, of which GO would drop none.`);
}
