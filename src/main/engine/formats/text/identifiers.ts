const UNIPROT_HEADER = /^(?:sp|tr)\|([A-Z0-9]+(?:-\d+)?)(?:\|(.*))?$/;
const UNIPROT_ACCESSION = /^(?:[OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z0-9]{2}\d){1,2})(?:-\d+)?$/;

export interface UniProtId {
  accession: string;
  entryName: string;
}

export function parseUniProtId(id: string): UniProtId | undefined {
  const match = UNIPROT_HEADER.exec(id);
  return match ? { accession: match[1], entryName: match[2] ?? '' } : undefined;
}

export function isUniProtAccession(id: string): boolean {
  return UNIPROT_ACCESSION.test(id);
}

/** The name under which files are joined: `sp|ACC|NAME` and `tr|ACC|NAME` match `ACC`. */
export function joinKey(id: string): string {
  return parseUniProtId(id)?.accession ?? id;
}

/** Without the kind of feature that Ensembl and NCBI put before an id, or the centre of `gnl|Centre|id`. */
export function bareId(id: string): string {
  return id.replace(/^(gene|transcript|CDS):|^(gene|rna|cds)-(?=.)/, '').replace(/^gnl\|[^|]*\||^lcl\|/, '');
}

export interface HeaderFields {
  name: string;
  organism?: string;
  taxon?: number;
  gene?: string;
}

/** Splits a FASTA description into the protein's name and UniProt's `OS=`, `OX=` and `GN=` fields. */
export function parseDescription(description: string): HeaderFields {
  const [name, ...pairs] = description.split(/(?:^|\s)(OS|OX|GN|PE|SV)=/);
  const field = (key: string): string | undefined => pairs[pairs.indexOf(key) + 1 || pairs.length]?.trim();
  return { name: name.trim(), organism: field('OS'), taxon: Number(field('OX')) || undefined, gene: field('GN') };
}

/** `GO:0005515` from any spelling that cannot mean something else, such as `go_0005515`. */
export function parseGoId(text: string): string | undefined {
  const match = /^GO[:_] ?(\d{7})$/i.exec(text.trim());
  return match ? `GO:${match[1]}` : undefined;
}

/** Every GO id in a text, once. */
export function goIdsIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(/(?<![A-Z])GO[:_] ?(\d{7})(?!\d)/gi), ([, digits]) => `GO:${digits}`))];
}

export function ecNumbersIn(texts: string[]): string[] {
  return [...new Set(texts.flatMap((text) => text.match(/\b\d+(?:\.(?:\d+|-)){2}\.(?:n?\d+|-)/g) ?? []))];
}

/** An NCBI taxon id, bare or as `taxon:9606` or `NCBITaxon:9606`. */
export function parseTaxonId(text: string): number | undefined {
  const match = /^(?:(?:ncbi)?taxon[:_]|txid)?([1-9]\d{0,8})$/i.exec(text.trim());
  return match ? Number(match[1]) : undefined;
}

/** Keeps to the characters that GO allows in a local id. */
export function safeLocalId(id: string): string {
  return id.replace(/[^A-Za-z0-9_\-.]|^-/g, '_');
}

/** One table cell: no tabs or line breaks, and no start that reads as a formula, a quotation or a comment. */
export function textCell(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .trim()
    .replace(/^[=+\-@"'#!]/, "'$&");
}

export function textRow(cells: (string | number)[]): string {
  return `${cells.map((cell) => (typeof cell === 'number' ? cell : textCell(cell))).join('\t')}\n`;
}
