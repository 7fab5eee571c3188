// What Review shows of one protein besides its terms: its hits, domains and neighbouring genes.
import type { Support } from './evidence.ts';
import type { Status, TermLabel } from './review.ts';

/** Residues or bases, from 1 and with the end included. */
export type Span = [start: number, end: number];

/** A hit with less than this share of another's bits is not of its class. */
export const FAR_WEAKER = 0.5;

/** Where a hit lies on the protein, and how good it is. */
export interface HitExtent {
  identity: number;
  queryCoverage: number;
  donorCoverage: number;
  bits: number;
  expect: number;
  /** The protein's residues that are aligned, split at long gaps. */
  spans: Span[];
  donorSpan: Span;
  donorLength: number;
}

/** A donor's records of one term. */
export interface DonorRecord extends TermLabel {
  /** The evidence codes, strongest first. */
  codes: string[];
  support: Support;
  isNegated: boolean;
}

/** What a donor's records say of a term. `unannotated` has none in the term's aspect, and so is no evidence either way. */
export const STANCES = ['carries', 'negates', 'lacks', 'unannotated'] as const;
export type Stance = (typeof STANCES)[number];

export interface DonorLabel {
  donor: number;
  xref: string;
  name: string;
  gene: string;
  organism: string;
  /** Of any term. */
  hasExperiment: boolean;
  /** Absent for a protein that is similar by another measure. */
  extent?: HitExtent;
}

export interface DonorView extends DonorLabel {
  stance: Stance;
  /** Those that carry or negate the term, strongest first. */
  records: DonorRecord[];
  /** That of the first of them. */
  support: Support;
  supportsIss: boolean;
  /** Its rarest function, or else process or component, which tells hits without a name apart. */
  leadingTerm?: string;
}

/** Why a term deserves a second look although hits carry it. */
export const CAUTIONS = {
  negated: 'A hit is on record as NOT having it.',
  outranked: 'The best hit lacks it, and those that have it are far weaker.',
  partial: 'The best hit that has it shares only a small part of both proteins.',
  fragment: 'The best hits that have it align over less than a third of their length. This may be a fragment.',
};
export type Caution = keyof typeof CAUTIONS;
const SMALL_PART = 1 / 3;

/** The hits come best first. */
export function cautionAbout(hits: Pick<DonorView, 'stance' | 'extent'>[]): Caution | undefined {
  if (hits.some(({ stance }) => stance === 'negates')) return 'negated';
  const best = hits.find(({ stance }) => stance !== 'unannotated')?.extent;
  const carrier = hits.find(({ stance }) => stance === 'carries')?.extent;
  if (!best || !carrier) return undefined;
  if (carrier.bits < FAR_WEAKER * best.bits) return 'outranked';
  if (Math.max(carrier.queryCoverage, carrier.donorCoverage) < SMALL_PART) return 'partial';
  // One long carrier among others of the protein's own length is a fusion.
  const matchesMuchOfOne = hits.some(
    ({ stance, extent }) =>
      stance === 'carries' && extent && extent.bits >= FAR_WEAKER * carrier.bits && extent.donorCoverage >= SMALL_PART,
  );
  return matchesMuchOfOne ? undefined : 'fragment';
}

export interface AlignmentView {
  /** From 1. */
  queryStart: number;
  donorStart: number;
  /** Equally long, with dashes for gaps. */
  query: string;
  matches: string;
  donor: string;
}

/** How a term stands with the protein under review. */
export interface TermStanding {
  /** Null where it was not scored. */
  score: number | null;
  status: Status;
  /** It is a row of the GAF, or above one. */
  isStated: boolean;
  /** Why it cannot be a row. */
  restriction?: string;
}

/** One hit in full. */
export interface HitView {
  protein: number;
  donor: number;
  records: (DonorRecord & TermStanding)[];
  alignment?: AlignmentView;
}

/** A term that a curator might give the protein. */
export interface CandidateTerm extends TermLabel, TermStanding {
  definition: string;
  /** How many hits carry it. */
  carriers: number;
  best?: DonorLabel & { codes: string[] };
  /** Nothing in the project speaks for it, so the curator has to cite their own evidence. */
  needsCitation: boolean;
}

export interface DomainView {
  /** Its InterPro entry, or else its signature. */
  id: string;
  name: string;
  spans: Span[];
  /** The signatures that found it, and the files that they came from. */
  signatures: string[];
  sources: string[];
}

export interface NeighbourGene {
  /** Absent for an RNA gene or a pseudogene. */
  protein?: number;
  proteinId?: string;
  gene: string;
  symbol?: string;
  product: string;
  /** Past the origin of a circle, it lies outside the contig's own coordinates. */
  span: Span;
  isReverse: boolean;
  /** The reviewed protein's terms that this gene's rows of the GAF state too. */
  sharedTerms: number[];
}

export interface Neighbourhood {
  contig: string;
  /** By position, with the protein's own gene among them. */
  genes: NeighbourGene[];
}

export interface RelatedTerm extends TermLabel {
  /** From 0 to 1. Absent for a term that a search named by its id. */
  strength?: number;
  /** How many proteins of this project have it, or a term below it, in the GAF. */
  proteins: number;
}
