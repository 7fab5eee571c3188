import type { Choice } from '../../../contract/inputs.ts';
import { STATUSES, type Verdict } from '../../../contract/review.ts';
import type { BulkPreview, DecisionView } from '../../../contract/views.ts';
import { findSorted } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { checkCitation, ISS_REFERENCE } from '../../curation/citations.ts';
import { type NewDecision, STATUS_OF } from '../../curation/decisions.ts';
import { RESTRICTION_REASONS } from '../../curation/term-rules.ts';
import { describeDecision, labelTerm } from './describe.ts';
import { expectedPrecision } from './precision.ts';
import { supportsIss } from './protein-views.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SHOWN_EXAMPLES = 8;
const VERBS: Record<Verdict, string> = {
  accept: 'Accept',
  reject: 'Reject',
  defer: 'Defer',
  comment: 'Comment on',
  reconcile: 'Reconcile again',
};

function refuse(message: string): never {
  throw new UserError('bad-input', message);
}

/** The standing decisions that these choices would overturn. */
export function findConflicts(review: Review, choices: Choice[]): DecisionView[] {
  const contradicted = choices.flatMap(({ protein, term, verdict }) =>
    review.rulings(protein).contradictedBy(term, verdict),
  );
  const others = [...new Set(contradicted)].filter((decision) => !choices.some(({ term }) => term === decision.term));
  return others.map((decision) => describeDecision(review, decision));
}

/** Records a curator's choices on single terms as one action. */
export function decideSingly(review: Review, choices: Choice[]): void {
  const { project } = review;
  const signature = review.signature();
  const decisions = choices.map((choice): NewDecision => {
    const { protein, term, verdict, comment = '' } = choice;
    if (!project.proteins[protein] || !project.ontology.terms[term]) refuse('The project has no such protein or term.');
    return {
      protein,
      term,
      verdict,
      comment,
      ...signature,
      ...(verdict === 'accept' ? reviewOf(review, choice) : { review: 'term' }),
    };
  });
  const parts = choices.map(({ verdict, term }) =>
    verdict === 'reconcile' ? VERBS[verdict] : `${VERBS[verdict]} “${project.termNames[term]}”`,
  );
  review.record(`${parts.join(', ')} for ${project.proteins[choices[0].protein].fastaId}`, decisions);
}

function reviewOf(
  review: Review,
  { protein, term, citation, checkedDonor }: Choice,
): Pick<NewDecision, 'review' | 'citation'> {
  const { project } = review;
  const restriction = review.rules.restrictionOf(term);
  const isCited = citation !== undefined;
  if (restriction === 'taxon' || (isCited && restriction && restriction !== 'selfBinding'))
    refuse(`“${project.termNames[term]}” cannot be accepted: ${RESTRICTION_REASONS[restriction]}.`);
  if (isCited) {
    const checked = checkCitation(citation);
    if (checked.evidence !== 'IEA' && review.rules.isAutomaticOnly(term))
      refuse('GO marks this term as not for manual annotation.');
    return { review: 'added', citation: checked };
  }
  if (checkedDonor !== undefined) {
    if (!supportsIss(review, protein, term, checkedDonor))
      refuse('ISS needs an aligned donor with direct experimental evidence for this term.');
    return {
      review: 'alignment',
      citation: { evidence: 'ISS', reference: ISS_REFERENCE, withFrom: project.donors.donor(checkedDonor).xref },
    };
  }
  // Accepting again keeps the citation given before, also for a term above one that was added.
  const isPredicted = findSorted(review.offered(protein).terms, term) >= 0;
  const earlier = review.history.standing(protein).findLast((each) => {
    return each.citation && (each.term === term || (!isPredicted && review.ancestry.isAtOrAbove(term, each.term)));
  });
  if (earlier) return { review: earlier.review, citation: earlier.citation };
  return isPredicted
    ? { review: 'term' }
    : refuse('A term that was not predicted needs an evidence code, a reference and With/From.');
}

/** The rows that a bulk verdict would change. */
function changedBy(index: SuggestionIndex, rows: Int32Array, verdict: Verdict): Int32Array {
  return rows.filter((row) => !index.settledSingly[row] && STATUSES[index.statuses[row]] !== STATUS_OF[verdict]);
}

export function previewBulk(review: Review, index: SuggestionIndex, rows: Int32Array, verdict: Verdict): BulkPreview {
  const changed = changedBy(index, rows, verdict);
  // Spread over the whole selection, not taken from its top.
  const stride = Math.ceil(changed.length / SHOWN_EXAMPLES);
  return {
    suggestions: changed.length,
    proteins: new Set(changed.map((row) => index.proteins[row])).size,
    settledSingly: rows.filter((row) => index.settledSingly[row]).length,
    belowThreshold: changed.filter((row) => index.reconciled[row] < review.project.threshold).length,
    precision: expectedPrecision(
      review.project,
      changed.values().map((row) => [index.terms[row], index.identity[row], index.reconciled[row]]),
    ),
    overturned: changed.filter((row) => index.statuses[row] > 0).length,
    examples: Array.from(
      changed.filter((_, i) => i % stride === 0),
      (row) => ({
        ...labelTerm(review, index.terms[row]),
        proteinId: review.project.proteins[index.proteins[row]].fastaId,
        predicted: index.predicted[row],
        reconciled: index.reconciled[row],
        status: STATUSES[index.statuses[row]],
      }),
    ),
  };
}

export function decideInBulk(
  review: Review,
  index: SuggestionIndex,
  rows: Int32Array,
  verdict: Verdict,
  comment: string,
): void {
  const { curator, orcid, time } = review.signature();
  const decisions = Array.from(changedBy(index, rows, verdict), (row): NewDecision => {
    return {
      protein: index.proteins[row],
      term: index.terms[row],
      verdict,
      review: 'bulk',
      curator,
      orcid,
      time,
      comment,
    };
  });
  if (decisions.length === 0) refuse('That would change nothing.');
  review.record(
    `${VERBS[verdict]} ${decisions.length.toLocaleString('en')} in bulk${comment && `: ${comment}`}`,
    decisions,
  );
}
