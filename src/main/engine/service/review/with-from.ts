// The donors and outside sources that a row's With/From names.

import { SUPPORT, supportOfCode } from '../../../contract/evidence.ts';
import { annotationsUnder, type GafDonor, ownXref } from '../../curation/gaf-rows.ts';
import type { Row } from '../../curation/policy.ts';
import type { Annotation } from '../../ontology/annotation-set.ts';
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

/** The protein's hits that have the term. */
export function carriersOf(review: Review, protein: number, term: number): number[] {
  return review.project.evidenceDonors(protein).filter((donor) => recordsOf(review, donor, term).length > 0);
}

const outside = (xrefs: string[]): GafDonor[] => xrefs.map((xref) => ({ xref, annotations: [] }));

/** What outside evidence names for a term, the trusted sources first. */
export function claimedFor(
  { project, ancestry }: Review,
  protein: number,
  term: number,
  trustedOnly: boolean,
): string[] {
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
    // A hit's term that scored too low to be stored.
    const carriers = decision ? carriersOf(review, protein, term) : [];
    if (carriers.length > 0) return yield* carriers.map((donor) => donors.donor(donor));
    // Another copy may hold other outside evidence, so an acceptance that did not rest on any names the exemplars.
    const exemplars = decision ? exemplarsOf(review, protein, term).map((donor) => donors.donor(donor)) : [];
    // A source that is not trusted has no part in a row until a curator accepts the term.
    const claimed = exemplars.length > 0 ? [] : claimedFor(review, protein, term, !decision);
    // GO drops an automatic row that names nothing.
    return yield* exemplars.length > 0 ? exemplars : outside(claimed.length > 0 ? claimed : [ownXref('accepted')]);
  }
  if (!settings.experimentsOnly) yield* outside(claimedFor(review, protein, term, true));
  if (support === SUPPORT.tool) return yield* outside([ownXref(run.fastaName)]);
  const counts = ({ evidence }: Annotation): boolean =>
    !settings.experimentsOnly || supportOfCode(evidence) === 'experiment';
  for (const donor of cited) if (recordsOf(review, donor, term).some(counts)) yield donors.donor(donor);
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
