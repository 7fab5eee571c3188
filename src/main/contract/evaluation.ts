import type { Aspect } from './review.ts';

export const RECALLS = [0.01, 0.1, 0.5, 0.8];
export const MODES = ['term', 'protein', 'joint'] as const;
export type Mode = (typeof MODES)[number];

/** Training proteins with the term, as Obozinski et al. group them. The first is all four together. */
export const TERM_SIZES = {
  '3-300': [3, 300],
  '3-10': [3, 10],
  '11-30': [11, 30],
  '31-100': [31, 100],
  '101-300': [101, 300],
};
export type TermSize = keyof typeof TERM_SIZES;

/** With fewer terms a mean cannot be taken to be Gaussian, and with fewer proteins no win counts. */
export const MIN_OBSERVATIONS = 35;

export const TOP_K = [1, 5, 10, 20];
/** Below the first quartile of term frequency, between, and above the third. */
export const FREQUENCY_GROUPS = ['rare', 'medium', 'common'] as const;

export interface CafaMeasures {
  /** Proteins with a known term in the aspect. */
  proteins: number;
  fmax: number;
  /** Where Fmax is reached. */
  threshold: number;
  /** With each term weighted by its information accretion. */
  weightedFmax: number;
  /** In bits. */
  smin: number;
  /** Area under the protein-centric precision-recall curve. */
  aupr: number;
  curve: { recall: number; precision: number }[];
}

export interface AspectMeasures extends CafaMeasures {
  /** Null where no term has both a positive and a negative. */
  macroAuc: number | null;
  microAuc: number | null;
  atK: Record<(typeof FREQUENCY_GROUPS)[number], { k: number; precision: number; recall: number }[]>;
  /** Listed scores in bins of 0.1: their mean, and the share that is known to be right. */
  calibration: { score: number; right: number; count: number }[];
  calibrationError: number;
  /** The share of edges between listed terms on which the child scores above its parent. */
  inconsistentEdges: number;
}

export type Measures = Record<Aspect, AspectMeasures>;

export interface Win {
  /** Positions in the list of methods. */
  winner: number;
  loser: number;
  /** Gaussian for terms and proteins; binomial for the joint mode. */
  p: number;
}

/** The methods' precision at one recall, and the significant differences, for one mode, aspect and term size. */
export interface RecallResult {
  mode: Mode;
  aspect: Aspect | 'all';
  size: TermSize;
  recall: number;
  /** The terms, proteins or bootstrap samples averaged over. */
  count: number;
  /** Those with a known term of this aspect and size. For confirmed results, in the smaller of the two sets. */
  proteins: number;
  /** For each method. */
  precision: number[];
  wins: Win[];
  /** For each method, significant wins less significant losses. */
  winLoss: number[];
}

/** The results on all aspects and term sizes together. */
export const overall = (results: RecallResult[]): RecallResult[] =>
  results.filter(({ aspect, size }) => aspect === 'all' && size === '3-300');

export interface Comparison {
  methods: string[];
  /** The methods in words. */
  titles: string[];
  /** The position of the project's own method. */
  own?: number;
  /** The positions of the methods that did best. Empty if none is confirmed to. */
  best: number[];
  verdict: string;
  /** The names of the files of known annotations. */
  truth: string[];
  /** What was left out of them, and why. */
  notes: string[];
  /** For each method, on all the proteins. */
  measures: Measures[];
  heldOut: RecallResult[];
  test: RecallResult[];
  /** The held-out results, with only the wins that the test set repeats. */
  confirmed: RecallResult[];
}

/** Of a GAF's rows in one aspect, weighted by information. */
export interface CallMeasures {
  precision: number;
  recall: number;
  f: number;
  experimentalRecall: number;
}

export interface GafMeasures extends Record<Aspect, CallMeasures> {
  /** The share of function and process rows that say little. */
  vague: number;
  /** The number of proteins with a function row that says more. */
  specificFunction: number;
}
