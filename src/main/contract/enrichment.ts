import type { TermLabel } from './review.ts';

export interface EnrichedTerm extends TermLabel {
  /** The listed genes that have the term. */
  genes: string[];
  /** The number of background genes that have it. */
  carriers: number;
  /** Its share of the list over its share of the background. */
  fold: number;
  p: number;
  fdr: number;
  /** A more specific term has as small a p. */
  isExplained: boolean;
}

export interface Enrichment {
  /** Numbers of genes. */
  listed: number;
  background: number;
  /** How the list names each of its genes. */
  givenAs: [id: string, given: string][];
  /** Every term of the background, by ascending p. */
  terms: EnrichedTerm[];
  /** Which ids were left out, and why. */
  notes: string[];
}
