import type { Statement } from 'better-sqlite3';
import { type Db, insertRows, rawRows } from '../database.ts';

/** What another tool, or the project before an upgrade, says of a protein and a term. It never changes a score. */
export interface StoredClaim {
  protein: number;
  term: number;
  source: string;
  score: number | null;
  isNegated: boolean;
  /** It has a place in the queue, and can be accepted although it was not predicted. */
  isSuggested: boolean;
  xref: string;
  detail: string;
}

export class Claims {
  private readonly db: Db;
  private readonly select: Statement<[number], StoredClaim>;

  constructor(db: Db) {
    this.db = db;
    this.select = db.prepare<[number], StoredClaim>(
      'SELECT protein, term, source, score, negated AS isNegated, suggested AS isSuggested, xref, detail FROM claim WHERE protein = ? ORDER BY rowid',
    );
  }

  of(protein: number): StoredClaim[] {
    return this.select
      .all(protein)
      .map((row) => ({ ...row, isNegated: Boolean(row.isNegated), isSuggested: Boolean(row.isSuggested) }));
  }

  suggestedTerms(protein: number): number[] {
    return [...new Set(this.of(protein).flatMap(({ term, isSuggested }) => (isSuggested ? term : [])))];
  }

  sources(): string[] {
    return rawRows<[string]>(this.db, 'SELECT DISTINCT source FROM claim ORDER BY source').flat();
  }

  suggestedBy(source: string): [protein: number, term: number][] {
    return this.db
      .prepare<[string], [number, number]>('SELECT protein, term FROM claim WHERE source = ? AND suggested')
      .raw()
      .all(source);
  }

  add(claims: StoredClaim[]): void {
    const rows = claims
      .values()
      .map((each) => [
        each.protein,
        each.term,
        each.source,
        each.score,
        Number(each.isNegated),
        Number(each.isSuggested),
        each.xref,
        each.detail,
      ]);
    insertRows(this.db, 'claim', rows);
  }
}
