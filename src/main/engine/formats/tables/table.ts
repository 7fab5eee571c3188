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
  separator: string;
  /** The names of the columns of `rest`, in lower case, if the table has any. */
  headings?: string[];
}

interface Line {
  text: string;
  line: number;
}

const MAX_LEADING_LINES = 5000;
const MAX_QUOTED_LENGTH = 100_000;
const GO_ID = /GO[:_] ?\d/i;
/** Score tables have millions of rows that need no tidying at all. */
const PLAIN_ROW = /^([^\s"#!]+)\t(GO:\d{7})\t([^\s"]+)$/;
const ROW_START = /^"?[^\s",;]+"?[\t,;] *"?GO[:_]\d{7}/i;
/** The clearest first. */
const PROTEIN_HEADINGS = [/^protein$/i, /protein|gene|query|accession|target|^id$|seq.?name/i];
const VALUE_HEADING = /score|prob|decision|verdict/i;

/**
 * Splits a table of proteins and GO ids into cells, with the protein first. The first line with a GO id shows
 * the separator. Titles and column names may stand above it, and names may give another order.
 */
export class TermTable {
  separator: string | undefined;
  /** As in a `TermRow`. */
  headings: string[] | undefined;
  private leading: Line[] = [];
  private unclosed: Line | undefined;
  /** The columns of the protein, the GO id and the rest, where they are not in that order. */
  private order: number[] | undefined;
  private readonly file: string;
  private readonly visit: (cells: string[], line: number, text: string) => void;

  constructor(file: string, visit: (cells: string[], line: number, text: string) => void) {
    this.file = file;
    this.visit = visit;
  }

  add(text: string, line: number): void {
    const plain = this.separator === '\t' && !this.order && !this.unclosed && PLAIN_ROW.exec(text);
    if (plain) this.visit([plain[1], plain[2], plain[3]], line, text);
    else if (this.unclosed && !ROW_START.test(text))
      this.addRow({ text: `${this.unclosed.text}\n${text}`, line: this.unclosed.line });
    else {
      this.endQuotation();
      // "END" closes a CAFA submission.
      if (/^\s*(?:[#!]|END\s*$)|^[\s,;"]*$/.test(text)) return;
      if (this.separator === undefined && GO_ID.test(text)) this.start(text);
      if (this.separator !== undefined) this.addRow({ text, line });
      else if (this.leading.push({ text: text.slice(0, 5000), line }) > MAX_LEADING_LINES) this.finish();
    }
  }

  finish(): void {
    this.endQuotation();
    if (this.separator !== undefined) return;
    const [first] = this.leading;
    const found = first ? `; it starts with ${quote(first.text)}` : '';
    throw inputError(this.file, first?.line, `has no row with a protein and a GO id${found}`);
  }

  private start(text: string): void {
    const separator = separatorOf(text);
    this.separator = separator;
    const first = cellsOf(text, separator);
    const term = first.findIndex((cell) => GO_ID.test(cell));
    const above = this.leading.map((each) => ({ ...each, cells: cellsOf(each.text, separator) }));
    // A row with a spoilt GO id must not pass for a title. Rows hold ids and numbers; column names hardly do.
    const isRow = ({ cells }: { cells: string[] }): boolean =>
      cells.length === first.length &&
      cells[term] !== '' &&
      (/\d{3}/.test(cells[term]) ||
        /\d/.test(cells[0]) ||
        cells.some((cell) => /^([01]([.,]\d+)?|accept|reject)$/i.test(cell)));
    const headings = above.findLast(
      (each) => !isRow(each) && each.cells.length === first.length && each.cells[term] !== '',
    )?.cells;
    this.order = columnOrder(headings ?? [], first, term);
    this.headings =
      headings &&
      this.inOrder(headings)
        .slice(2)
        .map((each) => each.toLowerCase());
    for (const row of above.filter(isRow)) this.emit(row.cells, row);
    this.leading = [];
  }

  private addRow(row: Line): void {
    const cells = splitCells(row.text, this.separator as string);
    this.unclosed = cells ? undefined : row;
    if (cells) this.emit(cells, row);
    else if (row.text.length > MAX_QUOTED_LENGTH) this.endQuotation();
  }

  /** A quotation that is still open where the next row starts was only a stray mark. */
  private endQuotation(): void {
    const { unclosed } = this;
    if (!unclosed) return;
    if (unclosed.text.includes('\n')) throw inputError(this.file, unclosed.line, 'a quotation mark is never closed');
    this.unclosed = undefined;
    this.emit(cellsOf(unclosed.text, this.separator as string), unclosed);
  }

  private emit(cells: string[], { text, line }: Line): void {
    this.visit(this.inOrder(cells), line, text);
  }

  private inOrder(cells: string[]): string[] {
    return this.order ? this.order.map((column) => cells[column] ?? '') : cells;
  }
}

/** What stands between the first GO id and the cell before it or, if it comes first, after it. */
function separatorOf(text: string): string {
  const before = text.slice(0, text.search(GO_ID)).replace(/"[^"]*("|$)/g, '');
  if (before.trim() === '') return text.includes('\t') ? '\t' : (/[,;]/.exec(text.replace(/"[^"]*"/g, ''))?.[0] ?? ' ');
  const nearest = /([,;]) *$/.exec(before)?.[1];
  if (before.includes('\t') || (!nearest && text.includes('\t'))) return '\t';
  return nearest ?? /[,;]/.exec(before)?.[0] ?? ' ';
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

/** For a line that stands alone, in which a lone quotation mark is text. */
export function cellsOf(text: string, separator: string): string[] {
  return splitCells(text, separator) ?? text.split(separator).map((cell) => cell.trim());
}

/** Undefined where the row is in the usual order, or where nothing says which column is the protein. */
function columnOrder(headings: string[], row: string[], term: number): number[] | undefined {
  const named = (pattern: RegExp): number => headings.findIndex((each, i) => i !== term && pattern.test(each));
  const protein = row.length === 2 ? 1 - term : (PROTEIN_HEADINGS.map(named).find((column) => column >= 0) ?? -1);
  if (term < 0 || protein < 0) return undefined;
  const value = named(VALUE_HEADING);
  const leading = [...new Set([protein, term, ...(value < 0 ? [] : [value])])];
  // A first column without a name holds row numbers, as R and pandas write them.
  const rest = [...row.keys()].filter((column) => !leading.includes(column) && (column > 0 || headings[0] !== ''));
  return leading.every((column, i) => column === i) ? undefined : [...leading, ...rest];
}

/** For tables with one GO id in each row, in which every row must be right. */
interface TableOptions {
  /** Changes each line before it is read. */
  prepare?(text: string): string;
  /** Column names under which a table may have no rows. */
  headingOfEmpty?: RegExp;
}

export async function readTermTable(
  source: Source,
  visit: (row: TermRow) => void,
  { prepare, headingOfEmpty }: TableOptions = {},
): Promise<void> {
  const table: TermTable = new TermTable(source.name, (cells, line, text) => {
    const goId = parseGoId(cells[1] ?? '');
    if (!goId || cells[0] === '')
      throw inputError(
        source.name,
        line,
        `expected a protein, then a GO id such as GO:0005524, but found ${quote(text)}`,
      );
    const { separator = '\t', headings } = table;
    visit({ protein: cells[0], goId, rest: cells.slice(2), line, separator, headings });
  });
  let isEmpty = false;
  await forEachLine(source, (text, line) => {
    if (text.trim()) isEmpty = line === 1 && headingOfEmpty?.test(text) === true;
    table.add(prepare?.(text) ?? text, line);
  });
  if (!isEmpty) table.finish();
}
