import { quote } from '../../../base/errors.ts';
import { parseCell } from '../../tables/sheet.ts';
import { parseGoId } from '../../text/identifiers.ts';
import { BAD_ROWS } from '../annotations.ts';
import { forEachRow, numbersIn, type ToolLayout } from './layout.ts';

/** Its table of GO terms, or that of all its annotations. Both leave `GO:` off the ids. */
export const PANNZER: ToolLayout = {
  mark: /^(?=.*\bqpid\b)(?=.*ppv\b).*?([\t,;])/im,
  read(source, separator, { add, tally }) {
    let names: string[] = [];
    return forEachRow(source, separator, (cells, line, text) => {
      const isHeading = cells.some((cell) => /^qpid$/i.test(cell));
      if (isHeading) names = cells.map((cell) => cell.toLowerCase());
      if (isHeading || names.length === 0 || cells[0].startsWith('#')) return;
      const column = (...patterns: RegExp[]): string =>
        patterns
          .map((pattern) => cells[names.findIndex((name) => pattern.test(name))])
          .find((cell) => cell !== undefined) ?? '';
      const [kind, id] = [column(/^(ontology|type)$/), column(/^(go)?id$/)];
      const score = parseCell(column(/^argot_ppv$/, /ppv$/));
      const subject = { protein: column(/^qpid$/), line };
      if (/^EC/.test(kind) && (score ?? 0) >= LIKELY) add(subject, [], numbersIn('ec', id));
      if (!/^(MF|BP|CC)/.test(kind)) return;
      // A spreadsheet drops the leading zeros.
      const goId = parseGoId(/^\d{1,7}$/.test(id) ? `GO:${id.padStart(7, '0')}` : id);
      if (goId && score !== undefined && score >= 0 && score <= 1)
        add(subject, [{ goId, score, xref: '', detail: '' }], []);
      else tally.add(BAD_ROWS, `line ${line} lacks a GO id or a PPV: ${quote(text)}`);
    });
  },
};

const LIKELY = 0.5;
