import type { MethodName } from '../../../contract/methods.ts';
import { counted } from '../../../contract/words.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { type EnrichRequest, enrich as findEnriched, writeEnrichment } from '../../../engine/service/genome/enrich.ts';
import { GeneList } from '../../../engine/service/genome/gene-list.ts';
import { writePathways } from '../../../engine/service/genome/pathway-tables.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { SuggestionIndex } from '../../../engine/service/review/suggestion-index.ts';
import {
  compareMethods,
  compareTables,
  type EvaluateRequest,
  evaluateTable,
} from '../../../engine/service/tools/evaluate.ts';
import { evaluateGaf, type GafEvaluateRequest } from '../../../engine/service/tools/evaluate-gaf.ts';
import { type ReconcileRequest, reconcileTable } from '../../../engine/service/tools/reconcile.ts';
import { type SimilarityRequest, scoreSimilarity } from '../../../engine/service/tools/similarity.ts';
import { host } from '../../installation.ts';
import { type OutputOptions, outputOf } from '../output.ts';
import { comparisonReport, gafReport, measuresReport } from './reports.ts';

export function reconcile(options: OutputOptions & Omit<ReconcileRequest, 'out'>, task: Task): Promise<void> {
  return reconcileTable(host, { ...options, out: outputOf(options) }, task);
}

export function similarity(options: OutputOptions & Omit<SimilarityRequest, 'out'>, task: Task): Promise<void> {
  return scoreSimilarity({ ...options, out: outputOf(options) }, task);
}

export async function evaluate(
  { scores, ...options }: EvaluateRequest & GafEvaluateRequest & { scores: string; gaf?: boolean; json?: boolean },
  task: Task,
): Promise<void> {
  if (options.gaf || /\.gaf(\.gz)?$/i.test(scores)) {
    const quality = await evaluateGaf(scores, options, task);
    return console.log(options.json ? JSON.stringify(quality) : gafReport(quality));
  }
  if (options.experiments)
    throw new UserError('bad-input', '--experiments is for a GAF. Give the truth of a score table with --truth.');
  const measures = await evaluateTable(scores, options, task);
  console.log(options.json ? JSON.stringify(measures) : measuresReport(measures));
}

export async function pathways(options: OutputOptions & { project: string; term?: string }, task: Task): Promise<void> {
  using review = new Review(options.project, 'read');
  await writePathways(review, options.term, outputOf(options), task);
}

export async function enrich(options: OutputOptions & EnrichRequest & { project: string }, task: Task): Promise<void> {
  using review = new Review(options.project, 'read');
  const result = await findEnriched(review, new GeneList(review, new SuggestionIndex(review)), options, task);
  await writeEnrichment(result, outputOf(options), task);
  const { listed, background, terms } = result;
  task.note(
    `Tested ${counted(terms.length, 'term')}, in ${counted(listed, 'gene')} against ${background.toLocaleString('en')}.`,
  );
}

type CompareOptions = Omit<EvaluateRequest, 'ontology'> & { ontology?: string; methods?: MethodName[]; json?: boolean };

export async function compare({ files, ...options }: CompareOptions & { files: string[] }, task: Task): Promise<void> {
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
