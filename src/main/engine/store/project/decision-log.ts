import type { ReviewKind, Verdict } from '../../../contract/review.ts';
import type { Decision, NewDecision } from '../../curation/decisions.ts';
import type { Action } from '../../curation/history.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

// Both tables are append-only: an undo is one more action.

export function loadActions(db: Db): Action[] {
  return db.prepare<[], Action>('SELECT id, kind, target, label, curator, time FROM action ORDER BY id').all();
}

type DecisionRow = [
  number,
  number,
  number,
  Verdict,
  ReviewKind,
  string,
  string,
  string,
  string,
  string | null,
  string,
  string,
];

export function loadDecisions(db: Db): Decision[] {
  const sql =
    'SELECT action, protein, term, verdict, review, curator, orcid, time, comment, evidence, reference, with_from FROM decision ORDER BY id';
  return rawRows<DecisionRow>(db, sql).map((row) => {
    const [action, protein, term, verdict, review, curator, orcid, time, comment, evidence, reference, withFrom] = row;
    const citation = evidence === null ? undefined : { evidence, reference, withFrom };
    return { action, protein, term, verdict, review, curator, orcid, time, comment, citation };
  });
}

export function appendAction(db: Db, action: Action, decisions: NewDecision[]): void {
  insertRows(db, 'action', [[action.id, action.kind, action.target, action.label, action.curator, action.time]]);
  const rows = decisions.values().map(({ protein, term, verdict, review, curator, orcid, time, comment, citation }) => {
    const cited = [citation?.evidence ?? null, citation?.reference ?? null, citation?.withFrom ?? null];
    return [null, action.id, protein, term, verdict, review, curator, orcid, time, comment, ...cited];
  });
  insertRows(db, 'decision', rows);
}
