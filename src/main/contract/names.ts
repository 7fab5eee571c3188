export type Confidence = 'high' | 'medium' | 'low';

/** A product name, a gene symbol or an EC number, and what it rests on. */
export interface Sourced {
  value: string;
  /** `input`, `curator`, a reference protein, a GO term or another tool's file. Empty for "hypothetical protein". */
  source: string;
  /** Left out for what a person gave. */
  confidence?: Confidence;
}

export interface Names {
  product: Sourced;
  symbol?: Sourced;
  ec: Sourced[];
}

export const NO_NAME = 'hypothetical protein';

/** How much is known of a gene, from most to least. */
export const KNOWLEDGE = ['known function', 'general function', 'conserved unknown', 'unknown', 'set aside'] as const;
export type Knowledge = (typeof KNOWLEDGE)[number];

export interface NamesView {
  gene: string;
  /** A curator has set or removed some of them. */
  isEdited: boolean;
  names: Names;
  /** What the evidence alone gives. */
  proposed: Names;
  findings: { source: string; kind: string; id: string; name?: string; start?: number; end?: number }[];
}
