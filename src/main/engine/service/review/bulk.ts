// One verdict on all the suggestions that a filter has found.

import { STATUSES, type Status } from '../../../contract/review.ts';
import type { BulkPreview } from '../../../contract/views.ts';
import { UserError } from '../../base/errors.ts';
import type { Decision } from '../../curation/decisions.ts';
import { effectOn } from '../export/effect.ts';
import { acceptanceEvidence } from './acceptance-evidence.ts';
import { VERBS } from './deciding.ts';
import { labelTerm } from './describe.ts';
import { expectedPrecision } from './precision.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SHOWN_EXAMPLES = 8;
const STATUS_OF = { accept: 'accepted', reject: 'rejected', defer: 'deferred' } satisfies Record<string, Status>;
type BulkVerdict = keyof typeof STATUS_OF;

interface Plan {
  /** The rows that get a decision, and each protein's decisions. */
  changed: number[];
  decisions: Map<number, Decision[]>;
  settledSingly: number;
}

/** The preview and the action both come from this. */
function plan(review: Review, index: SuggestionIndex, rows: Int32Array, verdict: BulkVerdict, comment: string): Plan {
  const { curator, orcid, time } = review.signature();
  const result: Plan = { changed: [], decisions: new Map(), settledSingly: 0 };
  for (const row of rows) {
    const [protein, term] = [index.proteins[row], index.terms[row]];
    const rulings = review.rulings(protein);
    const isSettled = rulings.isSettledSingly(term, verdict);
    result.settledSingly += Number(isSettled);
    if (isSettled || STATUSES[index.statuses[row]] === STATUS_OF[verdict]) continue;
    const mayLackEvidence = verdict === 'accept' && index.isBroughtUp(row) && Number.isNaN(index.predicted[row]);
    if (mayLackEvidence && !acceptanceEvidence(review, protein, term, review.offered(protein))) continue;
    const decision: Decision = {
      id: review.newId(),
      supersedes: [],
      protein,
      term,
      verdict,
      review: 'bulk',
      curator,
      orcid,
      time,
      comment,
    };
    if (rulings.standing.length > 0) decision.supersedes = rulings.supersededBy(decision).map(({ id }) => id);
    result.changed.push(row);
    if (!result.decisions.get(protein)?.push(decision)) result.decisions.set(protein, [decision]);
  }
  return result;
}

/** An acceptance that no homolog supports names the outside evidence that it rests on. */
function keepOutsideEvidence(review: Review, protein: number, decisions: Decision[]): void {
  if (decisions[0].verdict !== 'accept') return;
  const hasSome =
    review.rulings(protein).standing.some(({ withFrom }) => withFrom) ||
    review.project.claims.terms(protein).length > 0;
  if (!hasSome) return;
  const offered = review.offered(protein);
  for (const decision of decisions)
    Object.assign(decision, acceptanceEvidence(review, protein, decision.term, offered), { comment: decision.comment });
}

export function previewBulk(
  review: Review,
  index: SuggestionIndex,
  rows: Int32Array,
  verdict: BulkVerdict,
): BulkPreview {
  const { changed, decisions, settledSingly } = plan(review, index, rows, verdict, '');
  const { threshold, proteins } = review.project;
  // With/From tells only on a row that is there already: any other is gained, whatever it names.
  const onOutsideWord = changed.filter((row) => index.isExported[row] && !index.identity[row]);
  for (const protein of new Set(onOutsideWord.map((row) => index.proteins[row])))
    keepOutsideEvidence(review, protein, decisions.get(protein) as Decision[]);
  const after = new Map(decisions.entries().map(([protein, own]) => [protein, review.rulingsWith(protein, own)]));
  const isChanged = new Uint8Array(index.size);
  for (const row of changed) isChanged[row] = 1;
  let implied = 0;
  for (const [protein, rulings] of after)
    for (const row of index.rowsOf(protein))
      if (!isChanged[row] && rulings.status(index.terms[row]) !== STATUSES[index.statuses[row]]) implied++;
  // Spread over the whole selection, not taken from its top.
  const stride = Math.ceil(changed.length / SHOWN_EXAMPLES);
  return {
    suggestions: changed.length,
    proteins: decisions.size,
    settledSingly,
    implied,
    effect: effectOn(review, after, index),
    belowThreshold: changed.filter((row) => index.reconciled[row] < threshold).length,
    precision: expectedPrecision(
      review.project,
      changed.values().map((row) => [index.terms[row], index.identity[row], index.reconciled[row]]),
    ),
    overturned: changed.filter((row) => index.statuses[row] > 0).length,
    examples: changed
      .filter((_, i) => i % stride === 0)
      .map((row) => ({
        ...labelTerm(review, index.terms[row]),
        proteinId: proteins[index.proteins[row]].fastaId,
        predicted: Number.isNaN(index.predicted[row]) ? null : index.predicted[row],
        reconciled: index.reconciled[row],
        status: STATUSES[index.statuses[row]],
      })),
  };
}

export function decideInBulk(
  review: Review,
  index: SuggestionIndex,
  rows: Int32Array,
  verdict: BulkVerdict,
  comment: string,
): void {
  const { changed, decisions } = plan(review, index, rows, verdict, comment);
  if (changed.length === 0) throw new UserError('bad-input', 'That would change nothing.');
  for (const [protein, own] of decisions) keepOutsideEvidence(review, protein, own);
  review.record({
    label: `${VERBS[verdict]} ${changed.length.toLocaleString('en')} in bulk${comment && `: ${comment}`}`,
    decisions: [...decisions.values()].flat(),
  });
}
