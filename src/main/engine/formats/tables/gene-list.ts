import { inputError } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { forEachLine, type Source } from '../text/lines.ts';
import { cellsOf } from './table.ts';

const ID_HEADING = /^(gene|protein|locus|transcript|accession|symbol|id)([ _.]?(id|tag|name|symbol))?s?$/i;

const wordsOf = (text: string): string[] => text.match(/[^\s,;"]+/g) ?? [];

/** The column that is headed as ids. Without one, the first id on each line or, in a list of one line, every id. */
export async function readGeneList(source: Source, tally: Tally): Promise<string[]> {
  const rows: { text: string; line: number }[] = [];
  await forEachLine(source, (text, line) => {
    if (/^[^#!]/.test(wordsOf(text)[0] ?? '')) rows.push({ text, line });
  });
  const first = rows[0]?.text ?? '';
  const separator = ['\t', ';', ','].find((each) => first.includes(each)) ?? '\t';
  const headings = cellsOf(first, separator);
  const column = headings.findIndex((each) => ID_HEADING.test(each));
  const body = column < 0 ? rows : rows.slice(1);
  if (body.length === 0) throw inputError(source.name, undefined, 'lists no genes');
  if (rows.length === 1) return wordsOf(first);
  // R gives the row names no heading.
  const shift = Number(headings.length > 1 && cellsOf(body[0].text, separator).length === headings.length + 1);
  return body.flatMap(({ text, line }) => {
    const words = wordsOf(column < 0 ? text : (cellsOf(text, separator)[column + shift] ?? ''));
    if (words.length > 1) tally.add('Lines of which only the first word is read', `line ${line}`);
    if (words.length === 0) tally.add('Lines without an id', `line ${line}`);
    return words.slice(0, 1);
  });
}
