import { inputError, quote } from '../base/errors.ts';
import type { Source } from './lines.ts';
import { readTermTable, type TermRow } from './table.ts';

const DECIMAL = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;

/** Reads `protein, GO id, score` rows. Between 0 and 1 a comma can only be a decimal mark. */
export function readScores(source: Source, visit: (row: TermRow, score: number) => void): Promise<void> {
  return readTermTable(source, (row) => {
    const [text = '', next = ''] = row.rest;
    const score = DECIMAL.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
    const problem = `the score of ${quote(row.protein)} for ${row.goId}`;
    if (!(score >= 0 && score <= 1)) {
      throw inputError(source.name, row.line, `${problem} must be a number from 0 to 1, but is ${quote(text)}`);
    }
    if (text === '0' && /^\d{2,}$/.test(next)) {
      throw inputError(source.name, row.line, `${problem} seems split at a decimal comma; use a decimal point`);
    }
    visit(row, score);
  });
}

/** Rounding to significant digits keeps both the order of scores and the tiny ones. */
export function scoreLine(protein: string, goId: string, score: number, digits: number): string {
  return `${protein}\t${goId}\t${Number(score.toPrecision(digits))}\n`;
}
