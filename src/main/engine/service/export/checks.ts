import type { ExportChecks } from '../../../contract/views.ts';
import type { Task } from '../../base/task.ts';
import { LEFT_OUT_REASONS } from '../../curation/explain.ts';
import { RuleCheck } from '../../curation/rule-check.ts';
import { aboveMarked } from '../../ontology/graph.ts';
import type { Review } from '../review/review.ts';
import { type ExportedGene, type ExportedProtein, eachGene } from './annotations.ts';

/** Makes every row of the GAF without writing it, and checks them. `visit` sees each gene on the way. */
export async function checkExport(
  review: Review,
  task: Task,
  visit?: (gene: ExportedGene) => void,
): Promise<ExportChecks> {
  const { ontology, proteins, termNames, forbidden } = review.project;
  const rules = new RuleCheck(ontology);
  if (!forbidden.includes(1)) rules.leaveUnchecked('13', 'the project has no taxon constraints');
  const leftOut = new Map<string, ExportChecks['leftOut'][number]>();
  for await (const gene of eachGene(review, task, (each) => each)) {
    visit?.(gene);
    for (const row of gene.rows)
      rules.check(row, review.rules, () => `${gene.id}: ${termNames[ontology.find(row.goId) as number]}`);
    for (const isoform of gene.isoforms) {
      for (const [term, reason] of missedTerms(review, isoform)) {
        const example = `${proteins[isoform.protein].fastaId}: ${termNames[term]}`;
        const entry = leftOut.get(reason) ?? { reason, count: 0, example };
        leftOut.set(reason, entry);
        entry.count++;
      }
    }
  }
  return { leftOut: [...leftOut.values()].sort((a, b) => b.count - a.count), rules: rules.results };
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
