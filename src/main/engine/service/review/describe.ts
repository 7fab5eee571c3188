import type { DecisionView, ProteinLabel, TermLabel } from '../../../contract/views.ts';
import type { NewDecision } from '../../curation/decisions.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { Review } from './review.ts';

export function labelTerm({ project }: Review, term: number): TermLabel {
  const { id, aspect } = project.ontology.terms[term];
  return { term, goId: id, name: project.termNames[term], aspect: ASPECTS[aspect] };
}

export function describeDecision(review: Review, decision: NewDecision): DecisionView {
  const { verdict, curator, time, comment, citation } = decision;
  return { on: labelTerm(review, decision.term), verdict, review: decision.review, curator, time, comment, citation };
}

export function labelProtein({ project }: Review, protein: number): ProteinLabel {
  const { fastaId, name } = project.proteins[protein];
  return { protein, id: fastaId, name };
}
