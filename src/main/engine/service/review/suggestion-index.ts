import { REVIEWS, STATUSES } from '../../../contract/review.ts';
import { findSorted, sum } from '../../base/arrays.ts';
import type { Review } from './review.ts';

/**
 * Every suggestion of the genome in flat columns, kept in step with the decisions, so that a filter is
 * one scan. Protein p owns the rows from starts[p] up to starts[p + 1].
 */
export class SuggestionIndex {
  readonly starts: Int32Array;
  readonly proteins: Int32Array;
  readonly terms: Int32Array;
  readonly predicted: Float32Array;
  readonly reconciled: Float32Array;
  readonly identity: Float32Array;
  /** Positions in `STATUSES`. */
  readonly statuses: Uint8Array;
  /** 1 where a decision on a single term stands, which no bulk decision can overrule. */
  readonly settledSingly: Uint8Array;
  private readonly review: Review;
  private readonly reconciledAgain = new Set<number>();

  constructor(review: Review) {
    const stored = review.project.suggestions();
    const size = sum(stored.map(({ terms }) => terms.length));
    this.review = review;
    this.starts = new Int32Array(stored.length + 1);
    this.proteins = new Int32Array(size);
    this.terms = new Int32Array(size);
    this.predicted = new Float32Array(size);
    this.reconciled = new Float32Array(size);
    this.identity = new Float32Array(size);
    this.statuses = new Uint8Array(size);
    this.settledSingly = new Uint8Array(size);
    stored.forEach((own, protein) => {
      const start = this.starts[protein];
      this.starts[protein + 1] = start + own.terms.length;
      this.proteins.fill(protein, start, this.starts[protein + 1]);
      this.terms.set(own.terms, start);
      for (const column of ['predicted', 'reconciled', 'identity'] as const) this[column].set(own[column], start);
    });
    this.refresh(review.history.decidedProteins());
  }

  refresh(proteins: Iterable<number>): void {
    for (const protein of proteins) {
      const rulings = this.review.rulings(protein);
      const wasRescored = this.reconciledAgain.delete(protein);
      if (rulings.holdsDecisionsFixed) this.reconciledAgain.add(protein);
      const scores = wasRescored || rulings.holdsDecisionsFixed ? this.review.curated(protein).scores : undefined;
      const singles = rulings.inForce.some((decision) => REVIEWS[decision.review].isSingle);
      for (let row = this.starts[protein]; row < this.starts[protein + 1]; row++) {
        const term = this.terms[row];
        this.statuses[row] = STATUSES.indexOf(rulings.status(term));
        this.settledSingly[row] = Number(
          singles && [rulings.governing(term), rulings.own(term)].some((each) => each && REVIEWS[each.review].isSingle),
        );
        if (scores) this.reconciled[row] = scores.reconciled[findSorted(scores.terms, term)];
      }
    }
  }

  change(row: number): number {
    return Math.abs(this.reconciled[row] - this.predicted[row]) || 0;
  }
}
