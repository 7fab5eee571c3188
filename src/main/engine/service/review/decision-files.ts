import { basename } from 'node:path';
import { REVIEWS } from '../../../contract/review.ts';
import type { MergePreview } from '../../../contract/views.ts';
import { findSorted } from '../../base/arrays.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import { checkCitation } from '../../curation/citations.ts';
import { type NewDecision, Rulings } from '../../curation/decisions.ts';
import { RESTRICTION_REASONS } from '../../curation/term-rules.ts';
import { readDecisions } from '../../formats/annotations/decisions.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { describeDecision } from './describe.ts';
import type { Review } from './review.ts';

const SHOWN_CONFLICTS = 200;

export type ConflictChoice = 'mine' | 'theirs';

/** Applies a table of decisions as one action, or none of it. They count as unreviewed, so they stay IEA. */
export async function decideFromFile(review: Review, file: string, task: Task): Promise<number> {
  const decisions = await loadDecisionFile(review, file, false, task);
  review.record(`${decisions.length.toLocaleString('en')} decisions from ${basename(file)}`, decisions);
  return decisions.length;
}

/**
 * Takes in a colleague's exported decisions, with their names and kinds of review. Without a choice for
 * conflicts, it only reports what it would do.
 */
export async function mergeDecisions(
  review: Review,
  file: string,
  keep: ConflictChoice | undefined,
  task: Task,
): Promise<MergePreview> {
  const incoming = await loadDecisionFile(review, file, true, task);
  const signature = (each: NewDecision): string =>
    [each.protein, each.term, each.verdict, each.curator, each.time].join(' ');
  const present = new Set(review.history.allStanding().map(signature));
  const fresh = incoming.filter((decision) => !present.has(signature(decision)));
  const conflicts: { mine: NewDecision; theirs: NewDecision }[] = [];
  const leftOut = new Set<NewDecision>();
  for (const [protein, theirs] of Map.groupBy(fresh, (decision) => decision.protein)) {
    const ours = review.rulings(protein);
    const standing = new Rulings(theirs, review.ancestry).inForce;
    for (const decision of theirs) {
      const own = ours.own(decision.term);
      const differs =
        own && own.verdict !== 'defer' && own.verdict !== decision.verdict && decision.verdict !== 'comment';
      const mine = differs ? own : ours.contradictedBy(decision.term, decision.verdict)[0];
      if (!mine) continue;
      // A decision that the colleague later took back, or put off, is no disagreement.
      const isFirm = standing.includes(decision) && decision.verdict !== 'defer';
      // Nor is there a choice to offer where their bulk rule meets a single decision, which always outranks it.
      const isConflict = isFirm && (REVIEWS[decision.review].isSingle || !REVIEWS[mine.review].isSingle);
      if (isConflict) conflicts.push({ mine, theirs: decision });
      if (!isConflict || keep === 'mine') leftOut.add(decision);
    }
  }
  const taken = fresh.filter((decision) => !leftOut.has(decision));
  if (keep && taken.length > 0)
    review.record(`Merge of ${taken.length.toLocaleString('en')} decisions from ${basename(file)}`, taken);
  return {
    taken: taken.length,
    alreadyPresent: incoming.length - fresh.length,
    conflictCount: conflicts.length,
    conflicts: conflicts.slice(0, SHOWN_CONFLICTS).map(({ mine, theirs }) => ({
      protein: review.project.proteins[mine.protein].fastaId,
      mine: describeDecision(review, mine),
      theirs: describeDecision(review, theirs),
    })),
  };
}

async function loadDecisionFile(
  review: Review,
  file: string,
  keepProvenance: boolean,
  task: Task,
): Promise<NewDecision[]> {
  const { project } = review;
  const now = { review: 'file' as const, ...review.signature() };
  const tally = new Tally();
  let stored: { protein: number; terms: Int32Array } | undefined;
  const decisions = (await readDecisions(fileSource(file, task.signal))).map((row): NewDecision => {
    const refuse = (cause: string): never => {
      throw inputError(file, row.line, `${cause}. No decision was applied.`);
    };
    const protein = review.findProtein(row.protein) ?? refuse(`the project has no protein ${quote(row.protein)}`);
    const term =
      project.ontology.findReported(row.goId, row.line, tally) ??
      refuse(`${row.goId} is not a live term of the project's GO release`);
    const provenance = keepProvenance && row.provenance ? row.provenance : now;
    const decision: NewDecision = {
      protein,
      term,
      verdict: row.verdict,
      comment: row.comment,
      ...provenance,
      citation: undefined,
    };
    if (row.verdict !== 'accept') return decision;
    const restriction = review.rules.restrictionOf(term);
    if (restriction)
      tally.add(
        `Accepted terms whose nearest permitted ancestor is exported, because ${RESTRICTION_REASONS[restriction]}`,
        `${row.goId}, line ${row.line}`,
      );
    if (stored?.protein !== protein) stored = { protein, terms: review.offered(protein).terms };
    if (!REVIEWS[decision.review].isOwnEvidence && findSorted(stored.terms, term) < 0) {
      refuse(
        `${row.goId} was not predicted for ${quote(row.protein)}. Add it in the window, which asks for its evidence code, reference and With/From`,
      );
    }
    if (!REVIEWS[decision.review].isCited) return decision;
    try {
      return {
        ...decision,
        citation: checkCitation(row.provenance?.citation ?? { evidence: '', reference: '', withFrom: '' }),
      };
    } catch (error) {
      if (error instanceof UserError) refuse(error.message.replace(/\.$/, ''));
      throw error;
    }
  });
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return decisions;
}
