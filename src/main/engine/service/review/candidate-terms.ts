// Terms that a curator might give a protein in place of, or besides, its suggestions.

import type { CandidateTerm, HitView, TermStanding } from '../../../contract/protein.ts';
import { findSorted, listAt, range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { RESTRICTION_REASONS } from '../../curation/term-rules.ts';
import { acceptanceEvidence } from './acceptance-evidence.ts';
import { labelTerm } from './describe.ts';
import { groupRecords, labelDonor, leadingHit, specificRecords, viewAlignment } from './hits.ts';
import type { Review } from './review.ts';
import { recordsOf } from './with-from.ts';

/** Without a donor, the leading hit. Null for a protein that has none. */
export function viewHit(review: Review, protein: number, donor?: number): HitView | null {
  const { project } = review;
  const hit =
    donor === undefined ? leadingHit(review, protein) : project.evidence(protein).find((each) => each.donor === donor);
  if (!hit && donor !== undefined) throw new UserError('bad-input', "That protein is not among this one's hits.");
  if (!hit) return null;
  const standingOf = standings(review, protein);
  const records = groupRecords(review, specificRecords(review, hit.donor));
  return {
    protein,
    donor: hit.donor,
    records: records.map((record) => ({ ...record, ...standingOf(record.term) })),
    alignment:
      hit.kind === 'alignment'
        ? viewAlignment(hit, project.record(protein).sequence, project.donors.sequence(hit.donor))
        : undefined,
  };
}

/** The hits' own terms that the GAF does not state yet: those of `firstDonor`, and then those of the best hits. */
export function termsOfHits(review: Review, protein: number, firstDonor?: number): CandidateTerm[] {
  const terms = recordedTerms(review, protein, firstDonor);
  return describeCandidates(review, protein, terms).filter(({ isStated, restriction }) => !isStated && !restriction);
}

/** A term's children, and the deeper terms that hits have. Those with evidence come first. */
export function termsBelow(review: Review, protein: number, term: number): CandidateTerm[] {
  const { parents, aspects } = review.project.ontology.graph;
  const children = range(aspects.length).filter((each) => each > term && listAt(parents, each).includes(term));
  const recorded = recordedTerms(review, protein).filter(
    (each) => each !== term && review.ancestry.isAtOrAbove(term, each),
  );
  return describeCandidates(review, protein, [...new Set([...recorded, ...children])])
    .filter(({ term: each }) => !review.project.forbidden[each])
    .sort(
      (a, b) =>
        Number(a.restriction !== undefined) - Number(b.restriction !== undefined) ||
        (b.score ?? 0) - (a.score ?? 0) ||
        b.carriers - a.carriers ||
        a.name.localeCompare(b.name, 'en'),
    );
}

export function describeCandidates(review: Review, protein: number, terms: number[]): CandidateTerm[] {
  const { project } = review;
  const hits = project.evidence(protein);
  const offered = review.offered(protein);
  const standingOf = standings(review, protein);
  return terms.map((term) => {
    const carriers = hits.filter(({ donor }) => recordsOf(review, donor, term).length > 0);
    const [best] = carriers;
    return {
      ...labelTerm(review, term),
      ...standingOf(term),
      definition: project.go.definition(term),
      carriers: carriers.length,
      best: best && {
        ...labelDonor(review, protein, best),
        codes: groupRecords(review, recordsOf(review, best.donor, term))[0].codes,
      },
      needsCitation: !acceptanceEvidence(review, protein, term, offered),
    };
  });
}

function recordedTerms(review: Review, protein: number, firstDonor?: number): number[] {
  const { project } = review;
  const donors = project.evidenceDonors(protein).sort((a, b) => Number(b === firstDonor) - Number(a === firstDonor));
  const byRarity = (a: number, b: number): number => project.counts.carriers[a] - project.counts.carriers[b];
  const termsOf = (donor: number): number[] =>
    specificRecords(review, donor).flatMap(({ term, isNegated }) => (isNegated ? [] : term));
  return [...new Set(donors.flatMap((donor) => termsOf(donor).sort(byRarity)))];
}

function standings(review: Review, protein: number): (term: number) => TermStanding {
  const curated = review.curated(protein);
  const { terms, predicted, reconciled } = curated.scores;
  const stated = review.ancestry.walker.closure(review.policy.rows(curated).map(({ term }) => term));
  return (term) => {
    const position = findSorted(terms, term);
    const restriction = review.rules.restrictionOf(term);
    return {
      score: position < 0 || Number.isNaN(predicted[position]) ? null : reconciled[position],
      status: curated.rulings.status(term),
      isStated: findSorted(stated, term) >= 0,
      restriction: restriction && RESTRICTION_REASONS[restriction],
    };
  };
}
