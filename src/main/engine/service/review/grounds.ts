// What a row, or an acceptance, rests on.

import { SUPPORT, supportOfCode } from '../../../contract/evidence.ts';
import { findSorted } from '../../base/arrays.ts';
import type { Statement } from '../../curation/decisions.ts';
import { annotationsUnder, type GafDonor, MAX_WITH_FROM, ownXref } from '../../curation/gaf-rows.ts';
import type { Row } from '../../curation/policy.ts';
import type { Annotation } from '../../ontology/annotation-set.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { Review } from './review.ts';

/** A donor's records at or below the term that this organism can have. */
export function recordsOf({ project, ancestry }: Review, donor: number, term: number): Annotation[] {
  return annotationsUnder(project.donors.donor(donor), term, ancestry).filter((each) => !project.forbidden[each.term]);
}

/** Carriers of a term for a protein that has no evidence for it, the most like that protein first. */
export function exemplarsOf({ project }: Review, protein: number, term: number): number[] {
  const own = project.embedding(protein);
  const ranked = project.donors
    .exemplars(term)
    .map(({ donor, embedding }) => ({ donor, likeness: cosine(own, embedding) }));
  return ranked.sort((a, b) => b.likeness - a.likeness).map(({ donor }) => donor);
}

const outside = (xrefs: string[]): GafDonor[] => xrefs.map((xref) => ({ xref, annotations: [] }));

/** What outside evidence names for a term, the trusted sources first. */
function claimedFor({ project, ancestry }: Review, protein: number, term: number, trustedOnly: boolean): string[] {
  const { trustedSources } = project.settings;
  if (trustedOnly && trustedSources.length === 0) return [];
  const claims = project.claims.of(protein).filter((each) => !each.isNegated && ancestry.isAtOrAbove(term, each.term));
  const trusted = claims.filter(({ source, isSuggested }) => isSuggested && trustedSources.includes(source));
  return [...new Set([...trusted, ...(trustedOnly ? [] : claims)].map(({ xref, source }) => xref || ownXref(source)))];
}

/** What With/From names for a row, best first. `cited` are the donors of the protein's evidence. */
export function* withFromOf(
  review: Review,
  protein: number,
  { term, decision }: Row,
  support: number,
  cited: number[],
): Generator<GafDonor> {
  const { donors, run, settings } = review.project;
  if (support === SUPPORT.none) {
    if (decision?.withFrom) {
      const annotations = [{ term, relation: decision.relation ?? '', evidence: '', isNegated: false }];
      return yield* decision.withFrom.split('|').map((xref) => ({ xref, annotations }));
    }
    // Another copy may hold other outside evidence, so an acceptance that did not rest on any names the exemplars.
    const exemplars = decision ? exemplarsOf(review, protein, term).map((donor) => donors.donor(donor)) : [];
    const claimed = exemplars.length > 0 ? [] : claimedFor(review, protein, term, false);
    // GO drops an automatic row that names nothing.
    return yield* exemplars.length > 0 ? exemplars : outside(claimed.length > 0 ? claimed : [ownXref('accepted')]);
  }
  if (!settings.experimentsOnly) yield* outside(claimedFor(review, protein, term, true));
  if (support === SUPPORT.tool) return yield* outside([ownXref(run.fastaName)]);
  const counts = ({ evidence }: Annotation): boolean =>
    !settings.experimentsOnly || supportOfCode(evidence) === 'experiment';
  for (const donor of cited) if (recordsOf(review, donor, term).some(counts)) yield donors.donor(donor);
}

export type Grounds = Partial<Pick<Statement, 'review' | 'citation' | 'withFrom' | 'relation' | 'comment'>>;

/**
 * What a plain acceptance keeps of its grounds, so that its row is the same in any copy of the project. It is
 * undefined where there are none, and the curator has to give their own. `offered` are the protein's offered terms.
 */
export function groundsOf(review: Review, protein: number, term: number, offered: ProteinScores): Grounds | undefined {
  const { standing } = review.rulings(protein);
  const returned = standing.filter((each) => each.verdict === 'return' && each.term === term);
  const position = findSorted(offered.terms, term);
  const kept = returned[0]?.comment ? { comment: returned[0].comment } : {};
  if (offered.support[position]) return kept;
  const earlier = standing.find((each) => each.withFrom && review.ancestry.isAtOrAbove(term, each.term));
  const withFrom = earlier?.withFrom ?? claimedFor(review, protein, term, false).slice(0, MAX_WITH_FROM).join('|');
  const isAccepted = review.rulings(protein).acceptances(term).length > 0;
  if (position < 0 && !earlier && !isAccepted) return undefined;
  return withFrom ? { ...kept, withFrom, relation: earlier?.relation } : kept;
}

/** One set of grounds for each citation that an upgrade has returned to the queue, and otherwise the plain ones. */
export function groundsOfSingle(review: Review, protein: number, term: number, offered: ProteinScores): Grounds[] {
  const returned = review
    .rulings(protein)
    .standing.filter((each) => each.verdict === 'return' && each.term === term && each.citation);
  if (returned.length > 0)
    return returned.map(({ review: kind, citation, comment }) => ({ review: kind, citation, comment }));
  const plain = groundsOf(review, protein, term, offered);
  return plain ? [plain] : [];
}

function cosine(a: Uint8Array, b: Uint8Array): number {
  let [product, squaresA, squaresB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    product += a[i] * b[i];
    squaresA += a[i] * a[i];
    squaresB += b[i] * b[i];
  }
  return product / Math.sqrt(squaresA * squaresB || 1);
}
