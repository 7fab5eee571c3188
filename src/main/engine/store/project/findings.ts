import type { Statement } from 'better-sqlite3';
import type { Finding } from '../../formats/annotations/tools/layout.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

export interface StoredFinding extends Finding {
  protein: number;
  source: string;
}

type Row = [
  source: string,
  kind: Finding['kind'],
  id: string,
  name: string,
  entry: string,
  start: number | null,
  end: number | null,
];

/** Other tools' domains, EC numbers and KEGG orthologs. */
export class Findings {
  private readonly db: Db;
  private readonly select: Statement<[number], Row>;

  constructor(db: Db) {
    this.db = db;
    this.select = db
      .prepare<[number], Row>(
        'SELECT source, kind, id, name, entry, start, end FROM finding WHERE protein = ? ORDER BY start, rowid',
      )
      .raw();
  }

  of(protein: number): StoredFinding[] {
    return this.select.all(protein).map(([source, kind, id, name, entry, start, end]) => ({
      protein,
      source,
      kind,
      id,
      name,
      entry,
      start: start ?? undefined,
      end: end ?? undefined,
    }));
  }

  add(findings: StoredFinding[]): void {
    const rows = findings
      .values()
      .map(({ protein, source, kind, id, name = '', entry = '', start = null, end = null }) => [
        protein,
        source,
        kind,
        id,
        name,
        entry,
        start,
        end,
      ]);
    insertRows(this.db, 'finding', rows);
  }

  /** Each source of claims or findings, with its numbers of proteins and of suggested terms. */
  sources(): { source: string; proteins: number; terms: number }[] {
    const sql = `SELECT source, count(DISTINCT protein), count(term) FROM (
      SELECT source, protein, iif(suggested, term, NULL) AS term FROM claim UNION SELECT source, protein, NULL FROM finding
    ) GROUP BY source ORDER BY source`;
    return rawRows<[string, number, number]>(this.db, sql).map(([source, proteins, terms]) => ({
      source,
      proteins,
      terms,
    }));
  }

  /** Deletes a source's claims and findings on one protein. Returns whether there were any. */
  forget(source: string, protein: number): boolean {
    const deleted = ['claim', 'finding'].map((table) =>
      this.db.prepare(`DELETE FROM ${table} WHERE protein = ? AND source = ?`).run(protein, source),
    );
    return deleted.some(({ changes }) => changes > 0);
  }
}
