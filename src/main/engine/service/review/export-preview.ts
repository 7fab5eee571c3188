import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import type { ExportPreview, RuleResult } from '../../../contract/views.ts';
import type { Task } from '../../base/task.ts';
import { LEFT_OUT_REASONS } from '../../curation/explain.ts';
import { goRules } from '../../curation/go-rules.ts';
import { gafLine } from '../../formats/gaf.ts';
import { aboveMarked } from '../../ontology/graph.ts';
import { DEFAULT_REFERENCE_NOTICE, eachProtein, gafExporter, gafHeaderOf } from './export.ts';
import type { Review } from './review.ts';

const SHOWN_LINES = 12;

/** Makes every row of the GAF without writing it, and reports on them. */
export async function previewExport(review: Review, task: Task): Promise<ExportPreview> {
  const { ontology, proteins, termNames, settings } = review.project;
  const checks = goRules(ontology, review.rules);
  const rules = checks.map(({ rule, requirement }): RuleResult => ({ rule, requirement, failures: 0 }));
  const byEvidence = new Map<string, number>();
  const leftOut = new Map<string, ExportPreview['leftOut'][number]>();
  const totals = { rows: 0, proteins: 0, firstLines: [] as string[] };
  for await (const { protein, curated, outcomes, rows } of eachProtein(review, task, gafExporter(review))) {
    const { terms, predicted, reconciled } = curated.scores;
    const describe = (term: number): string => `${proteins[protein].fastaId}: ${termNames[term]}`;
    totals.rows += rows.length;
    totals.proteins += Number(rows.length > 0);
    for (const row of rows) {
      const term = ontology.find(row.goId) as number;
      if (totals.firstLines.length < SHOWN_LINES) totals.firstLines.push(gafLine(row));
      byEvidence.set(row.evidence, (byEvidence.get(row.evidence) ?? 0) + 1);
      checks.forEach((check, i) => {
        if (check.holds(row, term)) return;
        rules[i].failures++;
        rules[i].example ??= describe(term);
      });
    }
    // What a curator would miss is the most specific likely terms, not all that lies above them.
    const likely = new Uint8Array(terms.length).map((_, i) =>
      Number(predicted[i] >= DEFAULT_THRESHOLD || reconciled[i] >= curated.threshold || outcomes[i] === 'exported'),
    );
    const above = aboveMarked(curated.parents, likely);
    outcomes.forEach((outcome, i) => {
      if (!likely[i] || above[i] || outcome === 'exported' || outcome === 'implied' || outcome === 'root') return;
      const entry = leftOut.get(outcome) ?? {
        reason: LEFT_OUT_REASONS[outcome],
        count: 0,
        example: describe(terms[i]),
      };
      leftOut.set(outcome, entry);
      entry.count++;
    });
  }
  return {
    ...totals,
    header: gafHeaderOf(review),
    byEvidence: [...byEvidence],
    leftOut: [...leftOut.values()].sort((a, b) => b.count - a.count),
    rules,
    referenceNotice: settings.export.methodReference ? undefined : DEFAULT_REFERENCE_NOTICE,
  };
}
