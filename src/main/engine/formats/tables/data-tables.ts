// A lab's own data: tables of features, interaction networks and lists of pairs.
import { range, sharedArray } from '../../base/arrays.ts';
import { inputError, quote } from '../../base/errors.ts';
import { joinKey, parseGoId } from '../text/identifiers.ts';
import type { Source } from '../text/lines.ts';
import { parseCell, readSheet, type SheetRow } from './sheet.ts';

const MAX_CELLS = 400_000_000;
const MANY_IDS = 10;
const ID_HEADING =
  /^(protein|gene|id|uniprot(kb)?|entry|ensembl|entrez|refseq|symbol|systematic|probe|transcript|sample|time|accession|name|source|node|from|interactor|bait|orf|locus|query|term|go|go.?term|go.?id)[ _-]?([ab12]|id|name|tag)?$/i;

export interface FeatureTable {
  proteins: string[];
  columns: number;
  /** Row by row, with NaN for a missing value. */
  values: Float32Array;
  notes: string[];
}

export interface Interaction {
  first: string;
  second: string;
  weight: number;
}

/** Reads one row of numbers for each protein, or else one row for each protein and thing that it has. */
export async function readFeatureTable(source: Source): Promise<FeatureTable> {
  const rows = idsFirst(await readSheet(source));
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex((cell) => cell !== '') + 1), 0);
  const textRows = rows.filter(({ cells }) => parseCell(cells[1] ?? '') === undefined).length;
  return width === 2 && textRows * 2 > rows.length + 1
    ? fromPairs(source.name, withoutHeading(rows))
    : fromNumbers(source.name, rows, width);
}

/** Besides the ids, the columns with some text and no number, such as remarks. */
function textColumns(rows: SheetRow[], width: number): number[] {
  const isText = (column: number): boolean => {
    const cells = rows.map((row) => row.cells[column] ?? '');
    return (
      !cells.some((cell) => /\d/.test(cell) && Number.isFinite(parseCell(cell))) &&
      cells.some((cell) => parseCell(cell) === undefined)
    );
  };
  return range(width).filter((column) => column > 0 && isText(column));
}

/** Moves the columns that are named as ids to the front, where the first holds numbers. */
function idsFirst(rows: SheetRow[]): SheetRow[] {
  const names = rows[0]?.cells ?? [];
  const ids = [...names.keys()].filter((column) => ID_HEADING.test(names[column]));
  const isDisplaced =
    ids[0] > 0 && parseCell(names[0]) === undefined && parseCell(rows[1]?.cells[0] ?? 'x') !== undefined;
  if (!isDisplaced) return rows;
  const order = [...new Set([...ids, ...names.keys()])];
  return rows.map(({ cells, line }) => ({ line, cells: order.map((column) => cells[column] ?? '') }));
}

function withoutHeading(rows: SheetRow[]): SheetRow[] {
  // "gene1" may be a real id, which then tends to come again.
  const [[first], rest] = [rows[0].cells, rows.slice(1)];
  const isHeading = ID_HEADING.test(first) || isWordAboveIds(rows) || isPairOfNames(rows);
  return isHeading && !rest.some(({ cells }) => cells.includes(first)) ? rest : rows;
}

/** Such as "partner1" and "partner2": one word, numbered or lettered, with which none of the many ids below starts. */
function isPairOfNames([{ cells }, ...rest]: SheetRow[]): boolean {
  const word = /^(\D{4,})[1a](\D*)\t\1[2b]\2$/i.exec(`${cells[0]}\t${cells[1]}`)?.[1];
  const startsAlike = (row: SheetRow): boolean => row.cells.some((cell) => word && cell.startsWith(word));
  return word !== undefined && rest.length >= MANY_IDS && !rest.some(startsAlike);
}

/** The first cell has no digit, while each of the many ids below it has one. */
function isWordAboveIds(rows: SheetRow[]): boolean {
  return rows.length > MANY_IDS && rows.every(({ cells: [id] }, row) => /\d/.test(id) === row > 0);
}

function allocate(file: string, rows: number, columns: number): Float32Array {
  if (rows === 0 || columns === 0)
    throw inputError(file, undefined, 'has no features that two proteins could be compared by');
  if (rows * columns > MAX_CELLS)
    throw inputError(file, undefined, `its ${rows} x ${columns} cells are past the limit of 400 million`);
  return sharedArray<Float32Array>(Float32Array, rows * columns);
}

function fromNumbers(file: string, all: SheetRow[], width: number): FeatureTable {
  const [first] = all;
  const names = first.cells.slice(1, width);
  const hasHeading =
    first.cells[0] === '' ||
    isWordAboveIds(all) ||
    (ID_HEADING.test(first.cells[0]) && !/\d$/.test(first.cells[0])) ||
    names.every((cell) => cell === '' || parseCell(cell) === undefined);
  const rows = hasHeading ? all.slice(1) : all;
  // R leaves out the heading of the id column.
  const headings = hasHeading ? first.cells.slice(first.cells.length === width - 1 ? 0 : 1) : [];
  const titleOf = (column: number): string =>
    `column ${column + 1}${headings[column - 1] ? ` (${quote(headings[column - 1])})` : ''}`;
  const texts = textColumns(rows, width);
  const used = range(width).filter((column) => column > 0 && !texts.includes(column));
  const columns = used.length;
  const needed = (used.at(-1) ?? 0) + 1;
  const values = allocate(file, rows.length, columns);
  const lineOf = new Map<string, number>();
  const commas = { plain: false, doubtful: undefined as (() => Error) | undefined };
  rows.forEach(({ cells, line }, row) => {
    const [id] = cells;
    if (id === '') throw inputError(file, line, 'column 1 must name a protein, but is empty');
    if (lineOf.has(joinKey(id)))
      throw inputError(file, line, `${quote(id)} already has a row on line ${lineOf.get(joinKey(id))}`);
    if (cells.length < needed)
      throw inputError(file, line, `${quote(id)} has ${cells.length} cells, but other rows have ${width}`);
    lineOf.set(joinKey(id), line);
    for (const [at, column] of used.entries()) {
      const cell = cells[column];
      const value = parseCell(cell);
      const refusal = (cause: string): Error =>
        inputError(file, line, `${titleOf(column)} of ${quote(id)} is ${quote(cell)}, ${cause}`);
      if (value === undefined || Math.abs(value) > 1e30) throw refusal('which is not a usable number');
      if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell))
        commas.doubtful ??= () =>
          refusal(
            'where the comma could mark decimals or thousands. Save it with decimal points and no thousands separator',
          );
      else commas.plain ||= cell.includes(',') && !cell.includes('.');
      values[row * columns + at] = value;
    }
  });
  if (commas.doubtful && !commas.plain) throw commas.doubtful();
  const notes = texts.map((column) => `${file}: ${titleOf(column)} holds text and no numbers, and was passed over.`);
  return { proteins: rows.map(({ cells }) => cells[0]), columns, values, notes };
}

/** A thing that only one protein has cannot make two proteins alike, so it gets no column. */
function fromPairs(file: string, rows: SheetRow[]): FeatureTable {
  const proteins = [...new Map(rows.map(({ cells: [id] }) => [joinKey(id), id]))];
  const rowOf = new Map(proteins.map(([key], row) => [key, row]));
  const owners = [
    ...Map.groupBy(
      rows.filter(({ cells }) => cells[1]),
      ({ cells }) => cells[1],
    ).values(),
  ]
    .map((own) => new Set(own.map(({ cells: [id] }) => rowOf.get(joinKey(id)) as number)))
    .filter((own) => own.size > 1);
  const values = allocate(file, proteins.length, owners.length);
  for (const [column, own] of owners.entries()) for (const row of own) values[row * owners.length + column] = 1;
  return { proteins: proteins.map(([, id]) => id), columns: owners.length, values, notes: [] };
}

/** Reads pairs of proteins, with a weight in the third column if that holds numbers. */
export async function readInteractions(source: Source): Promise<Interaction[]> {
  const all = idsFirst(await readSheet(source));
  const isNumber = ({ cells }: SheetRow): boolean => Number.isFinite(parseCell(cells[2] ?? ''));
  const isWeighted = all.filter(isNumber).length * 2 >= all.length;
  const rows = isWeighted && parseCell(all[0].cells[2] ?? '') === undefined ? all.slice(1) : withoutHeading(all);
  if (rows.length === 0) throw inputError(source.name, undefined, 'has no interactions');
  return rows.map(({ cells: [first, second = '', text = ''], line }) => {
    const weight = isWeighted ? (parseCell(text) ?? Number.NaN) : 1;
    if (first === '' || second === '') throw inputError(source.name, line, 'columns 1 and 2 must each name a protein');
    if (!(weight >= 0 && weight < 1e30))
      throw inputError(
        source.name,
        line,
        `column 3, the weight of ${quote(first)} and ${quote(second)}, must be a number of 0 or more, but is ${quote(text)}`,
      );
    return { first, second, weight };
  });
}

/** Reads pairs of proteins or of terms from the first two columns. */
export async function readPairs(source: Source): Promise<{ first: string; second: string; line: number }[]> {
  const all = idsFirst(await readSheet(source));
  // R and pandas write row numbers in a first column that has no name.
  if (all[0].cells[0] === '') for (const { cells } of all) cells.shift();
  const [top, next] = all.map(({ cells }) => cells);
  const standsOut = (isData: (cell?: string) => unknown, columns: number[]): boolean =>
    next !== undefined && columns.every((column) => top[column] && !isData(top[column]) && isData(next[column]));
  const hasHeading =
    standsOut((cell = '') => parseGoId(cell), [0, 1]) ||
    standsOut((cell = '') => cell !== '' && parseCell(cell) !== undefined, [2]) ||
    /^(a b|first second)$/i.test(`${top[0]} ${top[1]}`);
  return (hasHeading ? all.slice(1) : withoutHeading(all)).map(({ cells: [first, second = ''], line }) => {
    if (first === '' || second === '') throw inputError(source.name, line, 'columns 1 and 2 must each hold an id');
    return { first, second, line };
  });
}
