// What the window may send, as schemas that the engine checks it against.
import { z } from 'zod';
import type { MethodName } from './methods.ts';
import { ASPECT_NAMES, FUNCTIONS_KNOWN, PROTEIN_STATES, STATUSES, TERM_VERDICTS } from './review.ts';

const share = z.number().min(0).max(1);

/** Every criterion is optional, and a suggestion must meet all that are given. */
export const Filter = z
  .object({
    aspect: z.enum(ASPECT_NAMES),
    minScore: share,
    /** Exclusive, unless it is 1. */
    maxScore: share,
    status: z.enum([...STATUSES, 'decided']),
    minIdentity: share,
    maxIdentity: share,
    /** The least change that reconciliation made. */
    minChange: share,
    crossedThreshold: z.boolean(),
    /** Part of a protein's id or name, of a term's, or of a decision's comment or citation. */
    text: z.string().max(1000),
    /** Protein ids and GO ids. */
    ids: z.array(z.string()).max(500_000),
    /** Exactly these terms. */
    terms: z.array(z.int().nonnegative()),
    /** This term or any descendant. */
    under: z.int().nonnegative(),
    /** Proteins that share most of their homologs with this one. */
    familyOf: z.int().nonnegative(),
    proteinState: z.enum(PROTEIN_STATES),
    functionKnown: z.enum(FUNCTIONS_KNOWN),
    /** It is a row of the GAF. */
    isExported: z.literal(true),
    /** Suggested by this source of outside evidence. */
    source: z.string(),
    /** Only so many of the matches, drawn at random, for an audit. */
    sample: z.object({ size: z.int().positive(), seed: z.int().nonnegative() }),
  })
  .partial();
export type Filter = z.infer<typeof Filter>;

/** What a curator gives in support of a term that they add. */
export const Citation = z.object({ evidence: z.string(), reference: z.string(), withFrom: z.string() });
export type Citation = z.infer<typeof Citation>;

/** One decision as the window asks for it. Proteins and terms are named by their numbers in the project. */
export const Choice = z.object({
  protein: z.int().nonnegative(),
  term: z.int().nonnegative(),
  verdict: z.enum([...TERM_VERDICTS, 'reconcile', 'done']),
  comment: z.string().max(10_000).optional(),
  /** The donor whose alignment the curator checked. */
  checkedDonor: z.int().nonnegative().optional(),
  citation: Citation.optional(),
});
export type Choice = z.infer<typeof Choice>;

export const Curator = z.object({ name: z.string().max(200), orcid: z.string().max(100) });
export type Curator = z.infer<typeof Curator>;

/** Empty strings stand for the defaults. */
export const ExportSettings = z.object({ prefix: z.string(), group: z.string(), methodReference: z.string() });
export type ExportSettings = z.infer<typeof ExportSettings>;

/** The settings that decide which terms are rows. Each change to them is logged, and can be undone. */
export interface ExportPolicy {
  method: MethodName;
  /** Those that a curator has set, since each method has its own scale. */
  thresholds: Partial<Record<MethodName, number>>;
  /** Apart from those with a curator's citation, only rows that rest on a donor's experiment. */
  experimentsOnly: boolean;
  /** Sources of outside evidence whose suggestions are exported without review. */
  trustedSources: string[];
}

/** The names that a curator has set. Those left out go on following the input and the evidence. */
export interface NameEdit {
  product?: string;
  /** Empty for none. */
  symbol?: string;
  ec?: string[];
}

export const SavedFilter = z.object({ name: z.string().min(1).max(100), filter: Filter });
export type SavedFilter = z.infer<typeof SavedFilter>;
