import { type Output, writeOutput } from '../../base/output.ts';
import type { Task } from '../../base/task.ts';
import { type Cell, workbookBytes } from '../../formats/tables/xlsx.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { Review } from '../review/review.ts';
import { rowWriter } from './annotations.ts';
import { type ChosenGene, eachLocus } from './per-gene.ts';

/** Each column's heading and width. */
const COLUMNS = {
  Protein: 24,
  Gene: 16,
  Symbol: 12,
  Name: 36,
  'GO id': 12,
  Term: 48,
  Aspect: 7,
  Relation: 24,
  Predicted: 10,
  Reconciled: 11,
  Decision: 11,
  Evidence: 9,
  Reference: 28,
  'With/From': 40,
  Comment: 30,
};

/** The exported annotations as a workbook. Returns the number of rows. */
export async function writeSpreadsheet(review: Review, out: Output, task: Task): Promise<number> {
  const { proteins, termNames, ontology } = review.project;
  const rowsOf = ({ id, isoforms }: ChosenGene): Cell[][] =>
    isoforms.flatMap(({ protein, curated: { scores, rulings }, chosen, positions }) =>
      chosen.map(rowWriter(review, protein, scores)).map((row, i) => {
        const term = scores.terms[positions[i]];
        const both = [scores.predicted, scores.reconciled]
          .map((column) => column[positions[i]])
          .map((score) => (Number.isNaN(score) ? null : Number(score.toFixed(3))));
        const about = [row.goId, termNames[term], ASPECTS[ontology.graph.aspects[term]], row.relation];
        const cited = [row.evidence, row.reference, row.withFrom.join('|'), rulings.own(term)?.comment ?? ''];
        return [proteins[protein].fastaId, id, row.symbol, row.name, ...about, ...both, rulings.status(term), ...cited];
      }),
    );
  let count = 0;
  const groups = eachLocus(review, task, (gene) => {
    const rows = rowsOf(gene);
    count += rows.length;
    return rows;
  });
  await writeOutput(out, workbookBytes({ title: 'Annotations', columns: COLUMNS, groups }), task.signal);
  return count;
}
