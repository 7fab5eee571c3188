// GO's own formats, GFF3, and any table with a protein and its terms on each row.
import querystring from 'node:querystring';
import { quote } from '../../../base/errors.ts';
import { gffColumns } from '../../sequences/gff-features.ts';
import { parseCell } from '../../tables/sheet.ts';
import { goIdsIn, parseGoId } from '../../text/identifiers.ts';
import { forEachLine, type Source } from '../../text/lines.ts';
import { BAD_ROWS, readAnnotations } from '../annotations.ts';
import { forEachRow, numbersIn, type ResultSink, type ToolLayout } from './layout.ts';

/**
 * A number after a row's only GO id is its score. Where the table has scores, a row without one must not pass for
 * certain. Blast2GO's EC numbers stand in rows of their own.
 */
export function readGeneral(source: Source, { add, tally }: ResultSink): Promise<void> {
  const addNumbers = (protein: string, text: string, line: number): void => {
    const findings = [...numbersIn('ec', `${text.match(/\bEC:[\d.n-]+/gi) ?? ''}`), ...numbersIn('ko', text)];
    if (findings.length > 0) add({ protein, line }, [], findings);
  };
  let hasScores = false;
  return readAnnotations(
    source,
    ({ protein, goId, line, isNegated, evidence, reference, withFrom, value, isScore }) => {
      const score = /^([+-]?[\d.,]|N\/?A(N)?$|#N\/A$)/i.test(value) ? parseCell(value) : undefined;
      if (Number.isNaN(score) || (score === undefined && !isNegated && (isScore || hasScores)))
        return tally.add('Rows without a score', `line ${line}`);
      if (score !== undefined && !(score >= 0 && score <= 1))
        return tally.add(BAD_ROWS, `line ${line}: a score must be from 0 to 1, but is ${quote(value)}`);
      hasScores ||= score !== undefined;
      const detail = [evidence, reference, withFrom].join(' ').trim();
      add({ protein, line }, [{ goId, score, isNegated, detail, xref: withFrom.split(/[|,]/)[0] }], []);
    },
    tally,
    addNumbers,
  );
}

export const GPAD: ToolLayout = {
  mark: /^"?!\s*gpad-version: *2/m,
  read: (source, separator, { add, tally }) =>
    forEachRow(
      source,
      separator,
      ([protein, negation, , term = '', reference, evidence, withFrom = ''], line, text) => {
        const goId = parseGoId(term);
        const claim = {
          isNegated: negation === 'NOT',
          xref: withFrom.split(/[|,]/)[0],
          detail: `${evidence} ${reference} ${withFrom}`.trim(),
        };
        if (goId) add({ protein, line }, [{ ...claim, goId }], []);
        else if (!protein.startsWith('!')) tally.add(BAD_ROWS, `line ${line} has no GO id in column 4: ${quote(text)}`);
      },
    ),
};

/** The terms of its transcripts and CDS or, in InterProScan's, of its matches. */
export const GFF3: ToolLayout = {
  mark: /^##gff-version/,
  read(source, _, { add }) {
    const addLine = (text: string, line: number): void => {
      const [contig, , type, , , , , , attributes = ''] = gffColumns(text) ?? [];
      const value = (name: string): string =>
        new RegExp(`(?:^|;)\\s*(?:${name})=([^;]*)`, 'i').exec(attributes)?.[1] ?? '';
      const claims = goIdsIn(`${value('Ontology_term')},${value('Dbxref')}`).map((goId) => ({
        goId,
        xref: '',
        detail: '',
      }));
      const protein = type === 'protein_match' ? contig : querystring.unescape(value('protein_id') || value('ID'));
      if (claims.length > 0 && !type.endsWith('gene'))
        add({ protein, line }, claims, numbersIn('ec', value('ec_number')));
    };
    return forEachLine(source, addLine, { allowsBadBytes: true, splitsLongLines: true });
  },
};
