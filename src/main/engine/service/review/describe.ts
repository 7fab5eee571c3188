import type { Revisited } from '../../../contract/calls/reviewing.ts';
import { isOnProtein, type TermLabel } from '../../../contract/review.ts';
import type { DecisionView } from '../../../contract/views.ts';
import type { Decision } from '../../curation/decisions.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { Review } from './review.ts';

export function labelTerm({ project }: Review, term: number): TermLabel {
  const { id, aspect } = project.ontology.terms[term];
  return { term, goId: id, name: project.termNames[term], aspect: ASPECTS[aspect] };
}

export function describeDecision(review: Review, decision: Decision): DecisionView {
  const { protein, term, supersedes, orcid, relation, ...said } = decision;
  const isOfProtein = isOnProtein(decision.verdict) || (decision.verdict === 'withdraw' && term === 0);
  return {
    ...said,
    protein: review.project.proteins[protein].fastaId,
    proteinName: review.project.proteins[protein].name,
    on: isOfProtein ? undefined : labelTerm(review, term),
  };
}

/** The words of a decision that a search looks in. */
export function searchedText({ comment, citation, withFrom, names }: Decision): string {
  if (!citation && !withFrom && !names) return comment;
  return [
    comment,
    citation?.evidence,
    citation?.reference,
    citation?.withFrom,
    withFrom,
    names?.product,
    names?.symbol,
    ...(names?.ec ?? []),
  ].join(' ');
}

/** The one protein that all these decisions are on, and the first of their terms. */
export function placeOfDecisions({ project }: Review, decisions: Decision[]): Revisited['place'] {
  const [first] = decisions;
  const isOnOne = first && decisions.every(({ protein }) => protein === first.protein);
  return isOnOne ? { proteinId: project.proteins[first.protein].fastaId, term: first.term || undefined } : undefined;
}
