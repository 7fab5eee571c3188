import type { Bases } from './bases.ts';
import { type ReadSequence, SequenceText } from './sequence-text.ts';

/** Coordinates start at 1 and include their end. On a circle, the end may lie past the contig's. */
export interface Part {
  start: number;
  end: number;
  isReverse: boolean;
  /** Set where trans-splicing takes this part from another contig. */
  contig?: string;
}

/** Where a protein is encoded. */
export interface Locus {
  contig: string;
  /** In the order of translation. */
  parts: Part[];
  /** The bases before the first whole codon. */
  phase: number;
  /** The transcript's, where they are not just `parts`. */
  exons?: Part[];
  lacksStart?: boolean;
  lacksStop?: boolean;
  /** NCBI's genetic code. */
  code?: number;
  /** Codons that the code does not govern, as `transl_except` has them: `(pos:71..73,aa:Sec)`. */
  recodings?: string[];
  /** In INSDC's words, such as "ribosomal slippage". */
  exception?: string;
}

/** What a file of gene models says of a protein besides its sequence. */
export interface GeneFacts {
  /** Its locus tag, or else its gene's id. Isoforms share it. */
  gene?: string;
  locusTag?: string;
  /** Further ids of the gene, such as old locus tags. */
  geneAliases?: string[];
  transcript?: string;
  /** Its `protein_id`, which identical proteins at several loci may share. */
  accession?: string;
  /** Further ids of the protein, its CDS or its transcript. */
  aliases?: string[];
  /** `Dbxref` or `db_xref` of the CDS, and of the gene. */
  xrefs?: string[];
  geneXrefs?: string[];
  ec?: string[];
  /** The notes on the CDS or its transcript, and those on the gene. */
  notes?: string[];
  geneNotes?: string[];
  /** Several only in projects of format 1, which held an identical protein once. */
  loci?: Locus[];
}

export interface ProteinRecord extends ReadSequence, GeneFacts {
  /** In FASTA, the first word of the header. */
  id: string;
  description: string;
  line: number;
}

/** A gene that gives no protein. */
export interface OtherGene {
  /** `pseudogene`, or the kind of RNA as the file names it. */
  type: string;
  gene?: string;
  symbol?: string;
  product?: string;
  /** INSDC's `ncRNA_class` or `pseudogene`. */
  subtype?: string;
  notes?: string[];
  locus: Locus;
}

export interface Contig {
  name: string;
  /** 0 if unknown. */
  length: number;
  isCircular: boolean;
  otherGenes: OtherGene[];
  /** Left out where the genome is too large to be held. */
  bases?: Bases;
}

export interface ParsedProteins {
  records: ProteinRecord[];
  /** Set where the file has gene models. */
  contigs?: Contig[];
}

/** Takes a file line by line. */
export interface ProteinParser {
  add(text: string, line: number): void;
  finish(): ParsedProteins | Promise<ParsedProteins>;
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
