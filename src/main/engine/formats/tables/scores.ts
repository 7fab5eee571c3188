import { inputError, quote } from '../../base/errors.ts';
import type { Source } from '../text/lines.ts';
import { readTermTable, type TermRow } from './table.ts';

/** Reads `protein, GO id, score` rows. Between 0 and 1 a comma can only be a decimal mark. */
export function readScores(source: Source, visit: (row: TermRow, score: number) => void): Promise<void> {
  const refusal = ({ line, protein, goId }: TermRow, cause: string): Error =>
    inputError(source.name, line, `the score of ${quote(protein)} for ${goId} ${cause}`);
  return readTermTable(source, (row) => {
    const text = row.rest[0] ?? '';
    const score = text === '' ? Number.NaN : Number(text.includes(',') ? text.replace(',', '.') : text);
    if (!(score >= 0 && score <= 1)) throw refusal(row, `must be a number from 0 to 1, but is ${quote(text)}`);
    if (text === '0' && /^\d{2,}$/.test(row.rest[1] ?? ''))
      throw refusal(row, 'seems split at a decimal comma; use a decimal point');
    visit(row, score);
  });
}

/** Rounding to significant digits keeps both the order of scores and the tiny ones. */
export function scoreLine(protein: string, goId: string, score: number, digits: number): string {
  return `${protein}\t${goId}\t${Number(score.toPrecision(digits))}\n`;
}
