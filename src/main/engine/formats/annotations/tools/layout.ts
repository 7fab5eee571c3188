import type { Tally } from '../../../base/task.ts';
import { cellsOf } from '../../tables/table.ts';
import { ecNumbersIn } from '../../text/identifiers.ts';
import { forEachLine, type Source } from '../../text/lines.ts';

/** A row's protein, as the tool names it. */
export interface Subject {
  protein: string;
  /** The MD5 of its sequence, where the tool gives that. */
  checksum?: string;
  line: number;
}

export interface Claim {
  goId: string;
  score?: number;
  isNegated?: boolean;
  /** For the curator. */
  detail: string;
  /** For With/From. It has no prefix where GO registers none, and is empty where the tool names nothing. */
  xref: string;
}

/** What a tool finds besides GO terms: a domain, an EC number or a KEGG ortholog. */
export interface Finding {
  kind: 'domain' | 'ec' | 'ko';
  /** Such as `Pfam:PF00069`, `2.7.11.1` or `K02338`. */
  id: string;
  name?: string;
  /** A domain's InterPro entry. */
  entry?: string;
  /** Residues, from 1. */
  start?: number;
  end?: number;
}

export interface ResultSink {
  add(subject: Subject, claims: Claim[], findings: Finding[]): void;
  tally: Tally;
}

export interface ToolLayout {
  /** Matches the start of such a file, and captures its separator. */
  mark: RegExp;
  read(source: Source, separator: string, sink: ResultSink): Promise<void>;
}

/** Visits every line that is not blank. A dash is an empty cell. */
export function forEachRow(
  source: Source,
  separator: string,
  visit: (cells: string[], line: number, text: string) => void,
): Promise<void> {
  const addLine = (text: string, line: number): void => {
    const cells = cellsOf(text, separator).map((cell) => (cell === '-' ? '' : cell));
    if (cells.some(Boolean)) visit(cells, line, text);
  };
  return forEachLine(source, addLine, { allowsBadBytes: true });
}

export function numbersIn(kind: 'ec' | 'ko', text: string): Finding[] {
  const ids = kind === 'ec' ? ecNumbersIn([text]) : (text.match(/\bK\d{5}\b/g) ?? []);
  return ids.map((id) => ({ kind, id }));
}
