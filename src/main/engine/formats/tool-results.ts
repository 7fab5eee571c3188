// What other tools say about the same proteins.
import { inputError, quote } from '../base/errors.ts';
import { readAnnotations, unquoted } from './annotations.ts';
import { parseGoId } from './identifiers.ts';
import { forEachLine, readBytes, type Source } from './lines.ts';
import { readScores } from './scores.ts';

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

const EGGNOG_HEADING = /^"?#?query(_name)?"?\t"?seed_/im;
const INTERPROSCAN_ROW = /^[^\t\r\n]+\t"?[0-9a-f]{32}"?\t"?\d+"?\t/im;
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
  const read = EGGNOG_HEADING.test(start)
    ? readEggNog
    : INTERPROSCAN_ROW.test(start)
      ? readInterProScan
      : SCORE_ROW.test(start)
        ? readScored
        : readAnnotated;
  await read({ name: file, bytes: whole(), signal }, visit);
}

const cellsOf = (text: string): string[] => text.split('\t').map((cell) => unquoted(cell).replace(/^-$/, ''));

const readInterProScan: Reader = (source, visit) =>
  forEachLine(source, (text, line) => {
    const cells = cellsOf(text);
    if (!INTERPROSCAN_ROW.test(text)) {
      if (/GO:\d/i.test(text))
        throw inputError(source.name, line, `expected a row of InterProScan, but found ${quote(text)}`);
      return;
    }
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

const readEggNog: Reader = (source, visit) => {
  let names: string[] = [];
  return forEachLine(source, (text, line) => {
    if (EGGNOG_HEADING.test(text)) names = cellsOf(text.toLowerCase());
    if (EGGNOG_HEADING.test(text) || names.length === 0 || /^\s*("?#|$)/.test(text)) return;
    const cells = cellsOf(text);
    const column = (pattern: RegExp): string | undefined => cells[names.findIndex((name) => pattern.test(name))];
    const terms = column(/^(gos|go_terms)$/);
    if (terms === undefined) throw inputError(source.name, line, `the row of ${quote(cells[0])} has no GOs column`);
    const group = column(/ogs$/)?.split('@')[0] || cells[1];
    const detail = `Seed ortholog ${cells[1]}. ${column(/description|desc\.$/) ?? ''}`.trim();
    for (const [id] of terms.matchAll(/GO:\d{7}/gi))
      visit({ protein: cells[0], goId: parseGoId(id) as string, line, xref: `eggNOG:${group}`, detail });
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
