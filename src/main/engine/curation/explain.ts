import { METHODS, type MethodName } from '../../contract/methods.ts';
import { scoreInWords } from '../../contract/words.ts';
import { listAt, range } from '../base/arrays.ts';
import type { Ancestry } from '../ontology/graph.ts';
import type { CuratedProtein, Outcome } from './policy.ts';
import { RESTRICTION_REASONS } from './term-rules.ts';

export const LEFT_OUT_REASONS: Record<Exclude<Outcome, 'exported' | 'implied'>, string> = {
  ...RESTRICTION_REASONS,
  rejected: 'it, or a term above it, is rejected',
  replaced: 'a term below it was replaced by one above it',
  done: 'the protein is marked done, and nobody has accepted it',
  noExperiment: "the project keeps only rows that rest on a donor's experiment",
  belowThreshold: 'its reconciled score is below the export threshold and nobody has accepted it',
  vague: 'it is too general to say anything, and nobody has accepted it singly',
  noHomolog: 'no similar protein carries it and nobody has accepted it',
};

export function explainOutcome(outcome: Outcome): string {
  if (outcome === 'exported') return 'Goes into the GAF.';
  return outcome === 'implied'
    ? 'Implied by a more specific term that goes into the GAF.'
    : `Stays out of the GAF: ${LEFT_OUT_REASONS[outcome]}.`;
}

/** Says in words why the term at `position` has its reconciled score. */
export function explainChange(
  { scores, parents, rulings }: CuratedProtein,
  position: number,
  project: { ancestry: Ancestry; names: string[]; forbidden: Uint8Array; method: MethodName },
): string {
  const { terms, predicted, reconciled } = scores;
  const term = terms[position];
  const [before, after] = [predicted[position], reconciled[position]];
  if (Number.isNaN(before))
    return after > 0
      ? 'Not scored itself: it takes the highest score below it.'
      : 'Not predicted: it, or a term below it, comes from a curator or from outside evidence.';
  // The words go by the numbers as they are shown.
  const [from, to] = [scoreInWords(before), scoreInWords(after)];
  const change = `from ${from} to ${to}`;
  if (project.forbidden[term]) return `Lowered ${change}, because GO does not allow it in this taxon.`;
  const held = rulings.holdsDecisionsFixed ? rulings.governing(term) : undefined;
  if (held) return `Held at ${after}, because it is ${held.verdict}ed; it was predicted at ${from}.`;
  if (from === to) return `Unchanged at ${to} by reconciliation.`;

  const wasRaised = after > before;
  const verb = wasRaised ? 'Raised' : 'Lowered';
  const { title, summary } = METHODS[project.method];
  if (project.method !== 'isotonic') return `${verb} ${change}. ${title} ${summary}.`;
  const isRelative = (i: number): boolean =>
    wasRaised ? project.ancestry.isAtOrAbove(term, terms[i]) : project.ancestry.isAtOrAbove(terms[i], term);
  const pooled = range(terms.length).filter(
    (i) => i !== position && !Number.isNaN(predicted[i]) && Math.abs(reconciled[i] - after) < 1e-6 && isRelative(i),
  );
  const [cause] = pooled.sort((a, b) => (wasRaised ? predicted[b] - predicted[a] : predicted[a] - predicted[b]));
  if (cause === undefined) return `${verb} ${change}.`;
  const isAdjacent = wasRaised ? listAt(parents, cause).includes(position) : listAt(parents, position).includes(cause);
  const kin = wasRaised ? (isAdjacent ? 'child' : 'descendant') : isAdjacent ? 'parent' : 'ancestor';
  const others = pooled.length > 1 ? ` and ${pooled.length - 1} more` : '';
  return `${verb} ${change} by pooling with its ${kin} “${project.names[terms[cause]]}” (${scoreInWords(predicted[cause])})${others}.`;
}
