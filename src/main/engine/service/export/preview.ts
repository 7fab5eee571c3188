import type { ExportPreview } from '../../../contract/views.ts';
import { sum } from '../../base/arrays.ts';
import { pacer, type Task } from '../../base/task.ts';
import { isSingle } from '../../curation/decisions.ts';
import type { Row } from '../../curation/policy.ts';
import { gafHeader, gafLine } from '../../formats/annotations/gaf.ts';
import { precisionMeter } from '../review/precision.ts';
import type { Review } from '../review/review.ts';
import type { SuggestionIndex } from '../review/suggestion-index.ts';
import { DEFAULT_REFERENCE_NOTICE, geneRows, genesOf, headerOf, proteinExporter } from './annotations.ts';

const SHOWN_LINES = 12;

const isReviewed = ({ decision }: Row): boolean => decision !== undefined && isSingle(decision);

/**
 * Counts the GAF's rows from the index, which holds what the policy chose. A gene's rows are written out only to be
 * shown, where isoforms may share them, or where a curator's review may have changed their evidence code.
 */
export async function previewExport(review: Review, index: SuggestionIndex, task: Task): Promise<ExportPreview> {
  const { project } = review;
  const exportProtein = proteinExporter(review);
  const firstLines: string[] = [];
  const byEvidence = new Map<string, number>();
  const count = (code: string, rows: number): unknown =>
    rows > 0 && byEvidence.set(code, (byEvidence.get(code) ?? 0) + rows);
  const meter = precisionMeter(project);
  const pause = pacer(task);
  for (const [, proteins] of genesOf(review)) {
    const chosen = proteins.flatMap((protein) => index.exported[protein]);
    if (chosen.length === 0) continue;
    for (const protein of proteins) {
      for (const row of index.rowsOf(protein)) {
        const own = index.exported[protein].find(({ term }) => term === index.terms[row]);
        if (own && !isReviewed(own)) meter.add(own.term, index.identity[row], index.reconciled[row]);
      }
    }
    if (firstLines.length >= SHOWN_LINES && proteins.length === 1 && !chosen.some(isReviewed)) {
      count('IEA', chosen.length);
      continue;
    }
    for (const row of geneRows(
      review,
      proteins,
      proteins.map((protein) => exportProtein(protein).rows),
    )) {
      count(row.evidence, 1);
      if (firstLines.length < SHOWN_LINES) firstLines.push(gafLine(row));
    }
    await pause();
  }
  return {
    header: gafHeader(headerOf(review)),
    firstLines,
    rows: sum(byEvidence.values()),
    proteins: index.exported.filter((rows) => rows.length > 0).length,
    byEvidence: [...byEvidence],
    precision: meter.mean(),
    referenceNotice: project.settings.export.methodReference ? undefined : DEFAULT_REFERENCE_NOTICE,
  };
}
