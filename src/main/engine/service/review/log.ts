import type { LogEntry } from '../../../contract/views.ts';
import type { Decision } from '../../curation/decisions.ts';
import { describeDecision, searchedText } from './describe.ts';
import { searchWords } from './filter.ts';
import type { Review } from './review.ts';

const SHOWN_ACTIONS = 1000;
/** Of one action: a few to show its kind, or those that a search has found. */
const SHOWN_DECISIONS = { examples: 3, found: 50 };

/** The latest actions that hold every word of the text, in their label or in one decision. Newest first. */
export function searchLog(review: Review, text = ''): LogEntry[] {
  const { history, project } = review;
  const words = searchWords(text);
  const holdsAll = (parts: string[]): boolean => {
    const joined = parts.join(' ').toLowerCase();
    return words.every((word) => joined.includes(word));
  };
  const entries = history.actions
    .toReversed()
    .values()
    .flatMap((action): LogEntry[] => {
      const { id, kind, label, curator, time } = action;
      const decisions = history.subjectsOf(action);
      const isFound = holdsAll([label, curator]);
      const isNotable = (each: Decision): boolean => each.review !== 'bulk' && searchedText(each) !== '';
      const matches = (each: Decision): boolean =>
        holdsAll([
          searchedText(each),
          each.curator,
          project.proteins[each.protein].fastaId,
          project.ontology.terms[each.term].id,
          project.termNames[each.term],
        ]);
      const found = isFound
        ? decisions.filter((each) => kind === 'decide' && isNotable(each))
        : decisions.filter(matches);
      if (!isFound && found.length === 0) return [];
      const shown = found
        .slice(0, isFound ? SHOWN_DECISIONS.examples : SHOWN_DECISIONS.found)
        .map((each) => describeDecision(review, each));
      const reviews = [...new Set(decisions.map((each) => each.review))];
      const authors = [...new Set(decisions.map((each) => each.curator))];
      return [
        {
          id,
          kind,
          label,
          curator,
          time,
          decisions: decisions.length,
          reviews,
          authors,
          shown,
          notShown: found.length - shown.length,
        },
      ];
    });
  return entries.take(SHOWN_ACTIONS).toArray();
}
