import { range } from '../../base/arrays.ts';
import type { Task } from '../../base/task.ts';
import type { Decision } from '../../curation/decisions.ts';
import { DECISIONS_HEADER, decisionLine } from '../../formats/annotations/decisions.ts';
import { scoreLine } from '../../formats/tables/scores.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { type Layout, paced } from './annotations.ts';

const SCORE_DIGITS = 7;

export function tableLayouts(
  review: Review,
  task: Task,
): Record<'scores' | 'predicted' | 'proteins' | 'decisions' | 'log', () => Layout> {
  const { project, history } = review;
  const { terms } = project.ontology;
  const everyone = range(project.proteins.length);
  const scoreTable = (column: 'predicted' | 'reconciled'): Layout => ({
    header: '',
    groups: paced(everyone, task, (protein) => {
      const scores = project.scores(protein);
      const { fastaId } = project.proteins[protein];
      const scored = range(scores.terms.length).filter((i) => !Number.isNaN(scores[column][i]));
      return scored.map((i) => scoreLine(fastaId, terms[scores.terms[i]].id, scores[column][i], SCORE_DIGITS));
    }),
  });
  const lineOf = (decision: Decision): string =>
    decisionLine({
      ...decision,
      protein: project.proteins[decision.protein].fastaId,
      goId: terms[decision.term].id,
      provenance: decision,
    });
  return {
    scores: () => scoreTable('reconciled'),
    predicted: () => scoreTable('predicted'),
    proteins: () => ({
      header: 'protein\texported_id\tsymbol\tlength\tstate\thomologs\tnote\tgene\n',
      groups: paced(everyone, task, (protein) => {
        const { fastaId, exportId, symbol, length, hits, setAside, flags } = project.proteins[protein];
        return [
          textRow([
            fastaId,
            exportId,
            symbol,
            length,
            review.state(protein),
            hits,
            setAside ?? flags,
            genomeOf(project).proteins[protein].gene ?? '',
          ]),
        ];
      }),
    }),
    decisions: () => ({ header: DECISIONS_HEADER, groups: [history.allStanding().map(lineOf)] }),
    log: () => ({
      header: `action\tkind\taction_label\taction_by\taction_time\t${DECISIONS_HEADER}`,
      groups: paced(history.actions, task, (action) => {
        const start = textRow([action.id, action.kind, action.label, action.curator, action.time]).replace('\n', '\t');
        return history.decisionsOf(action).map((decision) => start + lineOf(decision));
      }),
    }),
  };
}
