// What the Genes and Pathways screens show.

import { z } from 'zod';
import { type Confidence, KNOWLEDGE, type Knowledge } from './names.ts';
import type { TermLabel } from './review.ts';

export const GENE_COLUMNS = ['id', 'symbol', 'product', 'knowledge', 'terms', 'identity', 'undecided'] as const;
export type GeneColumn = (typeof GENE_COLUMNS)[number];

export const GeneQuery = z.object({
  /** Words that must each be found in the gene's ids, names or terms. */
  text: z.string().max(1000),
  knowledge: z.enum(KNOWLEDGE).optional(),
  /** Without it, the genes are in the order of the input. */
  sort: z.object({ column: z.enum(GENE_COLUMNS), isDescending: z.boolean() }).optional(),
});
export type GeneQuery = z.infer<typeof GeneQuery>;

/** Its answer changes as the genes get their proposed names. */
export const needsNames = ({ text, sort }: GeneQuery): boolean =>
  text.trim() !== '' || ['symbol', 'product', 'identity'].includes(sort?.column ?? '');

export interface GeneLabel {
  id: string;
  /** The ids of its proteins. */
  proteins: string[];
  symbol: string;
  product: string;
  /** Set if the product name is a proposal. */
  confidence?: Confidence;
}

export interface GeneRow extends GeneLabel {
  knowledge: Knowledge;
  /** Those of its rows in the GAF, by aspect. */
  terms: TermLabel[];
  bestHit?: { name: string; xref: string; identity: number };
  undecided: number;
}

export interface GenePage {
  total: number;
  rows: GeneRow[];
}

/** A gene that has a score for an activity, but no row. */
export interface Candidate extends GeneLabel {
  /** The id of the protein with that score. */
  protein: string;
  term: TermLabel;
  score: number;
  /** Of the closest homolog that carries the activity, or 0. */
  identity: number;
  /** The GAF has it in the process or complex already. */
  isMember: boolean;
}

/** Why an activity that no gene has is not counted as a gap. */
export const UNCOUNTED = {
  rareInRelatives: 'absent, and rare in its relatives',
  rareInReference: 'absent, and rare in the reference',
  variant: 'absent, but a gene has a variant of it',
};
export type StepState = 'found' | 'missing' | keyof typeof UNCOUNTED;

/** An activity of a process or complex. */
export interface Step extends TermLabel {
  ec: readonly string[];
  /** GO makes it a part of the process. */
  isInGo: boolean;
  /** Of the annotated proteins that have the activity, the share that is in the process or complex. */
  share?: number;
  state: StepState;
  genes: GeneLabel[];
  /** Best first. Given only where no gene has the activity. */
  candidates: Candidate[];
  /** The best genes that would be candidates, had the curator not rejected the term or marked them as done. */
  ruledOut: GeneLabel[];
}

/** Fewer say nothing of how complete a pathway or a complex is. */
export const MIN_STEPS = 3;

export interface Completeness {
  /** The steps that some gene has, and those with the expected ones that none has. */
  found: number;
  steps: number;
  /** Further steps that no gene has, and that are too rare to be expected. The pathway may need them all the same. */
  rare: number;
}

export interface PathwaySummary extends TermLabel, Completeness {
  missing: (TermLabel & { best?: Candidate })[];
}

export interface PathwayList {
  /** The best leads first, and the complete pathways last. */
  pathways: PathwaySummary[];
  notes: string[];
  /** The share of the proteins that has been searched for candidates. Each call searches more. */
  searched: number;
}

export interface PathwayPage extends TermLabel, Completeness {
  definition: string;
  searched: PathwayList['searched'];
  isForbidden: boolean;
  activities: Step[];
  /** Genes that are in the process or complex, with none of its activities. */
  others: GeneLabel[];
  /** Those that a long list leaves out. */
  moreOthers: number;
  parents: TermLabel[];
  /** Its kinds and parts that have a gene or a step. */
  children: (TermLabel & { genes: number })[];
}
