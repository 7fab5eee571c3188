import { inputError, quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { parseGoId } from '../text/identifiers.ts';
import type { Source } from '../text/lines.ts';
import { parseCell, readSheet } from './sheet.ts';
import { readTermTable, type TermRow } from './table.ts';

/** Reads `protein, GO id, score` rows. `NA` is counted. Between 0 and 1 a comma can only be a decimal mark. */
export function readScores(source: Source, visit: (row: TermRow, score: number) => void, tally: Tally): Promise<void> {
  const refusal = ({ line, protein, goId }: TermRow, cause: string): Error =>
    inputError(source.name, line, `the score of ${quote(protein)} for ${goId} ${cause}`);
  return readTermTable(source, (row) => {
    const text = row.rest[0] ?? '';
    if (/^(NA|N\/A|#N\/A|NaN|null|none)$/i.test(text)) return tally.add('Rows without a score', `line ${row.line}`);
    const score = text === '' ? Number.NaN : Number(text.includes(',') ? text.replace(',', '.') : text);
    if (!(score >= 0 && score <= 1)) throw refusal(row, `must be a number from 0 to 1, but is ${quote(text)}`);
    if (text === '0' && /^\d{2,}$/.test(row.rest[1] ?? ''))
      throw refusal(row, 'seems split at a decimal comma; use a decimal point');
    visit(row, score);
  });
}

/** Reads a number of 0 or more for each term, such as its information accretion. The columns may come in any order. */
export async function readTermValues(
  source: Source,
  tally: Tally,
): Promise<{ goId: string; value: number; line: number }[]> {
  const values = (await readSheet(source)).flatMap(({ cells, line }, row) => {
    const term = cells.findIndex((cell) => parseGoId(cell));
    const text = cells[term + 1] || cells[term - 1] || '';
    const value = parseCell(text) ?? Number.NaN;
    if (term >= 0 && !(value >= 0))
      throw inputError(
        source.name,
        line,
        `the value of ${cells[term]} must be a number of 0 or more, but is ${quote(text)}`,
      );
    if (term < 0 && row > 0) tally.add('Rows without a GO id', `line ${line}`);
    return term < 0 ? [] : { goId: parseGoId(cells[term]) as string, value, line };
  });
  if (values.length === 0) throw inputError(source.name, undefined, 'has no row with a GO id and a number');
  return values;
}

/** Rounding to significant digits keeps both the order of scores and the tiny ones. */
export function scoreLine(protein: string, goId: string, score: number, digits: number): string {
  return `${protein}\t${goId}\t${Number(score.toPrecision(digits))}\n`;
}
