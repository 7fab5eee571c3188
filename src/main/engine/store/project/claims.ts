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

type Row = [
  term: number,
  source: string,
  score: number | null,
  negated: number,
  suggested: number,
  xref: string,
  detail: string,
];

export class Claims {
  private readonly db: Db;
  private readonly select: Statement<[number], Row>;
  private readonly selectTerms: Statement<[protein: number, leastSuggested: number], number>;

  constructor(db: Db) {
    this.db = db;
    this.select = db
      .prepare<[number], Row>(
        'SELECT term, source, score, negated, suggested, xref, detail FROM claim WHERE protein = ? ORDER BY rowid',
      )
      .raw();
    this.selectTerms = db
      .prepare<[number, number], number>('SELECT term FROM claim WHERE protein = ? AND suggested >= ? ORDER BY rowid')
      .pluck();
  }

  of(protein: number): StoredClaim[] {
    return this.select.all(protein).map(([term, source, score, negated, suggested, xref, detail]) => ({
      protein,
      term,
      source,
      score,
      isNegated: negated === 1,
      isSuggested: suggested === 1,
      xref,
      detail,
    }));
  }

  /** Of all its claims. */
  terms(protein: number): number[] {
    return this.selectTerms.all(protein, 0);
  }

  suggestedTerms(protein: number): number[] {
    return [...new Set(this.selectTerms.all(protein, 1))];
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
