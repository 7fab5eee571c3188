import { REVIEWS } from '../../contract/review.ts';
import type { Lists } from '../base/arrays.ts';
import { aboveMarked } from '../ontology/graph.ts';
import type { ProteinScores } from '../reconcile/protein-scores.ts';
import type { NewDecision, Rulings } from './decisions.ts';
import type { Restriction, TermRules } from './term-rules.ts';

/** What the export does with a term: a row, implied by a more specific row, or the reason for neither. */
export type Outcome = 'exported' | 'implied' | 'rejected' | 'belowThreshold' | 'noHomolog' | 'vague' | Restriction;

/** A protein as the curator has left it. `parents` are positions in `scores.terms`. */
export interface CuratedProtein {
  scores: ProteinScores;
  parents: Lists;
  rulings: Rulings;
  /** The export threshold of the project's method. */
  threshold: number;
}

/** The export policy: an outcome for each of the protein's terms. */
export function applyPolicy({ scores, parents, rulings, threshold }: CuratedProtein, rules: TermRules): Outcome[] {
  const { terms, reconciled, support } = scores;
  const outcomes: Outcome[] = new Array(terms.length);
  const eligible = new Uint8Array(terms.length);
  const accepted = new Uint8Array(terms.length);
  for (let i = 0; i < terms.length; i++) {
    const decision = rulings.governing(terms[i]);
    const restriction = rules.restrictionOf(terms[i]);
    // Rule 46 concerns transfer, so a curator's own evidence lifts it.
    const isRestricted =
      restriction && !(restriction === 'selfBinding' && decision && REVIEWS[decision.review].isOwnEvidence);
    if (decision?.verdict === 'reject') outcomes[i] = 'rejected';
    else if (restriction === 'taxon') outcomes[i] = restriction;
    else if (!decision && reconciled[i] < threshold) outcomes[i] = 'belowThreshold';
    else if (isRestricted) outcomes[i] = restriction;
    else if (rules.isVague(terms[i]) && !isSingleAcceptance(rulings.own(terms[i]))) outcomes[i] = 'vague';
    else if (!decision && support[i] === 0) outcomes[i] = 'noHomolog';
    else {
      eligible[i] = 1;
      accepted[i] = Number(decision !== undefined);
    }
  }
  const aboveEligible = aboveMarked(parents, eligible);
  const aboveAccepted = aboveMarked(parents, accepted);
  for (let i = 0; i < terms.length; i++) {
    if (!eligible[i]) continue;
    const isPinned = accepted[i] && !aboveAccepted[i] && isSingleAcceptance(rulings.own(terms[i]));
    outcomes[i] = !aboveEligible[i] || isPinned ? 'exported' : 'implied';
  }
  return outcomes;
}

function isSingleAcceptance(decision: NewDecision | undefined): boolean {
  return decision?.verdict === 'accept' && REVIEWS[decision.review].isSingle;
}
