// GPAD and GPI 2.0.

import { textCell } from '../text/identifiers.ts';
import { ecoIdOf } from './evidence-codes.ts';
import { type GafHeader, type GafRow, releaseAddress } from './gaf.ts';

export const RELATIONS: Record<string, string> = {
  enables: 'RO:0002327',
  contributes_to: 'RO:0002326',
  involved_in: 'RO:0002331',
  acts_upstream_of: 'RO:0002263',
  acts_upstream_of_positive_effect: 'RO:0004034',
  acts_upstream_of_negative_effect: 'RO:0004035',
  acts_upstream_of_or_within: 'RO:0002264',
  acts_upstream_of_or_within_positive_effect: 'RO:0004032',
  acts_upstream_of_or_within_negative_effect: 'RO:0004033',
  part_of: 'BFO:0000050',
  located_in: 'RO:0001025',
  is_active_in: 'RO:0002432',
  colocalizes_with: 'RO:0002325',
};

export interface GpiEntry {
  id: string;
  symbol: string;
  name: string;
  synonym: string;
  isGene: boolean;
  taxon: number;
  gene: string;
  canonical: string;
}

/** Both formats allow only ASCII. */
const ascii = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]/gu, '?');
const lineOf = (cells: string[]): string => `${cells.map((cell) => textCell(ascii(cell))).join('\t')}\n`;

export function gpHeader(format: 'gpad' | 'gpi', { generatedBy, date, goVersion, comments }: GafHeader): string {
  const lines = [
    `${format}-version: 2.0`,
    `generated-by: ${generatedBy}`,
    `date-generated: ${date}`,
    `go-version: ${releaseAddress(goVersion)}`,
    ...comments.map((comment) => `! ${comment}`),
  ];
  return lines.map((line) => `!${ascii(line)}\n`).join('');
}

export function gpadLine(row: GafRow): string {
  return lineOf([
    row.isoform || `${row.database}:${row.id}`,
    row.isNegated ? 'NOT' : '',
    RELATIONS[row.relation],
    row.goId,
    row.reference,
    ecoIdOf(row.evidence),
    row.withFrom.join('|'),
    '',
    row.date,
    row.assignedBy,
    '',
    row.reviewer && `reviewer-id=orcid:${row.reviewer}|reviewed-date=${row.date}`,
  ]);
}

export function gpiLine({ id, symbol, name, synonym, isGene, taxon, gene, canonical }: GpiEntry): string {
  const type = isGene ? 'SO:0001217' : 'PR:000000001';
  return lineOf([
    id,
    symbol,
    name.replaceAll('|', ' ') || symbol,
    synonym,
    type,
    `NCBITaxon:${taxon}`,
    gene,
    canonical,
    '',
    '',
    '',
  ]);
}
