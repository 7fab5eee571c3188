import writeExcelFile from 'write-excel-file/node';
import { chunks } from '../../base/arrays.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import type { Task } from '../../base/task.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { Review } from '../review/review.ts';
import { type ExportedGene, eachGene } from './annotations.ts';

const ROWS_PER_SHEET = 1_000_000;
const MAX_CELL_LENGTH = 32_767;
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

type Cell = string | number | null;

/** The exported annotations as a workbook. Its cells are typed, so no id turns into a date, a number or a formula. */
export async function writeSpreadsheet(review: Review, out: Output, task: Task): Promise<number> {
  const { proteins, termNames, ontology } = review.project;
  const rowsOf = ({ id, isoforms }: ExportedGene): Cell[][] =>
    isoforms.flatMap(({ protein, curated: { scores, rulings }, rows, positions }) =>
      rows.map((row, i) => {
        const term = scores.terms[positions[i]];
        const both = [scores.predicted, scores.reconciled]
          .map((column) => column[positions[i]])
          .map((score) => (Number.isNaN(score) ? null : Number(score.toFixed(3))));
        const about = [row.goId, termNames[term], ASPECTS[ontology.graph.aspects[term]], row.relation];
        const grounds = [row.evidence, row.reference, row.withFrom.join('|'), rulings.own(term)?.comment ?? ''];
        return [
          proteins[protein].fastaId,
          id,
          row.symbol,
          row.name,
          ...about,
          ...both,
          rulings.status(term),
          ...grounds,
        ];
      }),
    );
  const rows = (await Array.fromAsync(eachGene(review, task, rowsOf))).flat();
  const typed = (cell: Cell): { value: string; type: StringConstructor; format: string } | number | null =>
    typeof cell === 'string'
      ? { value: cell.replace(/\p{Cc}+/gu, ' ').slice(0, MAX_CELL_LENGTH), type: String, format: '@' }
      : cell;
  const sheets = (rows.length > 0 ? chunks(rows, ROWS_PER_SHEET) : [[]]).map((some, i) => ({
    sheet: i === 0 ? 'Annotations' : `Annotations ${i + 1}`,
    data: [
      Object.keys(COLUMNS).map((value) => ({ value, fontWeight: 'bold' as const })),
      ...some.map((row) => row.map(typed)),
    ],
    columns: Object.values(COLUMNS).map((width) => ({ width })),
    stickyRowsCount: 1,
  }));
  await writeOutput(out, [await writeExcelFile(sheets).toBuffer()], task.signal);
  return rows.length;
}
