// Taking in another copy's decisions, which is a union, and settling the conflicts that it brings.

import { basename } from 'node:path';
import { REVIEWS, type Side } from '../../../contract/review.ts';
import type { MergePreview } from '../../../contract/views.ts';
import { UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { XREF_PATTERN } from '../../curation/citations.ts';
import { type Conflict, type Decision, isFirm, type Statement, settlements } from '../../curation/decisions.ts';
import { identify, withItsRelation } from '../../curation/identify.ts';
import { readDecisions } from '../../formats/annotations/decisions.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { effectOn } from '../export/effect.ts';
import { acceptanceEvidence } from './acceptance-evidence.ts';
import { citationFor } from './deciding.ts';
import { type FileRow, RowReader } from './decision-files.ts';
import { describeDecision } from './describe.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

/** A file's decisions, as they meet the project's. */
export interface Merge {
  file: string;
  fresh: Decision[];
  alreadyPresent: number;
  conflicts: { key: string; mine: Decision; theirs: Decision }[];
  theirConflicts: number;
  reversed: Decision[];
}

export interface MergeChoice {
  keep: Side;
  /** By the keys of conflicts. */
  exceptions?: Record<string, Side>;
}

export async function readMerge(review: Review, file: string, task: Task): Promise<Merge> {
  const rows = await readDecisions(fileSource(file, task.signal));
  const reader = new RowReader(review, file);
  const held = new Set(review.history.held().map(({ id }) => id));
  const rowsById = new Map<string, FileRow>();
  const fresh = decisionsOf(review, reader, rows, held)
    .filter(([{ id }, row]) => !held.has(id) && !rowsById.has(id) && rowsById.set(id, row))
    .map(([decision]) => decision);
  const merge: Merge = { file, fresh, alreadyPresent: 0, conflicts: [], theirConflicts: 0, reversed: [] };
  const standing: Decision[] = [];
  merge.alreadyPresent = rows.length - new Set(rowsById.values()).size;
  for (const [protein, own] of Map.groupBy(fresh, (each) => each.protein)) {
    const before = review.rulings(protein).standing;
    const after = review.rulingsWith(protein, own);
    standing.push(...own.filter((each) => after.standing.includes(each)));
    const isRestated = (mine: Decision): boolean =>
      after.standing.some(
        (each) => each.supersedes.includes(mine.id) && each.verdict === mine.verdict && each.term === mine.term,
      );
    merge.reversed.push(
      ...before.filter((each) => isFirm(each) && !after.standing.includes(each) && !isRestated(each)),
    );
    for (const pair of after.conflicts()) {
      const [mine, theirs] = [true, false].map((isMine) => pair.find((each) => before.includes(each) === isMine));
      if (mine && theirs) merge.conflicts.push({ key: `${mine.id} ${theirs.id}`, mine, theirs });
      else if (theirs) merge.theirConflicts++;
    }
  }
  reader.readAll(standing, (decision) => check(review, reader, decision, rowsById.get(decision.id) as FileRow));
  for (const note of reader.tally.notes()) task.note(`${file}: ${note}`);
  return merge;
}

/** Rows that have no ids get those that the project that they came from gives them. */
function decisionsOf(review: Review, reader: RowReader, rows: FileRow[], held: Set<string>): [Decision, FileRow][] {
  const { proteins, ontology } = review.project;
  const exported: [Decision, FileRow][] = [];
  const unnamed = new Map<Statement, FileRow>();
  reader.readAll(rows, (row) => {
    const { provenance, verdict, comment } = row;
    // Looked at first, because an upgrade may since have changed its protein or its term.
    if (provenance && held.has(provenance.id)) return;
    if (!provenance) {
      const isSaid = ({ protein, term }: Statement): boolean =>
        review
          .rulings(protein)
          .standing.some((each) => each.term === term && each.verdict === verdict && each.comment === comment);
      for (const statement of reader.statementsOf(row)) if (!isSaid(statement)) unnamed.set(statement, row);
      return;
    }
    const decision = { ...provenance, protein: reader.proteinsOf(row)[0], term: reader.termOf(row), verdict, comment };
    if (decision.id) exported.push([decision, row]);
    else if (verdict !== 'accept' || decision.citation) unnamed.set(withItsRelation(decision, ontology.graph), row);
    else {
      // Such a file does not say what an acceptance rested on.
      const { withFrom } =
        acceptanceEvidence(review, decision.protein, decision.term, review.offered(decision.protein)) ?? {};
      unnamed.set({ ...decision, withFrom }, row);
    }
  });
  const replayed = new Map<number, Decision[]>();
  const identified = [...unnamed].flatMap(([statement, row]) => {
    const { protein, term } = statement;
    const earlier = replayed.get(protein) ?? [];
    const own = identify(
      [statement],
      () => [proteins[protein].fastaId, ontology.terms[term].id],
      () => earlier,
      review.ancestry,
    );
    replayed.set(protein, [...earlier, ...own]);
    return own.map((decision): [Decision, FileRow] => [decision, row]);
  });
  return [...exported, ...identified];
}

/** Holds a decision that would stand to the rules that it would have met in this project. */
function check(review: Review, reader: RowReader, decision: Decision, row: FileRow): void {
  const { verdict, term, review: kind, citation, withFrom } = decision;
  if (withFrom?.split('|').some((id) => !XREF_PATTERN.test(id)))
    reader.refuse(row, 'With/From needs prefixed ids such as UniProtKB:P12345');
  const isCited = REVIEWS[kind].isCited && (verdict === 'accept' || (verdict === 'return' && citation !== undefined));
  try {
    decision.citation = isCited
      ? citationFor(review, term, kind, citation ?? { evidence: '', reference: '', withFrom: '' })
      : undefined;
  } catch (error) {
    if (error instanceof UserError) reader.refuse(row, error.message);
    throw error;
  }
}

function settling(review: Review, { conflicts }: Merge, { keep, exceptions = {} }: MergeChoice): Decision[] {
  const choices = conflicts.flatMap(({ key, mine, theirs }): Conflict[] => {
    const side = exceptions[key] ?? keep;
    return side === 'both' ? [] : [side === 'mine' ? [mine, theirs] : [theirs, mine]];
  });
  return settlements(choices, () => review.newId());
}

/** With `apply`, the merge and its settlements become one action. */
export function mergeDecisions(
  review: Review,
  index: SuggestionIndex,
  merge: Merge,
  choice: MergeChoice,
  apply: boolean,
): MergePreview {
  const { file, fresh, alreadyPresent, theirConflicts } = merge;
  const decisions = settling(review, merge, choice);
  const byProtein = Map.groupBy([...fresh, ...decisions], ({ protein }) => protein);
  const effect = effectOn(
    review,
    new Map(byProtein.entries().map(([protein, own]) => [protein, review.rulingsWith(protein, own)])),
    index,
  );
  const kept = decisions.length > 0 ? `, settling ${merge.conflicts.length.toLocaleString('en')} in conflict` : '';
  const label = `Merge of ${fresh.length.toLocaleString('en')} decisions from ${basename(file)}${kept}`;
  if (apply && fresh.length > 0) review.record({ label, merged: fresh, decisions });
  return {
    taken: fresh.length,
    alreadyPresent,
    theirConflicts,
    effect,
    reversed: merge.reversed.map((each) => describeDecision(review, each)),
    conflicts: merge.conflicts.map(({ key, mine, theirs }) => ({
      key,
      mine: describeDecision(review, mine),
      theirs: describeDecision(review, theirs),
    })),
  };
}

/** The first of each pair is the one in force until the conflict is settled. */
export function openConflicts(review: Review): Conflict[] {
  return review.history.decidedProteins().flatMap((protein) => review.rulings(protein).conflicts());
}

/** Each choice names the decision to keep and the one to drop, which must be in an open conflict. */
export function settleConflicts(review: Review, choices: { keep: string; drop: string }[]): void {
  const pairs = new Map(
    openConflicts(review).flatMap(([a, b]): [string, Conflict][] => [
      [`${a.id} ${b.id}`, [a, b]],
      [`${b.id} ${a.id}`, [b, a]],
    ]),
  );
  const settled = choices.map(({ keep, drop }) => pairs.get(`${keep} ${drop}`));
  if (settled.length === 0 || settled.includes(undefined))
    throw new UserError('bad-input', 'There is no such open conflict.');
  const decisions = settlements(settled as Conflict[], () => review.newId());
  const { fastaId } = review.project.proteins[decisions[0].protein];
  review.record({
    label:
      settled.length > 1
        ? `Settle ${settled.length.toLocaleString('en')} conflicts`
        : `Settle a conflict on ${fastaId}`,
    decisions,
  });
}
