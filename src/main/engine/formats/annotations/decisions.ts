import type { Citation } from '../../../contract/inputs.ts';
import { REVIEW_KINDS, type ReviewKind, VERDICTS, type Verdict } from '../../../contract/review.ts';
import { inputError, quote } from '../../base/errors.ts';
import { readTermTable } from '../tables/table.ts';
import { textCell } from '../text/identifiers.ts';
import type { Source } from '../text/lines.ts';

/** The columns after the comment, which an exported decision file has and a hand-written one need not. */
export interface Provenance {
  review: ReviewKind;
  curator: string;
  orcid: string;
  time: string;
  citation?: Citation;
}

export interface DecisionRow {
  protein: string;
  goId: string;
  verdict: Verdict;
  comment: string;
  provenance?: Provenance;
}

export const DECISIONS_HEADER =
  'protein\tterm\tdecision\tcomment\treview\tcurator\torcid\ttime\tevidence\treference\twith_from\n';

export function decisionLine({ protein, goId, verdict, comment, provenance }: Required<DecisionRow>): string {
  const { review, curator, orcid, time, citation } = provenance;
  const cited = [citation?.evidence ?? '', citation?.reference ?? '', citation?.withFrom ?? ''];
  return `${[protein, goId, verdict, comment, review, curator, orcid, time, ...cited].map(textCell).join('\t')}\n`;
}

export async function readDecisions(source: Source): Promise<(DecisionRow & { line: number })[]> {
  const rows: (DecisionRow & { line: number })[] = [];
  await readTermTable(source, ({ protein, goId, rest: [word = '', ...rest], line }) => {
    const verdict = VERDICTS.find((each) => each === word.toLowerCase().replace(/(?<=t)ed$|(?<=r)red$/, ''));
    if (!verdict) {
      throw inputError(
        source.name,
        line,
        `the decision on ${quote(protein)} and ${goId} must be "accept" or "reject", but is ${quote(word)}`,
      );
    }
    const [comment = '', kind, curator = '', orcid = '', time = '', evidence, reference = '', withFrom = ''] =
      rest.map(plainText);
    const review = REVIEW_KINDS.find((each) => each === kind);
    const row = { protein: plainText(protein), goId, verdict, line };
    if (!review) {
      // An unquoted comment may have been split at the table's separator.
      rows.push({ ...row, comment: rest.filter(Boolean).join(' ') });
      return;
    }
    if (!/^\d{4}-\d\d-\d\dT/.test(time) || Number.isNaN(Date.parse(time))) {
      throw inputError(source.name, line, `the time must be written as 2026-01-31T12:00:00Z, but is ${quote(time)}`);
    }
    const citation = evidence ? { evidence, reference, withFrom } : undefined;
    rows.push({ ...row, comment, provenance: { review, curator, orcid, time, citation } });
  });
  return rows;
}

/** Undoes the guard that `textCell` puts before a formula sign. */
function plainText(cell: string): string {
  return cell.replace(/^'(?=[=+\-@"'#!])/, '');
}
