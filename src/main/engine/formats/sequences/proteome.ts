import { inputError, quote } from '../../base/errors.ts';
import { Tally } from '../../base/task.ts';
import { joinKey } from '../text/identifiers.ts';
import { forEachLine, type Source } from '../text/lines.ts';
import { withDistinctIds } from './distinct-ids.ts';
import { fastaParser } from './fasta.ts';
import { FLAT_FILE_START, flatFileParser } from './genbank.ts';
import type { GeneModelOptions } from './gene-model.ts';
import { gffParser } from './gff3.ts';
import type { Contig, ProteinParser, ProteinRecord } from './protein-record.ts';
import { SWISS_PROT_START, swissProtParser } from './swiss-prot.ts';

export interface Proteome {
  proteins: ProteinRecord[];
  notes: string[];
  /** The file holds GO annotations too. */
  isAnnotated?: boolean;
  /** Set where the file has gene models. */
  contigs?: Contig[];
}

export interface ProteomeOptions extends GeneModelOptions {
  /** For proteins that are to be annotated: no search finds the homologs of a few residues. */
  setsAsideShort?: boolean;
}

const MIN_PROTEIN_LENGTH = 10;
const GFF_START = /^"?##gff-version|^[^>#;]\S*\s+\S.*?\s+\S+\s+-?\d+\s+\d+\s+\S+\s+[-+.?]\s/;

/**
 * Reads FASTA, GenBank, EMBL, GFF3, GTF or UniProt's flat file, whichever the content is. A record that cannot
 * be scored is kept, with the reason in `setAside`.
 */
export async function readProteome(source: Source, options: ProteomeOptions = {}): Promise<Proteome> {
  const tally = new Tally();
  let isAnnotated = false;
  const parserFor = (text: string): ProteinParser | undefined => {
    isAnnotated = SWISS_PROT_START.test(text);
    if (isAnnotated) return swissProtParser(source.name);
    if (FLAT_FILE_START.test(text)) return flatFileParser(source.name, options, tally);
    if (GFF_START.test(text)) return gffParser(source.name, options, tally);
    return /^\s*([#;]|$)/.test(text) ? undefined : fastaParser(source.name);
  };
  let parser: ProteinParser | undefined;
  const add = (text: string, line: number): void => {
    parser ??= parserFor(text.slice(0, 1000));
    parser?.add(text, line);
  };
  await forEachLine(source, add, { allowsBadBytes: true, splitsLongLines: true });
  const { records = [], contigs = undefined } = (await parser?.finish()) ?? {};
  refuseUnusableFile(source.name, records);
  const proteins = contigs ? withDistinctIds(records, tally) : withoutRepeats(source.name, records, tally);
  for (const record of proteins) {
    const { length } = record.sequence;
    if (options.setsAsideShort && length < MIN_PROTEIN_LENGTH)
      record.setAside ??= `it is too short to be annotated (${length} of at least ${MIN_PROTEIN_LENGTH} residues)`;
    if (record.setAside) tally.add('Records set aside', `${placeOf(record)}: ${record.setAside}`);
    if (record.description.includes('\uFFFD') || record.id.includes('\uFFFD'))
      tally.add('Names with a byte that is not UTF-8, read as \uFFFD', placeOf(record));
    for (const flag of record.flags) tally.add(`Proteins with ${flag}`, placeOf(record));
  }
  return { isAnnotated, proteins, contigs, notes: tally.notes().map((note) => `${source.name}: ${note}`) };
}

const placeOf = ({ id, line }: ProteinRecord): string => `${quote(id)}, line ${line}`;

/** Without gene models, nothing but its id tells a protein from another. */
function withoutRepeats(file: string, records: ProteinRecord[], tally: Tally): ProteinRecord[] {
  const byKey = new Map<string, ProteinRecord>();
  for (const record of records) {
    const key = joinKey(record.id);
    const earlier = byKey.get(key);
    if (earlier && earlier.sequence !== record.sequence) {
      const cause = `${quote(record.id)} already names a different sequence on line ${earlier.line}`;
      throw inputError(file, record.line, `${cause}. Give each protein its own id.`);
    }
    if (earlier) tally.add('Identical repeated records, read once', `${placeOf(record)}, repeats line ${earlier.line}`);
    else byKey.set(key, record);
  }
  return [...byKey.values()];
}

function refuseUnusableFile(file: string, records: ProteinRecord[]): void {
  if (records.length === 0) throw inputError(file, undefined, 'holds no FASTA records or coding sequences');
  const nucleotide = records.filter((record) => record.isNucleotide);
  if (nucleotide.length * 2 > records.length) {
    const cause = `${quote(nucleotide[0].id)} and most other records are nucleotide sequences (DNA or RNA), not proteins`;
    const advice = 'Use the protein FASTA from your gene caller (often .faa), or its GenBank or GFF3 file.';
    throw inputError(file, nucleotide[0].line, `${cause}. ${advice}`);
  }
  // One faulty gene model says nothing against its file.
  const isOneOddModel = records.length === 1 && records[0].loci?.length === 0;
  if (!isOneOddModel && records.every((record) => record.setAside)) {
    const [{ id, line, setAside }] = records;
    throw inputError(file, line, `no record is a usable protein. The first, ${quote(id)}: ${setAside}`);
  }
}
