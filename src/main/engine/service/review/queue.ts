import { isDecided, type QueueMode, STATUSES, type Status } from '../../../contract/review.ts';
import type { QueuePage, QueueRow } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import { surprise } from '../../similarity/information.ts';
import { labelTerm } from './describe.ts';
import type { Matches } from './filter.ts';
import type { ProteinLabels } from './protein-labels.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SCORE_STEPS = 10_000;

export interface QueueSources {
  review: Review;
  index: SuggestionIndex;
  labels: ProteinLabels;
}

/** A filter's matches in working order. The order is fixed when it is made, so rows stay put as they are decided. */
export class Queue {
  /** Rows from this one on have come up since it was made. */
  private readonly firstNewRow: number;
  private readonly sources: QueueSources;
  private readonly mode: QueueMode;
  private readonly matches: Matches;
  /** Proteins, terms or index rows, as the mode has it. */
  private readonly order: ArrayLike<number>;
  private readonly groups: Groups | undefined;

  constructor(sources: QueueSources, mode: QueueMode, matches: Matches) {
    const { review, index } = sources;
    const { rows } = matches;
    this.firstNewRow = index.size;
    this.sources = sources;
    this.mode = mode;
    this.matches = matches;
    if (mode === 'confidence') {
      const stepsFromTop = (row: number): number => Math.round((1 - index.reconciled[row]) * SCORE_STEPS);
      this.order = groupRows(rows, SCORE_STEPS + 1, stepsFromTop).rows;
    } else if (mode === 'inconsistency') {
      const stakes = Float32Array.from(rows, (row) => Math.abs(this.bitsMoved(row)));
      this.order = range(rows.length)
        .sort((a, b) => stakes[b] - stakes[a])
        .map((i) => rows[i]);
    } else if (mode === 'protein') {
      this.groups = groupRows(rows, review.project.proteins.length, (row) => index.proteins[row]);
      this.order = matches.proteins;
    } else {
      const { frequencies } = review.project;
      this.groups = groupRows(rows, frequencies.length, (row) => index.terms[row]);
      const { starts } = this.groups;
      const present = range(frequencies.length).filter((term) => starts[term + 1] > starts[term]);
      // A term is worth a look if it is suggested often and says much.
      const weights = new Float64Array(frequencies.length);
      for (const term of present) weights[term] = (starts[term + 1] - starts[term]) * surprise(frequencies[term]);
      this.order = present.sort((a, b) => weights[b] - weights[a]);
    }
  }

  page(offset: number, limit: number): QueuePage {
    const { rows: all, unknownIds, isSample } = this.matches;
    const count = Math.max(0, Math.min(limit, this.order.length - offset));
    const withStatus = (status: Status): number =>
      all.filter((row) => STATUSES[this.sources.index.statuses[row]] === status).length;
    return {
      total: this.order.length,
      suggestions: all.length,
      rows: range(count).map((i) => this.row(this.order[offset + i])),
      unknownIds,
      audit: isSample ? { accepted: withStatus('accepted'), rejected: withStatus('rejected') } : undefined,
    };
  }

  /** The first row from this one on with a suggestion that is not decided. Null if there is none. */
  nextOpen(from: number): number | null {
    for (let position = from; position < this.order.length; position++)
      if (this.rowsOf(this.order[position]).some((row) => !this.isDecided(row))) return position;
    return null;
  }

  /** The matching index rows behind one protein, term or suggestion. */
  rowsOf(key: number): Int32Array {
    const { groups } = this;
    return groups ? groups.rows.subarray(groups.starts[key], groups.starts[key + 1]) : Int32Array.of(key);
  }

  /** In a queue of proteins: one's matching items, with the ancestors that have since taken a rejected term's place. */
  itemsOf(protein: number): number[] {
    const { review, index } = this.sources;
    const matching = this.rowsOf(protein);
    const takesPlace = (row: number): boolean =>
      row >= this.firstNewRow &&
      matching.some((each) => review.ancestry.isAtOrAbove(index.terms[row], index.terms[each]));
    return [...matching, ...index.rowsOf(protein).filter(takesPlace)];
  }

  /** One term's suggestions as they were when this queue was made, the likeliest first. */
  within(term: number): Queue {
    return new Queue(this.sources, 'confidence', { ...this.matches, rows: this.rowsOf(term) });
  }

  private isDecided(row: number): boolean {
    return isDecided(STATUSES[this.sources.index.statuses[row]]);
  }

  /** The change in the information that the protein is expected to have from this term. */
  private bitsMoved(row: number): number {
    const { review, index } = this.sources;
    const term = index.terms[row];
    // Without a reference to count in, each term below the root is taken to halve its parents' proteins.
    const bits = review.project.information[term] || review.ancestry.of(term).length - 1;
    return bits * (index.reconciled[row] - index.predicted[row]);
  }

  /** The rarest of its rows of the GAF says most about a protein. */
  private leadingTerm(protein: number): string | undefined {
    const { review, index } = this.sources;
    const { terms, reconciled, isExported } = index;
    const { frequencies, termNames } = review.project;
    const telling = (row: number): number => reconciled[row] ** 2 * surprise(frequencies[terms[row]]);
    const rows = index.rowsOf(protein).filter((row) => isExported[row]);
    return termNames[terms[rows.sort((a, b) => telling(b) - telling(a))[0]]];
  }

  private row(key: number): QueueRow {
    const { review, index, labels } = this.sources;
    const rows = this.mode === 'protein' ? this.itemsOf(key) : [...this.rowsOf(key)];
    const counts = {
      suggestions: rows.length,
      decided: rows.filter((row) => this.isDecided(row)).length,
    };
    const describe = (protein: number): QueueRow['protein'] => ({
      ...labels.of(protein),
      state: review.state(protein),
      leadingTerm: this.leadingTerm(protein),
    });
    if (this.mode === 'protein') return { ...counts, protein: describe(key) };
    if (this.mode === 'term') return { ...counts, term: labelTerm(review, key) };
    return {
      ...counts,
      protein: describe(index.proteins[key]),
      term: labelTerm(review, index.terms[key]),
      suggestion: {
        predicted: Number.isNaN(index.predicted[key]) ? null : index.predicted[key],
        reconciled: index.reconciled[key],
        status: STATUSES[index.statuses[key]],
      },
      bitsMoved: this.mode === 'inconsistency' ? this.bitsMoved(key) : undefined,
    };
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
