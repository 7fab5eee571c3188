import { inputError, quote } from '../../base/errors.ts';
import { forEachLine, type Source } from '../text/lines.ts';
import { splitCells } from './table.ts';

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

/** Reads the default 12 columns of BLAST, DIAMOND and MMseqs2. Comments, titles and further columns are passed over. */
export async function readBlastTable(source: Source, visit: (row: BlastRow) => void): Promise<void> {
  let hasStarted = false;
  let title: { text: string; line: number } | undefined;
  const refuse = (text: string, line: number): never => {
    const cause = `expected the 12 default columns of a protein search (--outfmt 6), but found ${quote(text)}`;
    throw inputError(source.name, line, cause);
  };
  await forEachLine(source, (text, line) => {
    if (/^\s*"?#|^[\s,;]*$/.test(text)) return;
    const separator = ['\t', ';', ','].find((each) => text.split(each).length >= 12) ?? ' ';
    const cells = splitCells(text, separator) ?? refuse(text, line);
    if (!hasStarted && cells.filter((cell) => /^[\d.,]+$/.test(cell)).length < 4) {
      if (!HEADING.test(cells[0])) title ??= { text, line };
      return;
    }
    hasStarted = true;
    if (HEADING.test(cells[0])) return;
    const [queryStart, queryEnd, targetStart, targetEnd, , bits] = cells
      .slice(6, 12)
      .map((cell) => Number(cell.replace(',', '.')));
    const isPlaced = [queryStart, queryEnd, targetStart, targetEnd].every(
      (place) => Number.isInteger(place) && place > 0,
    );
    if (!isPlaced || !cells[0] || !cells[1] || !(bits > 0) || queryEnd < queryStart || targetEnd < targetStart)
      refuse(text, line);
    visit({ query: cells[0], target: cells[1], queryStart, queryEnd, targetStart, targetEnd, bits, line });
  });
  if (title && !hasStarted) refuse(title.text, title.line);
}
