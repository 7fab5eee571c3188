import type { Citation, NameEdit } from '../../../contract/inputs.ts';
import { REVIEW_KINDS, type ReviewKind, VERDICTS, type Verdict } from '../../../contract/review.ts';
import { inputError, quote } from '../../base/errors.ts';
import { readTermTable, type TermRow } from '../tables/table.ts';
import { textRow } from '../text/identifiers.ts';
import type { Source } from '../text/lines.ts';

/** The columns after the comment, which an exported decision file has and a hand-written one need not. */
export interface Provenance {
  review: ReviewKind;
  curator: string;
  orcid: string;
  time: string;
  citation?: Citation;
  withFrom?: string;
  relation?: string;
  /** Empty in the files of release 0.1.0. */
  id: string;
  supersedes: string[];
  names?: NameEdit;
  reason?: string;
}

export interface DecisionRow {
  protein: string;
  goId: string;
  verdict: Verdict;
  comment: string;
  provenance?: Provenance;
  /** Of the protein's sequence. Empty if it is not known. */
  checksum: string;
  /** It no longer stands, and is there only so that another copy learns of that. */
  isPast: boolean;
}

/** Those after the decision. */
const COLUMNS =
  'comment review curator orcid time evidence reference with_from id supersedes sequence product symbol ec reason relation'.split(
    ' ',
  );
export const DECISIONS_HEADER = textRow(['protein', 'term', 'decision', ...COLUMNS]);

/** To other programs such a row is a comment, so they read the standing decisions alone. */
const PAST = '#past:';
const PAST_START = /^("?)#past:/;
const PAST_CELL = '\0';
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:[\d:.]+) ?(Z|UTC|[+-]\d\d:?\d\d)?$/;
/** A symbol or EC number that a curator has removed. An empty cell is one that they have left alone. */
const NO_NAME = 'no value';

export function decisionLine({
  protein,
  goId,
  verdict,
  comment,
  provenance,
  checksum,
  isPast,
}: Required<DecisionRow>): string {
  const {
    review,
    curator,
    orcid,
    time,
    citation,
    withFrom = '',
    id,
    supersedes,
    names,
    reason = '',
    relation = '',
  } = provenance;
  const cited = [citation?.evidence ?? '', citation?.reference ?? '', citation?.withFrom ?? withFrom];
  const named = [names?.product, names?.symbol, names?.ec?.join(' ')].map((name) =>
    name === '' ? NO_NAME : (name ?? ''),
  );
  const said = [protein, goId, verdict, comment, review, curator, orcid, time];
  return (
    (isPast ? PAST : '') + textRow([...said, ...cited, id, supersedes.join(' '), checksum, ...named, reason, relation])
  );
}

export async function readDecisions(source: Source): Promise<(DecisionRow & { line: number })[]> {
  const rows: (DecisionRow & { line: number })[] = [];
  await readTermTable(source, (row) => rows.push({ ...parseRow(source.name, row), line: row.line }), {
    prepare: (text) => text.replace(PAST_START, `$1${PAST_CELL}`),
    headingOfEmpty: /^"?protein\W+term\W+decision\b/,
  });
  return rows;
}

function parseRow(
  file: string,
  { protein: marked, goId, rest: [word = '', ...rest], line, separator, headings }: TermRow,
): DecisionRow {
  const cell = marked.replace(PAST_START, PAST_CELL);
  const protein = plainText(cell.replace(PAST_CELL, ''));
  const verdict = VERDICTS.find((each) => each === word.toLowerCase().replace(/(?<=t)ed$|(?<=r)red$/, ''));
  const cells = (headings ? byHeading(rest, headings.slice(1)) : rest).map(plainText);
  const [comment = '', kind, curator = '', orcid = '', when = '', evidence, reference = '', withFrom = ''] = cells;
  const [id = '', links = '', checksum = '', product = '', symbol = '', ec = '', reason, relation] = cells.slice(8);
  const review = REVIEW_KINDS.find((each) => each === kind);
  const isExported = review && /^d[0-9a-f]{12}/.test(id);
  const isPast = cell.startsWith(PAST_CELL);
  // Without its id, a decision that was undone would stand again.
  if (!isExported && (isPast || rest.some((each) => /^md5:[0-9a-f]{32}$/.test(each))))
    throw inputError(
      file,
      line,
      `the columns of this exported row have been changed: its id is ${quote(id)}. Export the decisions again`,
    );
  if (!verdict || (!isExported && (verdict === 'undo' || verdict === 'return' || verdict === 'name')))
    throw inputError(
      file,
      line,
      `the decision on ${quote(protein)} and ${goId} must be "accept" or "reject", but is ${quote(word)}`,
    );
  const row = { protein, goId, verdict, comment, checksum: '', isPast };
  // An unquoted comment may have been split at the table's separator.
  if (!review && (separator === ' ' || !headings)) return { ...row, comment: rest.filter(Boolean).join(' ') };
  // A table of one's own may call its comments anything, also what an export calls another column.
  if (!review) return headings?.includes('comment') ? row : { ...row, comment: plainText(rest[0] ?? '') };
  const time = inUtc(when);
  if (!time) throw inputError(file, line, `the time must be written as 2026-01-31T12:00:00Z, but is ${quote(when)}`);
  const provenance: Provenance = { review, curator, orcid, time, id: '', supersedes: [] };
  if (evidence) provenance.citation = { evidence, reference, withFrom };
  // Whatever else follows the first eleven columns is the user's own.
  if (!isExported) return { ...row, provenance };
  if (!evidence && withFrom) provenance.withFrom = withFrom;
  if (verdict === 'name') {
    const [ownSymbol, numbers] = [symbol, ec].map((name) => (name === NO_NAME ? '' : name || undefined));
    provenance.names = { product: product || undefined, symbol: ownSymbol, ec: numbers?.split(' ').filter(Boolean) };
  }
  if (relation) provenance.relation = relation;
  if (reason) provenance.reason = reason;
  return { ...row, checksum, provenance: { ...provenance, id, supersedes: wordsOf(links) } };
}

/** The cells in the order of `COLUMNS`. A column under a name of the user's own counts by its place. */
function byHeading(cells: string[], headings: string[]): string[] {
  return COLUMNS.map((name, i) => {
    if (headings.includes(name)) return cells[headings.indexOf(name)] ?? '';
    return COLUMNS.includes(headings[i]) ? '' : (cells[i] ?? '');
  });
}

/** Times are compared as text. One that is in UTC already stays as it is, since ids may be derived from it. */
function inUtc(text: string): string | undefined {
  const [, day, clock, zone = 'Z'] = TIME.exec(text) ?? [];
  const instant = Date.parse(`${day}T${clock}${zone.replace('UTC', 'Z')}`);
  if (Number.isNaN(instant)) return undefined;
  return zone === 'Z' ? `${day}T${clock}Z` : new Date(instant).toISOString();
}

const wordsOf = (cell: string): string[] => cell.split(' ').filter(Boolean);

/** Undoes the guard that `textCell` puts before a formula sign. */
function plainText(cell: string): string {
  return cell.replace(/^'(?=[=+\-@"'#!])/, '');
}
