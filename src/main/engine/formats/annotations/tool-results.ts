// What other tools say about the same proteins.
import { inputError, quote } from '../../base/errors.ts';
import { readScores } from '../tables/scores.ts';
import { splitCells } from '../tables/table.ts';
import { parseGoId } from '../text/identifiers.ts';
import { forEachLine, readBytes, type Source } from '../text/lines.ts';
import { readAnnotations } from './annotations.ts';

export interface Claim {
  protein: string;
  goId: string;
  line: number;
  score?: number;
  isNegated?: boolean;
  /** For the curator. */
  detail: string;
  /** For With/From; empty where the tool names nothing. */
  xref: string;
}

type Reader = (source: Source, visit: (claim: Claim) => void) => Promise<void>;
type ToolReader = (source: Source, separator: string, visit: (claim: Claim) => void) => Promise<void>;

/** Each captures the separator. */
const EGGNOG_HEADING = /([\t,;]) *"?seed_(?:eggnog_)?ortholog"? *(?:\1|$)/im;
const INTERPROSCAN_ROW = /([\t,;]) *"?[0-9a-f]{32}"? *\1/im;
const MD5 = /^[0-9a-f]{32}$/i;
const SCORE_ROW = /^[^\t\r\n!#]*[\t,; ]"?GO[:_] ?\d+"?[\t,; ]+"?[\d.]/im;

/** Reads the TSV of InterProScan, the annotations of eggNOG-mapper, a score table, a GAF or a table of terms. */
export async function readClaims(file: string, signal: AbortSignal, visit: (claim: Claim) => void): Promise<void> {
  const chunks = readBytes(file);
  const first = await chunks.next();
  const start = new TextDecoder().decode(first.value ?? undefined);
  const whole = async function* (): AsyncGenerator<Buffer> {
    if (first.value) yield first.value;
    yield* chunks;
  };
  const source = { name: file, bytes: whole(), signal };
  const [eggNog, interProScan] = [EGGNOG_HEADING, INTERPROSCAN_ROW].map((pattern) => pattern.exec(start)?.[1]);
  if (eggNog) return readEggNog(source, eggNog, visit);
  if (interProScan) return readInterProScan(source, interProScan, visit);
  return (SCORE_ROW.test(start) ? readScored : readAnnotated)(source, visit);
}

/** The tools do not quote, so a lone quotation mark is text. */
const cellsOf = (text: string, separator: string): string[] =>
  (splitCells(text, separator) ?? text.split(separator)).map((cell) => cell.replace(/^-$/, ''));

const readInterProScan: ToolReader = (source, separator, visit) =>
  forEachLine(source, (text, line) => {
    if (!/GO:\d/i.test(text)) return;
    const cells = cellsOf(text, separator);
    if (!MD5.test(cells[1] ?? '') || cells[0] === '' || !/GO:\d/i.test(cells[13] ?? ''))
      throw inputError(
        source.name,
        line,
        `expected InterProScan's columns, with the protein first and the GO terms 14th, but found ${quote(text)}`,
      );
    const [protein, , , analysis, signature, about] = cells;
    const [entry, entryName, terms = ''] = cells.slice(11);
    for (const [, id, origin] of terms.matchAll(/(GO:\d{7})(?:\((\w+)\))?/gi)) {
      const isOfEntry = entry !== '' && origin !== 'PANTHER';
      const xref = isOfEntry ? `InterPro:${entry}` : `${analysis}:${signature}`;
      visit({
        protein,
        goId: parseGoId(id) as string,
        line,
        xref,
        detail: `${xref} ${isOfEntry ? entryName : about}`.trim(),
      });
    }
  });

const readEggNog: ToolReader = (source, separator, visit) => {
  let names: string[] = [];
  return forEachLine(source, (text, line) => {
    if (EGGNOG_HEADING.test(text)) names = cellsOf(text.toLowerCase(), separator);
    if (EGGNOG_HEADING.test(text) || names.length === 0 || /^\s*"?#/.test(text)) return;
    const cells = cellsOf(text, separator);
    if (cells.filter(Boolean).length <= 1 && !/GO:\d/i.test(text)) return;
    const column = (pattern: RegExp): string | undefined => cells[names.findIndex((name) => pattern.test(name))];
    const [protein, seed, terms] = [/^#? *query/, /^seed_.*ortholog$/, /^(gos|go_terms)$/].map(column);
    if (!protein || terms === undefined || cells.slice(names.length).some(Boolean))
      throw inputError(source.name, line, `the row lacks a query or GOs, or does not fit the headings: ${quote(text)}`);
    const group = column(/ogs$/)?.split('@')[0] || seed;
    const detail = `Seed ortholog ${seed}. ${column(/description|desc\.$/) ?? ''}`.trim();
    for (const [id] of terms.matchAll(/GO:\d{7}/gi))
      visit({ protein, goId: parseGoId(id) as string, line, xref: `eggNOG:${group}`, detail });
  });
};

const readScored: Reader = (source, visit) =>
  readScores(source, ({ protein, goId, line }, score) => visit({ protein, goId, line, score, detail: '', xref: '' }));

const readAnnotated: Reader = (source, visit) =>
  readAnnotations(source, ({ protein, goId, line, isNegated, evidence, reference, withFrom }) =>
    visit({
      protein,
      goId,
      line,
      isNegated,
      detail: [evidence, reference, withFrom].join(' ').trim(),
      xref: withFrom.split(/[|,]/)[0],
    }),
  );
