// The evidence that an acceptance is recorded with.

import { findSorted } from '../../base/arrays.ts';
import type { Statement } from '../../curation/decisions.ts';
import { MAX_WITH_FROM } from '../../curation/gaf-rows.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { Review } from './review.ts';
import { carriersOf, claimedFor } from './with-from.ts';

export type AcceptanceEvidence = Partial<Pick<Statement, 'review' | 'citation' | 'withFrom' | 'relation' | 'comment'>>;

/**
 * What a plain acceptance keeps of its evidence, so that its row is the same in any copy of the project. It is
 * undefined where there is none, and the curator has to give their own. `offered` are the protein's offered terms.
 */
export function acceptanceEvidence(
  review: Review,
  protein: number,
  term: number,
  offered: ProteinScores,
): AcceptanceEvidence | undefined {
  const { standing } = review.rulings(protein);
  const returned = standing.filter((each) => each.verdict === 'return' && each.term === term);
  const position = findSorted(offered.terms, term);
  const kept = returned[0]?.comment ? { comment: returned[0].comment } : {};
  if (offered.support[position]) return kept;
  const earlier = standing.find((each) => each.withFrom && review.ancestry.isAtOrAbove(term, each.term));
  const withFrom = earlier?.withFrom ?? claimedFor(review, protein, term, false).slice(0, MAX_WITH_FROM).join('|');
  const isAccepted = review.rulings(protein).acceptances(term).length > 0;
  if (position < 0 && !earlier && !isAccepted) return carriersOf(review, protein, term).length > 0 ? kept : undefined;
  return withFrom ? { ...kept, withFrom, relation: earlier?.relation } : kept;
}

/** One for each citation that an upgrade has returned to the queue, and otherwise the plain one. */
export function singleAcceptanceEvidence(
  review: Review,
  protein: number,
  term: number,
  offered: ProteinScores,
): AcceptanceEvidence[] {
  const returned = review
    .rulings(protein)
    .standing.filter((each) => each.verdict === 'return' && each.term === term && each.citation);
  if (returned.length > 0)
    return returned.map(({ review: kind, citation, relation, comment }) => ({
      review: kind,
      citation,
      relation,
      comment,
    }));
  const plain = acceptanceEvidence(review, protein, term, offered);
  return plain ? [plain] : [];
}
