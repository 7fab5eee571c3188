import type { Citation } from '../../contract/inputs.ts';
import type { ReviewKind, Status, Verdict } from '../../contract/review.ts';
import { REVIEWS } from '../../contract/review.ts';
import type { Ancestry } from '../ontology/graph.ts';

export interface NewDecision {
  protein: number;
  term: number;
  verdict: Verdict;
  review: ReviewKind;
  curator: string;
  orcid: string;
  /** ISO 8601. */
  time: string;
  comment: string;
  /** Present where the review was `alignment` or `added`. */
  citation?: Citation;
}

export interface Decision extends NewDecision {
  action: number;
}

export const STATUS_OF: Partial<Record<Verdict, Status>> = {
  accept: 'accepted',
  reject: 'rejected',
  defer: 'deferred',
};

/**
 * The effect of one protein's decisions. Accepting reaches ancestors and rejecting reaches descendants.
 * Where two meet, a single decision outranks a bulk one, and otherwise the later wins. A term decided
 * twice keeps only the winning decision, so changing one's mind leaves nothing behind.
 */
export class Rulings {
  /** Highest rank first, at most one for each term. */
  readonly inForce: NewDecision[];
  readonly holdsDecisionsFixed: boolean;
  private readonly ancestry: Ancestry;

  /** `decisions` are oldest first. */
  constructor(decisions: NewDecision[], ancestry: Ancestry) {
    this.ancestry = ancestry;
    this.holdsDecisionsFixed = decisions.some((each) => each.verdict === 'reconcile');
    const ranked = decisions.filter((each) => each.verdict in STATUS_OF).reverse();
    ranked.sort((a, b) => Number(REVIEWS[b.review].isSingle) - Number(REVIEWS[a.review].isSingle));
    const seen = new Set<number>();
    this.inForce = ranked.filter(({ term }) => !seen.has(term) && seen.add(term));
  }

  /** The decision that settles a term, be it on the term itself or reaching it from another. */
  governing(term: number): NewDecision | undefined {
    return this.inForce.find((each) => {
      if (each.verdict === 'accept') return this.ancestry.isAtOrAbove(term, each.term);
      return each.verdict === 'reject' && this.ancestry.isAtOrAbove(each.term, term);
    });
  }

  own(term: number): NewDecision | undefined {
    return this.inForce.find((each) => each.term === term);
  }

  status(term: number): Status {
    const decision = this.governing(term) ?? this.own(term);
    return (decision && STATUS_OF[decision.verdict]) ?? 'undecided';
  }

  /** The standing decisions on other terms that a new verdict would overturn, wholly or in part. */
  contradictedBy(term: number, verdict: Verdict): NewDecision[] {
    return this.inForce.filter((each) => {
      if (each.term === term || this.status(each.term) !== STATUS_OF[each.verdict]) return false;
      if (verdict === 'accept') return each.verdict === 'reject' && this.ancestry.isAtOrAbove(each.term, term);
      return verdict === 'reject' && each.verdict === 'accept' && this.ancestry.isAtOrAbove(term, each.term);
    });
  }
}
