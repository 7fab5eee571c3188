import { textCell } from '../text/identifiers.ts';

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
