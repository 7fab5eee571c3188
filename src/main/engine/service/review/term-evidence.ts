import { SUPPORT, SUPPORTS } from '../../../contract/evidence.ts';
import type { DonorView } from '../../../contract/protein.ts';
import { isOnProtein } from '../../../contract/review.ts';
import type { EvidenceView, RowView } from '../../../contract/views.ts';
import { findSorted, sum } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { sigmoid } from '../../base/logistic.ts';
import type { Statement } from '../../curation/decisions.ts';
import { explainChange, explainOutcome } from '../../curation/explain.ts';
import type { CuratedProtein } from '../../curation/policy.ts';
import { SOURCE_SCORES } from '../../predict/sources/index.ts';
import { rowWriter } from '../export/annotations.ts';
import { statementsOf } from './deciding.ts';
import { describeDecision, labelTerm } from './describe.ts';
import { viewDonor } from './hits.ts';
import type { Review } from './review.ts';
import { exemplarsOf } from './with-from.ts';

const CLAIMS_PER_SOURCE = 3;

export function viewEvidence(review: Review, protein: number, term: number): EvidenceView {
  const { project, ancestry } = review;
  const curated = review.curated(protein);
  const { terms, support, bySource } = curated.scores;
  const position = findSorted(terms, term);
  if (position < 0) throw new UserError('bad-input', `${project.termNames[term]} is not among this protein's terms.`);
  const donors = project.evidence(protein).map((hit) => viewDonor(review, protein, term, hit));
  const carrying = donors.filter(({ stance }) => stance === 'carries');
  const annotated = donors.filter(({ stance }) => stance !== 'unannotated');
  const weightOf = (some: DonorView[]): number => sum(some.map(({ extent }) => extent?.bits ?? 1));
  const rows = rowsIfAccepted(review, protein, term, curated);
  const exemplars = (carrying.length > 0 ? [] : exemplarsOf(review, protein, term))
    .map((donor) => viewDonor(review, protein, term, { kind: 'neighbour', donor }))
    .filter(({ xref }) => rows.some(({ withFrom }) => withFrom.includes(xref)));
  // A denial reaches down the graph, and any other claim up.
  const claims = project.claims
    .of(protein)
    .filter((each) => (each.isNegated ? ancestry.isAtOrAbove(each.term, term) : ancestry.isAtOrAbove(term, each.term)))
    .sort((a, b) => Number(b.term === term) - Number(a.term === term) || (b.score ?? 1) - (a.score ?? 1));
  const governing = curated.rulings.governing(term);
  const decisions = curated.rulings.standing.filter((each) =>
    isOnProtein(each.verdict) ? each.verdict === 'done' : each.term === term || each === governing,
  );
  return {
    protein,
    term: labelTerm(review, term),
    definition: project.go.definition(term),
    explanation: explainChange(curated, position, {
      ancestry,
      names: project.termNames,
      forbidden: project.forbidden,
      method: project.run.method,
    }),
    fate: explainOutcome(review.policy.outcomes(curated)(position)),
    rowsIfAccepted: rows,
    support: SUPPORTS[Math.max(support[position], ...carrying.map((each) => SUPPORT[each.support]))],
    share: annotated.length > 0 ? weightOf(carrying) / weightOf(annotated) : null,
    frequency: project.frequencies[term],
    sources: Object.entries(SOURCE_SCORES)
      .filter(([name]) => name in bySource)
      .map(([name, about]) => {
        const logOdds = bySource[name][position];
        return { ...about, score: Number.isNaN(logOdds) ? null : sigmoid(logOdds) };
      }),
    claims: [...Map.groupBy(claims, (each) => each.source).values()]
      .flatMap((own) => own.slice(0, CLAIMS_PER_SOURCE))
      .map(({ source, score, isNegated, detail, term: on }) => ({
        source,
        score,
        isNegated,
        detail,
        on: labelTerm(review, on),
      })),
    donors,
    exemplars,
    decisions: decisions.map((each) => describeDecision(review, each)).reverse(),
  };
}

/** Made by the code that records the decision and the code that exports it. */
function rowsIfAccepted(review: Review, protein: number, term: number, now: CuratedProtein): RowView[] {
  let statements: Statement[];
  try {
    statements = statementsOf(review, { protein, term, verdict: 'accept' }, review.signature());
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
  // Only the likely terms could differ besides, and they have no say in an accepted term's own row.
  const curated = { ...now, rulings: review.rulingsWith(protein, review.link(statements)) };
  return review.policy
    .rows(curated)
    .filter((row) => row.term === term)
    .map(rowWriter(review, protein, curated.scores))
    .map(({ relation, evidence, reference, withFrom }) => ({ relation, evidence, reference, withFrom }));
}
