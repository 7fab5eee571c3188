import { supportOfCode } from '../../../contract/evidence.ts';
import { inputError, quote, type UserError } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { SWISS_PROT_START, swissProtEntries } from '../sequences/swiss-prot.ts';
import { TermTable } from '../tables/table.ts';
import { goIdsIn, parseGoId, parseTaxonId } from '../text/identifiers.ts';
import { forEachLine, type Source } from '../text/lines.ts';
import { EVIDENCE_CODES, evidenceCodeIn } from './evidence-codes.ts';

/** One annotation from a GAF or a protein-term table. What the source does not give is empty. */
export interface AnnotationRow {
  database: string;
  protein: string;
  symbol: string;
  goId: string;
  relation: string;
  isNegated: boolean;
  evidence: string;
  reference: string;
  withFrom: string;
  taxon: number | undefined;
  /** In a table, the cell after a row's only GO id. */
  value: string;
  /** The name of that cell's column says that it is a score. */
  isScore: boolean;
  line: number;
}

const NOT_GIVEN = {
  database: '',
  symbol: '',
  relation: '',
  isNegated: false,
  evidence: '',
  reference: '',
  withFrom: '',
  taxon: undefined,
  value: '',
  isScore: false,
};

/** True also where the source gives no evidence code. */
export function countsAsExperimental(row: AnnotationRow): boolean {
  return supportOfCode(row.evidence) === 'experiment';
}

const SCORE_HEADING = /score|probab|^prob$/;

export const BAD_ROWS = 'Rows that could not be read';

/**
 * Reads GAF 2.0 to 2.2, UniProt's flat file or a table, whichever the content is. In a table, each GO id in a
 * row is a term of that row's protein. A bad row is counted; only a file with no good one is refused.
 * `visitText` gets each row of a table besides.
 */
export async function readAnnotations(
  source: Source,
  visit: (row: AnnotationRow) => void,
  tally: Tally,
  visitText?: (protein: string, text: string, line: number) => void,
): Promise<void> {
  let hasRows = false;
  let cutShort: UserError | undefined;
  let firstBad: UserError | undefined;
  const passOver = (kind: string, line: number, cause: string): void => {
    firstBad ??= inputError(source.name, line, cause);
    tally.add(kind, `line ${line}: ${cause}`);
  };
  const table: TermTable = new TermTable(source.name, ([protein, ...cells], line, text) => {
    // References and score tables have millions of rows of just a term and an evidence code or a number.
    if (cells.length === 2 && protein !== '' && /^GO:\d{7}$/.test(cells[0])) {
      const [goId, last] = cells;
      const isCode = EVIDENCE_CODES.has(last);
      if (isCode || /^[\d.]+$/.test(last)) {
        hasRows = true;
        return visit({ ...NOT_GIVEN, protein, goId, evidence: isCode ? last : '', value: isCode ? '' : last, line });
      }
    }
    const rest = cells.join('\t');
    const goIds = goIdsIn(rest);
    const isSpoilt = (rest.match(/GO[:_] ?\d/gi)?.length ?? 0) > (rest.match(/GO[:_] ?\d{7}(?!\d)/gi)?.length ?? 0);
    if (protein === '' || isSpoilt)
      passOver(BAD_ROWS, line, `expected a protein and GO ids such as GO:0005524, but found ${quote(text)}`);
    else if (goIds.length === 0 && /\w/.test(rest.replace(/\b(NA|NaN|None)\b/gi, '')))
      passOver('Rows without a GO id', line, quote(text));
    if (protein === '') return;
    visitText?.(protein, rest, line);
    const words = cells.map((cell) => cell.toUpperCase());
    const evidence = words.map(evidenceCodeIn).find(Boolean) ?? '';
    const isNegated = words.some((word) => /(^|\|)NOT($|\|)|^REJECT(ED)?$/.test(word));
    // Where spaces separate the cells, a number with more after it is the start of a term's name.
    const isName = table.separator === ' ' && cells.length > 2 && !cells[1].includes('.');
    const isScore = SCORE_HEADING.test(table.headings?.[0] ?? '');
    const value = isScore || (goIds.length === 1 && parseGoId(cells[0]) && !isName) ? (cells[1] ?? '') : '';
    hasRows ||= goIds.length > 0;
    for (const goId of goIds) visit({ ...NOT_GIVEN, protein, goId, evidence, isNegated, value, isScore, line });
  });
  const entries = swissProtEntries(source.name, ({ accession = '', gene = '', taxon = '', terms }) => {
    const protein = {
      ...NOT_GIVEN,
      database: 'UniProtKB',
      protein: accession,
      symbol: gene,
      taxon: parseTaxonId(taxon),
    };
    for (const term of terms) visit({ ...protein, ...term });
  });
  let format: 'gaf' | 'table' | 'flat' | undefined;
  const addGafLine = (text: string, line: number): void => {
    const row = parseGafLine(text, line);
    const isShort = typeof row === 'string' && text.includes('\t') && text.split('\t').length < 13;
    cutShort = isShort ? inputError(source.name, line, `${row}, so the file may be cut short`) : undefined;
    hasRows ||= typeof row !== 'string';
    if (typeof row === 'string') passOver(BAD_ROWS, line, row);
    else visit(row);
  };
  const addLine = (text: string, line: number): void => {
    if (format === undefined && SWISS_PROT_START.test(text)) format = 'flat';
    if (/^!\s*gp(ad?|i)-version/.test(text)) throw inputError(source.name, line, 'is GPAD or GPI; give a GAF');
    if (format !== 'flat' && /^"?\s*!|^\s*$/.test(text)) return;
    format ??= isGafRow(text) ? 'gaf' : table.separator ? 'table' : undefined;
    if (format === 'gaf') addGafLine(text, line);
    else (format === 'flat' ? entries : table).add(text, line);
  };
  await forEachLine(source, addLine, { allowsBadBytes: true });
  if (format !== 'gaf') (format === 'flat' ? entries : table).finish();
  if (cutShort) throw cutShort;
  if (firstBad && !hasRows) throw firstBad;
}

/** Even one whose term or evidence code is wrong. */
function isGafRow(text: string): boolean {
  const cells = text.split('\t').map(unquoted);
  const marks = [
    parseGoId(cells[4] ?? ''),
    EVIDENCE_CODES.has(cells[6]?.toUpperCase()),
    /^taxon:/i.test(cells[12] ?? ''),
  ];
  return marks.filter(Boolean).length >= 2;
}

/** Returns the cause where the row cannot be used. */
function parseGafLine(text: string, line: number): AnnotationRow | string {
  const cells = text.split('\t');
  const cell = (column: number): string => unquoted(cells[column - 1]);
  // Editors strip the tabs of empty last columns, and nothing after the taxon is needed.
  if (cells.length < 13) return `a GAF row has 15 to 17 columns, but this has ${cells.length}`;
  const protein = cell(2);
  const goId = parseGoId(cell(5));
  const evidence = cell(7).toUpperCase();
  if (protein === '') return 'column 2, the protein, is empty';
  if (!goId) return `column 5 of ${quote(protein)} must be a GO id, but is ${quote(cell(5))}`;
  if (!EVIDENCE_CODES.has(evidence)) {
    return `column 7 of ${quote(protein)} must be an evidence code, but is ${quote(cell(7))}`;
  }
  const qualifiers = cell(4)
    .toLowerCase()
    .split(/[|\s]+/);
  return {
    database: cell(1),
    protein,
    symbol: cell(3),
    goId,
    relation: qualifiers.find((qualifier) => qualifier !== 'not') ?? '',
    isNegated: qualifiers.includes('not'),
    evidence,
    reference: cell(6),
    withFrom: cell(8),
    taxon: parseTaxonId(cell(13).split('|')[0]),
    value: '',
    isScore: false,
    line,
  };
}

function unquoted(cell: string): string {
  const text = cell.trim();
  return text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1) : text;
}
