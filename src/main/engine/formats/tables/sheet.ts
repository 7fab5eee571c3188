import Papa from 'papaparse';
import { inputError } from '../../base/errors.ts';
import { forEachLine, type Source } from '../text/lines.ts';

export interface SheetRow {
  cells: string[];
  line: number;
}

const SEPARATORS = ['\t', ';', ',', ' '];
const SAMPLED_LINES = 30;
const SUMMARY = /^(grand )?(total|sum|mean|average):?$/i;

/** Reads a table of at least two columns, as a spreadsheet saves it. Titles, margins and a closing total are dropped. */
export async function readSheet(source: Source): Promise<SheetRow[]> {
  const lines: { text: string; line: number }[] = [];
  await forEachLine(source, (text, line) => {
    const last = lines.at(-1);
    // An odd number of quotation marks leaves a cell open.
    if (last && /(^|[\t;,])"/.test(last.text) && last.text.split('"').length % 2 === 0) last.text += `\n${text}`;
    else if (!/^\s*[#!]|^[\s,;"]*$/.test(text)) lines.push({ text, line });
  });
  const split = (text: string, delimiter: string): string[] => {
    if (delimiter === ' ') return text.trim().split(/\s+/);
    const cells = text.includes('"')
      ? Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0]
      : text.split(delimiter);
    return cells.map((cell) => cell.trim());
  };
  // Titles stand at the top, so the last lines show the separator.
  const sample = lines.slice(-Math.min(SAMPLED_LINES, Math.ceil(lines.length / 2)));
  const separator = SEPARATORS.find(
    (each) => sample.filter(({ text }) => split(text, each).length > 1).length * 2 > sample.length,
  );
  if (!separator) throw inputError(source.name, undefined, 'is not a table of two or more columns');
  const rows = lines.map(({ text, line }) => ({ line, cells: split(text, separator) }));
  const margin = rows.reduce(
    (least, { cells }) =>
      Math.min(
        least,
        cells.findIndex((cell) => cell !== ''),
      ),
    Infinity,
  );
  if (margin > 0) for (const { cells } of rows) cells.splice(0, margin);
  if (SUMMARY.test(rows[rows.length - 1].cells[0])) rows.pop();
  const filled = (row: SheetRow): number => row.cells.findLastIndex((cell) => cell !== '') + 1;
  return rows.slice(
    Math.max(
      0,
      rows.findIndex((row) => filled(row) > 1),
    ),
  );
}

const MISSING = /^(|NA|N\/A|#N\/A|NaN|null|none|[-.?])$/i;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;

const GROUPED = /^[+-]?\d{1,3}(,\d{3})+\.\d+$/;

/** NaN for a missing value, and undefined for a cell that is no number. */
export function parseCell(text: string): number | undefined {
  const cell = text.replace('−', '-');
  if (GROUPED.test(cell)) return Number(cell.replaceAll(',', ''));
  if (NUMBER.test(cell)) return Number(cell.replace(',', '.'));
  if (/^(true|yes|false|no)$/i.test(cell)) return Number(/^[ty]/i.test(cell));
  return MISSING.test(cell) ? Number.NaN : undefined;
}
