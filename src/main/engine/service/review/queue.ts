import { isDecided, type QueueMode, STATUSES, type Status } from '../../../contract/review.ts';
import type { QueuePage, QueueRow } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import { crossesThreshold } from '../../curation/suggestions.ts';
import { surprise } from '../../similarity/information.ts';
import { labelProtein, labelTerm } from './describe.ts';
import type { Matches } from './filter.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SCORE_STEPS = 10_000;

/** A filter's matches in working order. The order is fixed when it is made, so rows stay put as they are decided. */
export class Queue {
  /** Rows from this one on have come up since it was made. */
  readonly firstNewRow: number;
  private readonly review: Review;
  private readonly index: SuggestionIndex;
  private readonly mode: QueueMode;
  private readonly matches: Matches;
  /** Proteins, terms or index rows, as the mode has it. */
  private readonly order: ArrayLike<number>;
  private readonly groups: Groups | undefined;

  constructor(review: Review, index: SuggestionIndex, mode: QueueMode, matches: Matches) {
    const { rows, bareProteins } = matches;
    this.firstNewRow = index.size;
    this.review = review;
    this.index = index;
    this.mode = mode;
    this.matches = matches;
    if (mode === 'confidence') {
      this.order = groupRows(rows, SCORE_STEPS + 1, (row) =>
        Math.round((1 - index.reconciled[row]) * SCORE_STEPS),
      ).rows;
      return;
    }
    const keys = mode === 'protein' ? index.proteins : index.terms;
    const keyCount = mode === 'protein' ? review.project.proteins.length : review.project.ontology.terms.length;
    const surprises = review.project.frequencies.map((share) => (mode === 'term' ? surprise(share) : 0));
    const { thresholds } = review.project;
    const weights = new Float64Array(keyCount).fill(-1);
    for (const row of rows) {
      // A protein is as urgent as its most changed suggestion; crossing the export threshold outweighs any change.
      const urgency =
        index.change(row) + Number(crossesThreshold(index.predicted[row], index.reconciled[row], thresholds));
      const key = keys[row];
      // A term is worth a look if it is suggested often and says much.
      weights[key] = mode === 'protein' ? Math.max(weights[key], urgency) : Math.max(0, weights[key]) + surprises[key];
    }
    this.groups = groupRows(rows, keyCount, (row) => keys[row]);
    const present = range(keyCount).filter((key) => weights[key] >= 0);
    this.order = present.sort((a, b) => weights[b] - weights[a]).concat(mode === 'protein' ? bareProteins : []);
  }

  page(offset: number, limit: number): QueuePage {
    const count = Math.max(0, Math.min(limit, this.order.length - offset));
    const rows = range(count).map((i) => this.row(this.order[offset + i]));
    const withStatus = (status: Status): number =>
      this.matches.rows.filter((row) => STATUSES[this.index.statuses[row]] === status).length;
    return {
      total: this.order.length,
      suggestions: this.matches.rows.length,
      rows,
      unknownIds: this.matches.unknownIds,
      audit: this.matches.isSample ? { accepted: withStatus('accepted'), rejected: withStatus('rejected') } : undefined,
    };
  }

  /** The matching index rows behind one protein, term or suggestion. */
  rowsOf(key: number): Int32Array {
    const { groups } = this;
    return groups ? groups.rows.subarray(groups.starts[key], groups.starts[key + 1]) : Int32Array.of(key);
  }

  /** The rarest of its likely suggestions says most about a protein. */
  private leadingTerm(protein: number): string | undefined {
    const { terms, reconciled } = this.index;
    const { frequencies, termNames } = this.review.project;
    const telling = (row: number): number => reconciled[row] ** 2 * surprise(frequencies[terms[row]]);
    const rows = this.index.rowsOf(protein);
    return termNames[terms[rows.sort((a, b) => telling(b) - telling(a))[0]]];
  }

  private row(key: number): QueueRow {
    const { review, index } = this;
    const rows = this.rowsOf(key);
    const counts = {
      suggestions: rows.length,
      decided: rows.filter((row) => isDecided(STATUSES[index.statuses[row]])).length,
    };
    const describe = (protein: number): QueueRow['protein'] => ({
      ...labelProtein(review, protein),
      state: review.state(protein),
      leadingTerm: this.leadingTerm(protein),
    });
    if (this.mode === 'protein') return { ...counts, protein: describe(key) };
    if (this.mode === 'term') return { ...counts, term: labelTerm(review, key) };
    const suggestion = {
      predicted: Number.isNaN(index.predicted[key]) ? null : index.predicted[key],
      reconciled: index.reconciled[key],
      status: STATUSES[index.statuses[key]],
    };
    return { ...counts, suggestion, protein: describe(index.proteins[key]), term: labelTerm(review, index.terms[key]) };
  }
}

interface Groups {
  rows: Int32Array;
  starts: Int32Array;
}

/** A stable counting sort. */
function groupRows(rows: Int32Array, keyCount: number, keyOf: (row: number) => number): Groups {
  const starts = new Int32Array(keyCount + 1);
  for (let i = 0; i < rows.length; i++) starts[keyOf(rows[i]) + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const sorted = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) sorted[next[keyOf(rows[i])]++] = rows[i];
  return { rows: sorted, starts };
}
