// Both tables are append-only: an undo is one more action.

import type { ReviewKind, Verdict } from '../../../contract/review.ts';
import type { Decision } from '../../curation/decisions.ts';
import type { Action } from '../../curation/history.ts';
import { checksumOf } from '../../genome/resolver.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

/** Names a sequence in a decision. Empty where there is none. */
export const sequenceChecksum = (sequence: string): string => sequence && `md5:${checksumOf(sequence)}`;

/** The columns from `uid` on are null in format 1. */
export type DecisionRow = [
  id: number,
  action: number,
  protein: number,
  term: number,
  verdict: Verdict,
  review: ReviewKind,
  curator: string,
  orcid: string,
  time: string,
  comment: string,
  evidence: string | null,
  reference: string,
  withFrom: string | null,
  uid?: string,
  supersedes?: string,
  merged?: number,
  details?: string | null,
  fastaId?: string,
  goId?: string,
  checksum?: string,
];

export function decisionOf(row: DecisionRow): Decision {
  const [, , protein, term, verdict, review, curator, orcid, time, comment, evidence, reference, withFrom] = row;
  const { 13: id = '', 14: links, 16: details } = row;
  const supersedes = links ? links.split(' ') : [];
  const decision: Decision = { id, supersedes, protein, term, verdict, review, curator, orcid, time, comment };
  if (evidence !== null) decision.citation = { evidence, reference, withFrom: withFrom ?? '' };
  else if (withFrom) decision.withFrom = withFrom;
  return details ? Object.assign(decision, JSON.parse(details)) : decision;
}

export function loadActions(db: Db): Action[] {
  const actions = db
    .prepare<[], Omit<Action, 'change'> & { change: string | null }>('SELECT * FROM action ORDER BY id')
    .all()
    .map(
      (row): Action => ({ ...row, change: row.change ? JSON.parse(row.change) : undefined, decisions: [], merged: [] }),
    );
  const byId = new Map(actions.map((action) => [action.id, action]));
  const sql = `SELECT id, action, protein, term, verdict, review, curator, orcid, time, comment, evidence, reference,
    with_from, uid, supersedes, merged, details FROM decision ORDER BY id`;
  for (const row of rawRows<DecisionRow>(db, sql))
    byId.get(row[1])?.[row[15] ? 'merged' : 'decisions'].push(decisionOf(row));
  return actions;
}

/** Each decision also names its protein and term in full, so that it can be salvaged whatever else is damaged. */
export function appendAction(
  db: Db,
  ontology: Ontology,
  { id, kind, target, label, curator, time, change, decisions, merged }: Action,
): void {
  insertRows(db, 'action', [[id, kind, target, label, curator, time, change ? JSON.stringify(change) : null]]);
  const selectProtein = db
    .prepare<[number], string[]>('SELECT fasta_id, sequence FROM protein JOIN protein_text USING (id) WHERE id = ?')
    .raw();
  let last = { protein: -1, fastaId: '', checksum: '' };
  const rowOf = (each: Decision, isMerged: boolean): unknown[] => {
    const { protein, term, citation, names, reason, relation } = each;
    if (last.protein !== protein) {
      const [fastaId, sequence] = selectProtein.get(protein) as string[];
      last = { protein, fastaId, checksum: sequenceChecksum(sequence) };
    }
    const goId = ontology.terms[term].id;
    const said = [each.verdict, each.review, each.curator, each.orcid, each.time, each.comment];
    const cited = [
      citation?.evidence ?? null,
      citation?.reference ?? null,
      citation?.withFrom ?? each.withFrom ?? null,
    ];
    const details = names || reason || relation ? JSON.stringify({ names, reason, relation }) : null;
    const links = [each.id, each.supersedes.join(' '), Number(isMerged)];
    return [null, id, protein, term, ...said, ...cited, ...links, details, last.fastaId, goId, last.checksum];
  };
  for (const some of [merged, decisions])
    insertRows(
      db,
      'decision',
      some.values().map((each) => rowOf(each, some === merged)),
    );
}
