import { inputError, quote } from '../../base/errors.ts';
import { SWISS_PROT_START, swissProtEntries } from '../sequences/swiss-prot.ts';
import { TermTable } from '../tables/table.ts';
import { parseGoId, parseTaxonId } from '../text/identifiers.ts';
import { forEachLine, type Source } from '../text/lines.ts';

/** One annotation from a GAF or a protein-term table. What the source does not give is empty. */
export interface AnnotationRow {
  database: string;
  protein: string;
  symbol: string;
  goId: string;
  relation: string;
  isNegated: boolean;
  evidence: string;
  reference: string;
  withFrom: string;
  taxon: number | undefined;
  line: number;
}

const NOT_GIVEN = {
  database: '',
  symbol: '',
  relation: '',
  isNegated: false,
  evidence: '',
  reference: '',
  withFrom: '',
  taxon: undefined,
};

const EXPERIMENTAL = 'EXP IDA IPI IMP IGI IEP HTP HDA HMP HGI HEP TAS IC'.split(' ');
const INFERRED = 'IBA IBD IKR IRD ISS ISO ISA ISM IGC RCA NAS ND IEA NR'.split(' ');
const EXPERIMENTAL_CODES = new Set(EXPERIMENTAL);
const EVIDENCE_CODES = new Set([...EXPERIMENTAL, ...INFERRED]);

/** True also where the source gives no evidence code. */
export function countsAsExperimental(row: AnnotationRow): boolean {
  return row.evidence === '' || EXPERIMENTAL_CODES.has(row.evidence);
}

/** Reads GAF 2.0 to 2.2, UniProt's flat file, or a table of proteins and GO ids, whichever the content is. */
export async function readAnnotations(source: Source, visit: (row: AnnotationRow) => void): Promise<void> {
  const table = new TermTable(source.name);
  const entries = swissProtEntries(source.name, ({ accession = '', gene = '', taxon = '', terms }) => {
    const protein = {
      ...NOT_GIVEN,
      database: 'UniProtKB',
      protein: accession,
      symbol: gene,
      taxon: parseTaxonId(taxon),
    };
    for (const term of terms) visit({ ...protein, ...term });
  });
  let format: 'gaf' | 'table' | 'flat' | undefined;
  await forEachLine(source, (text, line) => {
    if (format === undefined && SWISS_PROT_START.test(text)) format = 'flat';
    if (format === 'flat') return entries.add(text, line);
    if (/^"?\s*!|^\s*$/.test(text)) {
      if (/^!\s*gp(ad?|i)-version/.test(text)) throw inputError(source.name, line, 'is GPAD or GPI; give a GAF');
      return;
    }
    if (format === undefined && parseGoId(unquoted(text.split('\t')[4] ?? ''))) {
      if (!parseGoId(text.split('\t')[1])) format = 'gaf';
    }
    if (format === 'gaf') return visit(parseGafLine(source.name, text, line));
    const row = table.parse(text, line);
    if (!row) return;
    format = 'table';
    const { protein, goId, rest } = row;
    const cells = rest.map((cell) => cell.toUpperCase());
    const evidence = cells.find((cell) => EVIDENCE_CODES.has(cell)) ?? '';
    const isNegated = cells.some((cell) => cell.split('|').includes('NOT'));
    // Some tables put all of a protein's terms on its row.
    for (const id of [goId, ...rest.map(parseGoId)]) {
      if (id) visit({ ...NOT_GIVEN, protein, goId: id, evidence, isNegated, line });
    }
  });
  if (format !== 'gaf') (format === 'flat' ? entries : table).finish();
}

export function parseGafLine(file: string, text: string, line: number): AnnotationRow {
  const cells = text.split('\t');
  const cell = (column: number): string => unquoted(cells[column - 1]);
  // Editors strip the tabs of empty last columns, and nothing after the taxon is needed.
  if (cells.length < 13) throw inputError(file, line, `a GAF row has 15 to 17 columns, but this has ${cells.length}`);
  const protein = cell(2);
  const goId = parseGoId(cell(5));
  const evidence = cell(7).toUpperCase();
  if (protein === '') throw inputError(file, line, 'column 2, the protein, is empty');
  if (!goId) throw inputError(file, line, `column 5 of ${quote(protein)} must be a GO id, but is ${quote(cell(5))}`);
  if (!EVIDENCE_CODES.has(evidence)) {
    throw inputError(file, line, `column 7 of ${quote(protein)} must be an evidence code, but is ${quote(cell(7))}`);
  }
  const qualifiers = cell(4)
    .toLowerCase()
    .split(/[|\s]+/);
  return {
    database: cell(1),
    protein,
    symbol: cell(3),
    goId,
    relation: qualifiers.find((qualifier) => qualifier !== 'not') ?? '',
    isNegated: qualifiers.includes('not'),
    evidence,
    reference: cell(6),
    withFrom: cell(8),
    taxon: parseTaxonId(cell(13).split('|')[0]),
    line,
  };
}

export function unquoted(cell: string): string {
  const text = cell.trim();
  return text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1) : text;
}
