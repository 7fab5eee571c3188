// GO's rule 1: what a row of a GAF must look like. The other readers are lenient; this one is as strict as GO.
import { quote } from '../../base/errors.ts';
import { EVIDENCE_CODES } from './evidence-codes.ts';
import type { GafRow } from './gaf.ts';
import { RELATIONS } from './gpad.ts';

/** A row from any source, which may have what Ontoscribe's own rows never do. */
export interface AnyGafRow extends GafRow {
  otherTaxon?: number;
  type?: string;
}

export interface CheckedLine {
  /** Left out where GO cannot read the row. */
  row?: AnyGafRow;
  error?: string;
  warnings: string[];
}

const PREFIXED_ID = /^[^\s:]+:\S+$/;
const EXTENSION = /^\w+\(\w+:\w[\w.:-]*\)$/;
const TAXA = /^[^\s:|]+:(0*[1-9]\d*)(?:\|[^\s:|]+:(\d+))?$/;
const OLD_QUALIFIERS = ['contributes_to', 'colocalizes_with'];
/** The Sequence Ontology's names for RNAs and their genes follow one pattern. */
const PRODUCT_TYPE =
  /^(protein(_complex|_coding_gene)?|gene(_product|_segment)?|(primary_|pseudogenic_)?transcript|pseudogene|transposable_element_gene|genetic_marker|biological region|autocatalytically_spliced_intron|(hammerhead_)?ribozyme|(?!lnc_RNA)\w*RNA(_gene)?)$/;
const REQUIRED = { 1: 'the database', 2: 'the id', 3: 'the symbol', 6: 'the reference', 15: 'the group' };

const listed = (cell: string, separators: RegExp): string[] => cell.split(separators).filter(Boolean);

/** `today` is YYYY-MM-DD. A version other than 2.2 is read as 2.1. */
export function checkGafLine(text: string, version: string, today: string): CheckedLine {
  const cells = text.split('\t').map((cell) => cell.trim());
  if (cells.length < 15) return { error: `a row has 17 columns, but this has ${cells.length}`, warnings: [] };
  const cell = (column: number): string => cells[column - 1] ?? '';
  const fault = (column: number, cause: string): string => `column ${column} is ${quote(cell(column))}, ${cause}`;
  const qualifiers = listed(cell(4), /\|/);
  const relations = qualifiers.filter((each) => each !== 'NOT');
  const isQualified =
    qualifiers.length <= 2 &&
    (version === '2.2'
      ? relations.length === 1 && Object.hasOwn(RELATIONS, relations[0])
      : relations.every((each) => OLD_QUALIFIERS.includes(each)));
  const [, taxon, otherTaxon] = TAXA.exec(cell(13)) ?? [];
  const date = dayOf(cell(14));
  const withFrom = listed(cell(8), /[|,]/);
  const errors = [
    ...Object.entries(REQUIRED).map(
      ([column, name]) => cell(Number(column)) === '' && `column ${column}, ${name}, is empty`,
    ),
    cell(3).includes('|') && fault(3, 'but a symbol has no pipe'),
    !isQualified && fault(4, `which is no qualifier of GAF ${version === '2.2' ? version : '2.1'}`),
    !/^GO:\S+$/.test(cell(5)) && fault(5, 'which is no GO id'),
    !listed(cell(6), /\|/).every((id) => PREFIXED_ID.test(id)) && fault(6, 'but must hold ids such as PMID:1'),
    !(EVIDENCE_CODES.has(cell(7)) && cell(7) !== 'NR') && fault(7, 'which is no evidence code'),
    !withFrom.every((id) => PREFIXED_ID.test(id)) && fault(8, 'but must hold ids such as UniProtKB:P12345'),
    relations.length === 0 && !/^[FPC]$/.test(cell(9)) && fault(9, 'so the missing relation cannot be told'),
    !taxon && fault(13, 'but must be one or two ids such as taxon:9606'),
    !date && fault(14, 'which is no date'),
    !listed(cell(16), /[|,]/).every((each) => EXTENSION.test(each)) &&
      fault(16, 'but must hold items such as part_of(CL:0000084)'),
    cell(17) !== '' && !PREFIXED_ID.test(cell(17)) && fault(17, 'but must be an id with its prefix'),
  ];
  const warnings = [
    (cells.length > 17 || (cells.length < 17 && version >= '2')) &&
      `a row has 17 columns, but this has ${cells.length}`,
    !PRODUCT_TYPE.test(cell(12)) && fault(12, 'which is no type of gene product'),
    date && !/^\d{8}$/.test(cell(14)) && fault(14, 'but a date is written YYYYMMDD'),
    date > today && fault(14, 'which lies in the future'),
    taxon && !/^(NCBI)?taxon:/i.test(cell(13)) && fault(13, 'but its prefix must be taxon'),
  ].filter((each) => typeof each === 'string' && each !== '') as string[];
  const error = errors.filter(Boolean).join('; ');
  if (error) return { error, warnings };
  const row = {
    database: cell(1),
    id: cell(2),
    symbol: cell(3),
    relation: relations[0] ?? '',
    isNegated: qualifiers.includes('NOT'),
    goId: cell(5),
    reference: cell(6),
    evidence: cell(7),
    withFrom,
    aspect: cell(9),
    name: cell(10),
    synonym: cell(11),
    type: cell(12),
    taxon: Number(taxon),
    otherTaxon: otherTaxon ? Number(otherTaxon) : undefined,
    date,
    assignedBy: cell(15),
    isoform: cell(17),
    reviewer: '',
  };
  return { row, warnings };
}

/** As YYYY-MM-DD, or empty for a day that does not exist. GO repairs other common spellings. */
function dayOf(text: string): string {
  const [, year, month, day] = /^(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:T.*)?$/.exec(text) ?? [];
  const time = Date.parse(
    year ? `${year}-${month}-${day}` : /\d{4}/.test(text) && /\D/.test(text) ? `${text} UTC` : '',
  );
  const date = Number.isNaN(time) ? '' : new Date(time).toISOString().slice(0, 10);
  return year && !date.endsWith(day) ? '' : date;
}
