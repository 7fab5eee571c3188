// What a source of outside evidence held on the other side of an action, so that the action can be undone and redone.

import type { Db } from '../database.ts';

const COLUMNS = {
  claim: ['protein', 'term', 'source', 'score', 'negated', 'suggested', 'xref', 'detail'],
  finding: ['protein', 'source', 'kind', 'id', 'name', 'entry', 'start', 'end'],
};

/** Keeps a copy of the source's rows for the action. */
export function keepEvidence(db: Db, action: number, source: string): void {
  for (const [table, columns] of Object.entries(COLUMNS))
    db.prepare(
      `INSERT INTO earlier_evidence SELECT ?, '${table}', json_group_array(json_array(${columns}) ORDER BY rowid)
       FROM ${table} WHERE source = ? GROUP BY protein`,
    ).run(action, source);
}

/** Exchanges the source's rows with the action's copy. Returns the proteins that have a claim in either. */
export function swapEvidence(db: Db, action: number, source: string): Set<number> {
  const claimed = db.prepare<[string], number>('SELECT DISTINCT protein FROM claim WHERE source = ?').pluck();
  const before = claimed.all(source);
  db.prepare('UPDATE earlier_evidence SET action = 0 WHERE action = ?').run(action);
  keepEvidence(db, action, source);
  for (const [table, columns] of Object.entries(COLUMNS)) {
    db.prepare(`DELETE FROM ${table} WHERE source = ?`).run(source);
    db.exec(`INSERT INTO ${table} SELECT ${columns.map((_, i) => `value ->> ${i}`)}
      FROM earlier_evidence, json_each(rows) WHERE action = 0 AND origin = '${table}'`);
  }
  db.exec('DELETE FROM earlier_evidence WHERE action = 0');
  return new Set([...before, ...claimed.all(source)]);
}
