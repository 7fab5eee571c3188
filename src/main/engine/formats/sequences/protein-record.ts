import { type ReadSequence, SequenceText } from './sequence-text.ts';

/** Where a protein is encoded. Coordinates start at 1 and include their end. */
export interface Locus {
  contig: string;
  /** In the order of translation. */
  parts: { start: number; end: number; isReverse: boolean }[];
  /** The bases before the first whole codon. */
  phase: number;
}

export interface ProteinRecord extends ReadSequence {
  /** In FASTA, the first word of the header. */
  id: string;
  description: string;
  line: number;
  /** Set where the file has gene models. Isoforms share it. */
  gene?: string;
  loci?: Locus[];
}

/** Takes a file line by line. */
export interface ProteinParser {
  add(text: string, line: number): void;
  finish(): ProteinRecord[] | Promise<ProteinRecord[]>;
}

export function readResidues(text: string, line: number): ReadSequence {
  const sequence = new SequenceText();
  sequence.add(text, line);
  return sequence.finish();
}

/** A description as UniProt's FASTA headers have it. */
export function describeProtein(name: string | undefined, fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${value}` : []));
  return [name ?? '', ...given]
    .join(' ')
    .replace(/\p{Cc}/gu, ' ')
    .trim();
}
