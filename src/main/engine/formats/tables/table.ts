import Papa from 'papaparse';
import { inputError, quote } from '../../base/errors.ts';
import { parseGoId } from '../text/identifiers.ts';
import { forEachLine, type Source } from '../text/lines.ts';

export interface TermRow {
  protein: string;
  goId: string;
  /** The cells after the GO id. */
  rest: string[];
  line: number;
}

const MAX_LEADING_LINES = 50;
const MAX_QUOTED_LENGTH = 100_000;
/** The character before the GO id tells how the table was saved. */
const SEPARATOR_BEFORE_GO_ID = /(?:([\t,;]) *|( ))"?GO[:_] ?\d/i;
const SEPARATOR_AFTER_LEADING_GO_ID = /^"?GO[:_]\d+"?([\t,;])/i;
/** Score tables have millions of rows that need no tidying at all. */
const PLAIN_ROW = /^([^\s"#!]+)\t(GO:\d{7})\t([^\s"]+)$/;
const PROTEIN_HEADING = /protein|gene|query|accession|target|^id$/i;
const VALUE_HEADING = /score|prob|decision|verdict/i;

/**
 * Parses tables whose rows start with a protein and a GO id, separated by tabs, commas, semicolons or
 * spaces. Titles and column names may stand above the first row, and names may give another order.
 */
export class TermTable {
  private separator: string | undefined;
  private firstSkipped: { text: string; line: number } | undefined;
  private unclosed: { text: string; line: number } | undefined;
  private lastSkipped = '';
  /** The columns of the protein, the GO id and the rest, where they are not in that order. */
  private order: number[] | null | undefined;
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  parse(lineText: string, lineNumber: number): TermRow | undefined {
    const plain = this.order === null && this.separator === '\t' && !this.unclosed && PLAIN_ROW.exec(lineText);
    if (plain) return { protein: plain[1], goId: plain[2], rest: [plain[3]], line: lineNumber };
    const text = this.unclosed ? `${this.unclosed.text}\n${lineText}` : lineText;
    const line = this.unclosed?.line ?? lineNumber;
    // "END" closes a CAFA submission.
    if (/^\s*(?:[#!]|END\s*$)|^[\s,;"]*$/.test(text)) return undefined;
    this.separator ??= this.findSeparator(text, line);
    if (this.separator === undefined) return undefined;
    const found = splitCells(text, this.separator);
    this.unclosed = found ? undefined : { text, line };
    if (!found) return text.length > MAX_QUOTED_LENGTH ? this.finish() : undefined;
    if (this.order === undefined) this.order = columnOrder(splitCells(this.lastSkipped, this.separator) ?? [], found);
    const cells = this.order ? this.order.map((column) => found[column] ?? '') : found;
    const goId = parseGoId(cells[1] ?? '');
    if (!goId || cells[0] === '') {
      throw inputError(
        this.file,
        line,
        `expected a protein, then a GO id such as GO:0005524, but found ${quote(text)}`,
      );
    }
    return { protein: cells[0], goId, rest: cells.slice(2), line };
  }

  finish(): undefined {
    if (this.unclosed) throw inputError(this.file, this.unclosed.line, 'a quotation mark is never closed');
    if (this.separator === undefined) {
      const found = this.firstSkipped ? `; it starts with ${quote(this.firstSkipped.text)}` : '';
      throw inputError(this.file, this.firstSkipped?.line, `has no row with a protein and a GO id${found}`);
    }
  }

  private findSeparator(text: string, line: number): string | undefined {
    const match = SEPARATOR_AFTER_LEADING_GO_ID.exec(text) ?? SEPARATOR_BEFORE_GO_ID.exec(text);
    if (match) return match[1] ?? (text.includes('\t') ? '\t' : ' ');
    // A first row with a spoilt GO id must not pass for column names.
    if (/GO[:_]\d|[\t,;]"?(?:[01](?:[.,]\d+)?|accept|reject)"?\s*(?:[\t,;]|$)/i.test(text)) return '\t';
    this.lastSkipped = text;
    this.firstSkipped ??= { text, line };
    return line > this.firstSkipped.line + MAX_LEADING_LINES ? this.finish() : undefined;
  }
}

/** Undefined while a quoted cell continues on the next line. */
export function splitCells(text: string, separator: string): string[] | undefined {
  if (separator === ' ') return text.trim().split(/\s+/);
  let cells = text.split(separator);
  if (text.includes('"')) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
    if (errors.length === 0) cells = data[0];
    else if (errors.every((error) => error.code === 'MissingQuotes')) return undefined;
  }
  return cells.map((cell) => cell.trim());
}

/** Null where the first row is in the usual order, or where nothing says which column is the protein. */
function columnOrder(headings: string[], row: string[]): number[] | null {
  const term = row.findIndex((cell) => parseGoId(cell));
  const named = (pattern: RegExp): number =>
    headings.length === row.length ? headings.findIndex((each, i) => i !== term && pattern.test(each)) : -1;
  const protein = row.length === 2 ? 1 - term : named(PROTEIN_HEADING);
  if (term < 0 || protein < 0) return null;
  const value = named(VALUE_HEADING);
  const leading = [...new Set([protein, term, ...(value < 0 ? [] : [value])])];
  // A first column without a name holds row numbers, as R and pandas write them.
  const rest = [...row.keys()].filter((column) => !leading.includes(column) && (column > 0 || headings[0] !== ''));
  return leading.every((column, i) => column === i) ? null : [...leading, ...rest];
}

export async function readTermTable(source: Source, visit: (row: TermRow) => void): Promise<void> {
  const table = new TermTable(source.name);
  await forEachLine(source, (text, line) => {
    const row = table.parse(text, line);
    if (row) visit(row);
  });
  table.finish();
}
