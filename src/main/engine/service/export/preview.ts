import type { ExportPreview } from '../../../contract/views.ts';
import type { Task } from '../../base/task.ts';
import { LEFT_OUT_REASONS } from '../../curation/explain.ts';
import { RuleCheck } from '../../curation/rule-check.ts';
import { gafHeader, gafLine } from '../../formats/annotations/gaf.ts';
import { aboveMarked } from '../../ontology/graph.ts';
import { expectedPrecision, type RatedTerm } from '../review/precision.ts';
import type { Review } from '../review/review.ts';
import {
  DEFAULT_REFERENCE_NOTICE,
  type ExportedGene,
  type ExportedProtein,
  eachGene,
  headerOf,
} from './annotations.ts';

const SHOWN_LINES = 12;

/** Makes every row of the GAF without writing it, and reports on them. `visit` sees each gene on the way. */
export async function previewExport(
  review: Review,
  task: Task,
  visit?: (gene: ExportedGene) => void,
): Promise<ExportPreview> {
  const { project } = review;
  const { ontology, proteins, termNames, settings } = project;
  const rules = new RuleCheck(ontology);
  if (!project.forbidden.includes(1)) rules.leaveUnchecked('13', 'the project has no taxon constraints');
  const byEvidence = new Map<string, number>();
  const leftOut = new Map<string, ExportPreview['leftOut'][number]>();
  const totals = { rows: 0, proteins: 0, firstLines: [] as string[] };
  const unreviewed: RatedTerm[] = [];
  for await (const gene of eachGene(review, task, (each) => each)) {
    visit?.(gene);
    totals.rows += gene.rows.length;
    for (const row of gene.rows) {
      if (totals.firstLines.length < SHOWN_LINES) totals.firstLines.push(gafLine(row));
      byEvidence.set(row.evidence, (byEvidence.get(row.evidence) ?? 0) + 1);
      rules.check(row, review.rules, () => `${gene.id}: ${termNames[ontology.find(row.goId) as number]}`);
    }
    for (const isoform of gene.isoforms) {
      const {
        protein,
        positions,
        chosen,
        curated: { scores },
      } = isoform;
      totals.proteins += Number(positions.length > 0);
      for (const i of positions.filter((_, row) => (chosen[row].decision?.review ?? 'bulk') === 'bulk'))
        unreviewed.push([scores.terms[i], scores.identity[i], scores.reconciled[i]]);
      for (const [term, reason] of missedTerms(review, isoform)) {
        const entry = leftOut.get(reason) ?? {
          reason,
          count: 0,
          example: `${proteins[protein].fastaId}: ${termNames[term]}`,
        };
        leftOut.set(reason, entry);
        entry.count++;
      }
    }
  }
  return {
    ...totals,
    header: gafHeader(headerOf(review)),
    byEvidence: [...byEvidence],
    leftOut: [...leftOut.values()].sort((a, b) => b.count - a.count),
    rules: rules.results,
    precision: expectedPrecision(project, unreviewed),
    referenceNotice: settings.export.methodReference ? undefined : DEFAULT_REFERENCE_NOTICE,
  };
}

/** What a curator would miss is the most specific likely terms, not all that lies above them. */
function missedTerms(
  { policy, project }: Review,
  { curated, chosen, positions }: ExportedProtein,
): [term: number, reason: string][] {
  const { predictedThreshold } = project.thresholds;
  const outcomeAt = policy.outcomes(curated, chosen);
  const { terms, predicted, reconciled } = curated.scores;
  const likely = new Uint8Array(terms.length).map((_, i) =>
    Number(predicted[i] >= predictedThreshold || reconciled[i] >= curated.threshold),
  );
  for (const i of positions) likely[i] = 1;
  const above = aboveMarked(curated.parents, likely);
  const missed: [number, string][] = [];
  for (let i = 0; i < terms.length; i++) {
    const outcome = likely[i] && !above[i] ? outcomeAt(i) : 'implied';
    if (outcome !== 'exported' && outcome !== 'implied' && outcome !== 'root')
      missed.push([terms[i], LEFT_OUT_REASONS[outcome]]);
  }
  return missed;
}
