import { chunks, range } from '../../base/arrays.ts';
import type { Task } from '../../base/task.ts';
import type { Decision } from '../../curation/decisions.ts';
import { DECISIONS_HEADER, decisionLine } from '../../formats/annotations/decisions.ts';
import { scoreLine } from '../../formats/tables/scores.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { UPGRADE_HEADER, upgradeLine } from '../upgrade/report.ts';
import { type Layout, paced } from './annotations.ts';
import { editedGeneNames } from './edited-names.ts';

const SCORE_DIGITS = 7;
const LINES_AT_ONCE = 1000;

export function tableLayouts(
  review: Review,
  task: Task,
): Record<'scores' | 'predicted' | 'proteins' | 'decisions' | 'log' | 'upgrade', () => Layout> {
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
  return {
    scores: () => scoreTable('reconciled'),
    predicted: () => scoreTable('predicted'),
    proteins: () => ({
      header: 'protein\texported_id\tsymbol\tlength\tstate\thomologs\tnote\tgene\n',
      groups: paced(everyone, task, (protein) => {
        const { fastaId, exportId, length, hits, setAside, flags } = project.proteins[protein];
        return [
          textRow([
            fastaId,
            exportId,
            editedGeneNames(review, protein).symbol,
            length,
            review.state(protein),
            hits,
            setAside ?? flags,
            genomeOf(project).proteins[protein].gene ?? '',
          ]),
        ];
      }),
    }),
    decisions: () => ({ header: DECISIONS_HEADER, groups: decisionLines(review) }),
    log: () => ({
      header: `action\tkind\taction_label\taction_by\taction_time\t${DECISIONS_HEADER}`,
      groups: paced(history.actions, task, (action) => {
        const start = textRow([action.id, action.kind, action.label, action.curator, action.time]).replace('\n', '\t');
        const lineOf = lineWriter(review);
        const lines = history.subjectsOf(action).map((decision) => start + lineOf(decision, false));
        return lines.length > 0 ? lines : [start + DECISIONS_HEADER.replace(/\w+/g, '')];
      }),
    }),
    upgrade: () => ({ header: UPGRADE_HEADER, groups: [(project.upgradeReport() ?? []).map(upgradeLine)] }),
  };
}

function lineWriter({ project }: Review): (decision: Decision, isPast: boolean) => string {
  let last = { protein: -1, checksum: '' };
  return (decision, isPast) => {
    const { protein, term, verdict, comment } = decision;
    if (last.protein !== protein) last = { protein, checksum: project.checksum(protein) };
    const [id, goId] = [project.proteins[protein].fastaId, project.ontology.terms[term].id];
    return decisionLine({ protein: id, goId, verdict, comment, provenance: decision, checksum: last.checksum, isPast });
  };
}

/** Every decision that the project holds at this moment, in the order of the log. */
export function decisionLines(review: Review): IteratorObject<string[]> {
  const standing = new Set(review.allStanding());
  const lineOf = lineWriter(review);
  return chunks(review.history.held(), LINES_AT_ONCE)
    .values()
    .map((some) => some.map((decision) => lineOf(decision, !standing.has(decision))));
}
