import { inputError, quote } from '../../base/errors.ts';
import { Tally } from '../../base/task.ts';
import { joinKey } from '../text/identifiers.ts';
import { forEachLine, type Source } from '../text/lines.ts';
import { fastaParser } from './fasta.ts';
import { genBankParser } from './genbank.ts';
import { type GeneModelOptions, gff3Parser } from './gff3.ts';
import type { ProteinParser, ProteinRecord } from './protein-record.ts';
import { SWISS_PROT_START, swissProtParser } from './swiss-prot.ts';

export interface Proteome {
  proteins: ProteinRecord[];
  notes: string[];
  /** The file holds GO annotations too. */
  isAnnotated?: boolean;
}

/**
 * Reads FASTA, GenBank, GFF3 or UniProt's flat file, whichever the content is. A record that cannot be
 * scored is kept, with the reason in `setAside`.
 */
export async function readProteome(source: Source, options: GeneModelOptions = {}): Promise<Proteome> {
  const tally = new Tally();
  let isAnnotated = false;
  const parserFor = (text: string): ProteinParser | undefined => {
    if (/^\s*LOCUS\s/.test(text)) return genBankParser(source.name, options, tally);
    if (/^##gff-version|^[^>#;](?:[^\t]*\t){3}\d+\t\d+\t/.test(text)) return gff3Parser(source.name, options, tally);
    isAnnotated = SWISS_PROT_START.test(text);
    if (isAnnotated) return swissProtParser(source.name);
    return /^\s*([#;]|$)/.test(text) ? undefined : fastaParser(source.name);
  };
  let parser: ProteinParser | undefined;
  await forEachLine(source, (text, line) => {
    parser ??= parserFor(text);
    parser?.add(text, line);
  });
  const records = (await parser?.finish()) ?? [];
  refuseUnusableFile(source.name, records);
  const byKey = new Map<string, ProteinRecord>();
  for (const record of records) {
    const place = `${quote(record.id)}, line ${record.line}`;
    const earlier = byKey.get(joinKey(record.id));
    if (earlier && earlier.sequence !== record.sequence) {
      const cause = `${quote(record.id)} already names a different sequence on line ${earlier.line}`;
      throw inputError(source.name, record.line, `${cause}. Give each protein its own id.`);
    }
    if (earlier) {
      earlier.loci?.push(...(record.loci ?? []));
      tally.add('Identical repeated records, read once', `${place}, repeats line ${earlier.line}`);
      continue;
    }
    byKey.set(joinKey(record.id), record);
    if (record.setAside) tally.add('Records set aside', `${place}: ${record.setAside}`);
    for (const flag of record.flags) tally.add(`Proteins with ${flag}`, place);
  }
  return { isAnnotated, proteins: [...byKey.values()], notes: tally.notes().map((note) => `${source.name}: ${note}`) };
}

function refuseUnusableFile(file: string, records: ProteinRecord[]): void {
  if (records.length === 0) throw inputError(file, undefined, 'holds no FASTA records or coding sequences');
  const nucleotide = records.filter((record) => record.isNucleotide);
  if (nucleotide.length * 2 > records.length) {
    const cause = `${quote(nucleotide[0].id)} and most other records are nucleotide sequences (DNA or RNA), not proteins`;
    const advice = 'Use the protein FASTA from your gene caller (often .faa), or its GenBank or GFF3 file.';
    throw inputError(file, nucleotide[0].line, `${cause}. ${advice}`);
  }
  if (records.every((record) => record.setAside)) {
    const [{ id, line, setAside }] = records;
    throw inputError(file, line, `no record is a usable protein. The first, ${quote(id)}: ${setAside}`);
  }
}
