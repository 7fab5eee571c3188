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

export const DECISIONS_HEADER = textRow(
  'protein term decision comment review curator orcid time evidence reference with_from id supersedes sequence product symbol ec reason relation'.split(
    ' ',
  ),
);

/** To other programs such a row is a comment, so they read the standing decisions alone. */
const PAST = '#past:';
const PAST_START = /^("?)#past:/;
const PAST_CELL = '\0';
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
  { protein: cell, goId, rest: [word = '', ...rest], line, separator, hasHeading }: TermRow,
): DecisionRow {
  const protein = plainText(cell.replace(PAST_CELL, ''));
  const verdict = VERDICTS.find((each) => each === word.toLowerCase().replace(/(?<=t)ed$|(?<=r)red$/, ''));
  const cells = rest.map(plainText);
  const [comment = '', kind, curator = '', orcid = '', time = '', evidence, reference = '', withFrom = ''] = cells;
  const [id = '', links = '', checksum = '', product = '', symbol = '', ec = '', reason, relation] = cells.slice(8);
  const review = REVIEW_KINDS.find((each) => each === kind);
  const isExported = review && /^d[0-9a-f]{12}/.test(id);
  const isPast = cell.startsWith(PAST_CELL);
  // Without its id, a decision that was undone would stand again.
  if (!isExported && (isPast || checksum.startsWith('md5:')))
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
  if (!review) return separator === ' ' || !hasHeading ? { ...row, comment: rest.filter(Boolean).join(' ') } : row;
  if (!/^\d{4}-\d\d-\d\dT/.test(time) || Number.isNaN(Date.parse(time)))
    throw inputError(file, line, `the time must be written as 2026-01-31T12:00:00Z, but is ${quote(time)}`);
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

const wordsOf = (cell: string): string[] => cell.split(' ').filter(Boolean);

/** Undoes the guard that `textCell` puts before a formula sign. */
function plainText(cell: string): string {
  return cell.replace(/^'(?=[=+\-@"'#!])/, '');
}
