import { inputError } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { forEachLine, type Source } from '../text/lines.ts';

/** The first id on each line or, in a list of one line, every id. */
export async function readGeneList(source: Source, tally: Tally): Promise<string[]> {
  const rows: { words: string[]; line: number }[] = [];
  await forEachLine(source, (text, line) => {
    const words = text.match(/[^\s,;"]+/g);
    if (words && !/^[#!]/.test(words[0])) rows.push({ words, line });
  });
  if (rows.length === 0) throw inputError(source.name, undefined, 'lists no genes');
  if (rows.length === 1) return rows[0].words;
  for (const { words, line } of rows)
    if (words.length > 1) tally.add('Lines of which only the first word is read', `line ${line}`);
  return rows.map(({ words }) => words[0]);
}
