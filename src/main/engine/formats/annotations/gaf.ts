import { textCell } from '../text/identifiers.ts';
import { parseGafLine, unquoted } from './annotations.ts';

export interface GafHeader {
  generatedBy: string;
  /** YYYY-MM-DD. */
  date: string;
  /** The OBO `data-version`. */
  goVersion: string;
  comments: string[];
}

export interface GafRow {
  database: string;
  id: string;
  symbol: string;
  relation: string;
  isNegated: boolean;
  goId: string;
  reference: string;
  evidence: string;
  withFrom: string[];
  aspect: string;
  name: string;
  synonym: string;
  taxon: number;
  /** YYYY-MM-DD. */
  date: string;
  assignedBy: string;
  isoform: string;
  /** The ORCID iD of a curator who reviewed it singly. Only GPAD has room for it. */
  reviewer: string;
}

export function releaseAddress(goVersion: string): string {
  const release = /\d{4}-\d\d-\d\d/.exec(goVersion)?.[0];
  return `http://purl.obolibrary.org/obo/go/${release ? `releases/${release}/` : ''}go.owl`;
}

export function gafHeader({ generatedBy, date, goVersion, comments }: GafHeader): string {
  const lines = [
    'gaf-version: 2.2',
    `generated-by: ${generatedBy}`,
    `date-generated: ${date}`,
    `go-version: ${releaseAddress(goVersion)}`,
    ...comments,
  ];
  return lines.map((line) => `!${textCell(line)}\n`).join('');
}

export function gafLine(row: GafRow): string {
  const cells = [
    row.database,
    row.id,
    row.symbol,
    row.isNegated ? `NOT|${row.relation}` : row.relation,
    row.goId,
    row.reference,
    row.evidence,
    row.withFrom.join('|'),
    row.aspect,
    row.name.replaceAll('|', ' '),
    row.synonym,
    'protein',
    `taxon:${row.taxon}`,
    row.date.replaceAll('-', ''),
    row.assignedBy,
    '',
    row.isoform,
  ];
  return `${cells.map(textCell).join('\t')}\n`;
}

/** Every column of a row, for checking. What is missing or malformed comes back empty. */
export function parseGafRow(file: string, text: string, line: number): GafRow {
  const { protein, withFrom, taxon = 0, ...row } = parseGafLine(file, text, line);
  const [aspect, name, synonym, , , date = '', assignedBy = '', , isoform = ''] = text
    .split('\t')
    .slice(8)
    .map(unquoted);
  const day = /^(\d{4})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/.exec(date)?.slice(1).join('-') ?? '';
  return {
    ...row,
    id: protein,
    withFrom: withFrom.split(/[|,]/).filter(Boolean),
    aspect,
    name,
    synonym,
    taxon,
    date: day,
    assignedBy,
    isoform,
    reviewer: '',
  };
}
