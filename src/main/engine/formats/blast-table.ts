import { inputError, quote } from '../base/errors.ts';
import { forEachLine, type Source } from './lines.ts';

/** Positions start at 1 and include their end. */
export interface BlastRow {
  query: string;
  target: string;
  queryStart: number;
  queryEnd: number;
  targetStart: number;
  targetEnd: number;
  bits: number;
  line: number;
}

const HEADING = /^"?(qseqid|qacc(ver)?|query([ _]?id)?)"?$/i;

/** Reads the default 12 columns of BLAST, DIAMOND and MMseqs2. Comments, a heading and further columns are passed over. */
export function readBlastTable(source: Source, visit: (row: BlastRow) => void): Promise<void> {
  return forEachLine(source, (text, line) => {
    if (/^\s*"?#|^[\s,;]*$/.test(text)) return;
    const separator = ['\t', ';', ','].find((each) => text.split(each).length >= 12) ?? /\s+/;
    const cells = text
      .trim()
      .split(separator)
      .map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
    if (HEADING.test(cells[0])) return;
    const [queryStart, queryEnd, targetStart, targetEnd, , bits] = cells
      .slice(6, 12)
      .map((cell) => Number(cell.replace(',', '.')));
    const isPlaced = [queryStart, queryEnd, targetStart, targetEnd].every(
      (place) => Number.isInteger(place) && place > 0,
    );
    if (!isPlaced || !(bits > 0) || queryEnd < queryStart || targetEnd < targetStart)
      throw inputError(
        source.name,
        line,
        `expected the 12 default columns of a protein search (--outfmt 6), but found ${quote(text)}`,
      );
    visit({ query: cells[0], target: cells[1], queryStart, queryEnd, targetStart, targetEnd, bits, line });
  });
}
