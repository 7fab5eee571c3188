import type { Aspect } from './review.ts';

export interface EnrichedTerm {
  term: string;
  name: string;
  aspect: Aspect;
  /** The listed genes that have the term. */
  genes: string[];
  /** The number of background genes that have it. */
  carriers: number;
  /** Its share of the list over its share of the background. */
  fold: number;
  p: number;
  fdr: number;
}

export interface Enrichment {
  /** Numbers of genes. */
  listed: number;
  background: number;
  /** Every term of the background, by ascending p. */
  terms: EnrichedTerm[];
  /** Which ids were left out, and why. */
  notes: string[];
}
