import { FUNCTIONS_KNOWN, isOnProtein, STATUSES } from '../../../contract/review.ts';
import { findSorted, sum } from '../../base/arrays.ts';
import type { Decision } from '../../curation/decisions.ts';
import type { Row } from '../../curation/policy.ts';
import { LIKELY, SHOWN } from '../../curation/suggestions.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import type { Review } from './review.ts';

const END = -1;
const COLUMNS = ['next', 'proteins', 'terms', 'predicted', 'reconciled', 'identity', 'statuses', 'isExported'] as const;

/**
 * Every item of the review in flat columns, kept in step with the decisions, so that a filter is one scan. The items are
 * the suggestions, the rows of the GAF and the decided terms. A row keeps its number for good, since queues hold it.
 */
export class SuggestionIndex {
  size = 0;
  /** A protein's rows are `first[protein]`, then `next[row]` until that is negative. */
  readonly first: Int32Array;
  next = new Int32Array();
  proteins = new Int32Array();
  terms = new Int32Array();
  predicted = new Float32Array();
  reconciled = new Float32Array();
  identity = new Float32Array();
  /** Positions in `STATUSES`. */
  statuses = new Uint8Array();
  isExported = new Uint8Array();
  /** By protein: what the policy starts from, what it gives, and a position in `FUNCTIONS_KNOWN`. */
  readonly likely: number[][] = [];
  readonly exported: Row[][] = [];
  readonly functionsKnown: Uint8Array;
  private readonly review: Review;
  /** The stored suggestions of protein p are the rows from starts[p] up to starts[p + 1]. */
  private readonly starts: Int32Array;
  /** By protein and term, the rows that decisions have ever brought up. */
  private readonly brought = new Map<number, Map<number, number>>();
  private readonly reconciledAgain = new Set<number>();

  constructor(review: Review) {
    const stored = review.project.suggestions();
    this.review = review;
    this.first = new Int32Array(stored.length);
    this.starts = new Int32Array(stored.length + 1);
    this.functionsKnown = new Uint8Array(stored.length);
    this.reserve(sum(stored.map(({ terms }) => terms.length)));
    stored.forEach(({ terms, roles, predicted, reconciled, identity }, protein) => {
      const likely = review.trustedTerms(protein);
      for (let i = 0; i < terms.length; i++) {
        if (roles[i] & LIKELY) likely.push(terms[i]);
        if (roles[i] & SHOWN) this.add(protein, terms[i], predicted[i], reconciled[i], identity[i]);
      }
      this.likely.push(likely);
      this.starts[protein + 1] = this.size;
    });
    this.refresh(stored.keys());
  }

  refresh(proteins: Iterable<number>): void {
    const { review } = this;
    for (const protein of proteins) {
      const rulings = review.rulings(protein);
      const candidates = review.candidates(protein, rulings, this.likely[protein]);
      const exported = review.policy.rows(candidates);
      this.exported[protein] = exported;
      this.functionsKnown[protein] = FUNCTIONS_KNOWN.indexOf(review.policy.functionKnown(candidates, exported));
      let scores: ProteinScores | undefined;
      const scoresNow = (): ProteinScores => {
        scores ??= review.curated(protein).scores;
        return scores;
      };
      const rows = this.link(protein, exported, rulings.standing, scoresNow);
      const wasRescored = this.reconciledAgain.delete(protein);
      if (rulings.holdsDecisionsFixed) this.reconciledAgain.add(protein);
      for (const row of rows) {
        const term = this.terms[row];
        this.statuses[row] = STATUSES.indexOf(rulings.status(term));
        this.isExported[row] = Number(exported.some((each) => each.term === term));
        if (wasRescored || rulings.holdsDecisionsFixed)
          this.reconciled[row] = scoresNow().reconciled[findSorted(scoresNow().terms, term)] ?? 0;
      }
    }
  }

  rowsOf(protein: number): number[] {
    const rows: number[] = [];
    for (let row = this.first[protein]; row !== END; row = this.next[row]) rows.push(row);
    return rows;
  }

  change(row: number): number {
    return Math.abs(this.reconciled[row] - this.predicted[row]) || 0;
  }

  /** It is no stored suggestion. */
  isBroughtUp(row: number): boolean {
    return row >= this.starts[this.first.length];
  }

  /** Chains the protein's present items. Returns its rows, with those that are items no longer. */
  private link(protein: number, exported: Row[], standing: Decision[], scoresNow: () => ProteinScores): number[] {
    const [start, end] = [this.starts[protein], this.starts[protein + 1]];
    const suggested = this.terms.subarray(start, end);
    const further = new Set<number>();
    for (const { term } of exported) if (findSorted(suggested, term) < 0) further.add(term);
    for (const { term, verdict } of standing)
      if (findSorted(suggested, term) < 0 && !isOnProtein(verdict)) further.add(term);
    const brought = this.brought.get(protein) ?? new Map<number, number>();
    for (const term of further) {
      if (brought.has(term)) continue;
      const { terms, predicted, reconciled, identity } = scoresNow();
      const i = findSorted(terms, term);
      this.brought.set(protein, brought.set(term, this.add(protein, term, predicted[i], reconciled[i], identity[i])));
    }
    const stored: number[] = [];
    for (let row = start; row < end; row++) stored.push(row);
    const items =
      further.size > 0 ? [...stored, ...further.values().map((term) => brought.get(term) as number)] : stored;
    this.first[protein] = items[0] ?? END;
    for (let i = 0; i < items.length; i++) this.next[items[i]] = items[i + 1] ?? END;
    return brought.size > 0 ? [...stored, ...brought.values()] : stored;
  }

  private add(protein: number, term: number, predicted: number, reconciled: number, identity: number): number {
    if (this.size === this.terms.length) this.reserve(Math.ceil(1.25 * this.size) + 64);
    const row = this.size++;
    this.proteins[row] = protein;
    this.terms[row] = term;
    this.predicted[row] = predicted;
    this.reconciled[row] = reconciled;
    this.identity[row] = identity;
    return row;
  }

  private reserve(capacity: number): void {
    for (const name of COLUMNS) {
      const { buffer, BYTES_PER_ELEMENT } = this[name];
      const Column = this[name].constructor as new (buffer: ArrayBuffer) => unknown;
      Object.assign(this, { [name]: new Column(buffer.transfer(capacity * BYTES_PER_ELEMENT)) });
    }
  }
}
