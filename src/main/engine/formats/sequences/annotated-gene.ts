// Genes with their names and terms, as the writers of GFF3, GenBank and NCBI's feature table take them.
import type { Aspect } from '../../../contract/review.ts';
import type { Contig, Locus, OtherGene } from './protein-record.ts';

export interface GeneTerm {
  goId: string;
  name: string;
  aspect: Aspect;
  evidence: string;
  reference: string;
}

export interface AnnotatedProtein {
  /** Unique in the genome. */
  id: string;
  accession?: string;
  sequence: string;
  product: string;
  ec: string[];
  xrefs: string[];
  notes: string[];
  terms: GeneTerm[];
  /** In INSDC's form, such as `similar to AA sequence:UniProtKB:P12345`. */
  inferences: string[];
  locus: Locus;
}

export interface AnnotatedGene {
  /** Unique in the genome. */
  id: string;
  locusTag?: string;
  symbol?: string;
  xrefs: string[];
  notes: string[];
  proteins: AnnotatedProtein[];
  /** Set where it has no proteins. */
  other?: OtherGene;
}

export interface AnnotatedContig extends Omit<Contig, 'otherGenes'> {
  /** By position. */
  genes: AnnotatedGene[];
}

export function lociOf({ proteins, other }: AnnotatedGene): Locus[] {
  return other ? [other.locus] : proteins.map(({ locus }) => locus);
}
