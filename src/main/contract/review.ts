export const ASPECT_NAMES = ['MF', 'BP', 'CC'] as const;
export type Aspect = (typeof ASPECT_NAMES)[number];

export interface TermLabel {
  term: number;
  goId: string;
  name: string;
  aspect: Aspect;
}

/** The export threshold of the default method, and the line between likely and unlikely predictions. */
export const DEFAULT_THRESHOLD = 0.5;
/** A score that reconciliation moved by less than this differs by little more than rounding, and is no inconsistency. */
export const NOTABLE_CHANGE = 0.02;

/** Below this, Review shows a term only for another reason, such as a decision. */
export const LEAST_SHOWN_SCORE = 0.1;

export function hasMoved(predicted: number | null, reconciled: number): boolean {
  return predicted !== null && Math.abs(predicted - reconciled) >= NOTABLE_CHANGE;
}

/** What a curator can say of a term. `withdraw` takes back what was decided on it. */
export const TERM_VERDICTS = ['accept', 'reject', 'defer', 'comment', 'withdraw'] as const;
/** Of a whole protein. `reconcile` holds its decisions at 1 and 0, and `done` exports only what was accepted. */
export const PROTEIN_VERDICTS = ['reconcile', 'done', 'name'] as const;
/** `return` is what an upgrade leaves of a decision that has to be made again. */
export const VERDICTS = [...TERM_VERDICTS, ...PROTEIN_VERDICTS, 'return', 'undo'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const isOnProtein = (verdict: Verdict): boolean => PROTEIN_VERDICTS.some((each) => each === verdict);

/** Whose decision stands in a conflict. `both` leaves it open, to be settled later. */
export const SIDES = ['mine', 'theirs', 'both'] as const;
export type Side = (typeof SIDES)[number];

/** How closely the curator looked. The exported evidence code follows from it. */
export const REVIEW_KINDS = ['bulk', 'file', 'term', 'alignment', 'added'] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];

interface ReviewProperties {
  /** It names one protein and term, and so outranks a bulk decision. */
  isSingle: boolean;
  /** The curator had the evidence in view, so GPAD names them. */
  namesReviewer: boolean;
  /** It comes with an evidence code, a reference and With/From. */
  isCited: boolean;
  /** It rests on the curator's own evidence, so the term need not have been predicted. */
  isOwnEvidence: boolean;
}

export const REVIEWS: Record<ReviewKind, ReviewProperties> = {
  bulk: { isSingle: false, namesReviewer: false, isCited: false, isOwnEvidence: false },
  file: { isSingle: true, namesReviewer: false, isCited: false, isOwnEvidence: false },
  term: { isSingle: true, namesReviewer: true, isCited: false, isOwnEvidence: false },
  alignment: { isSingle: true, namesReviewer: true, isCited: true, isOwnEvidence: false },
  added: { isSingle: true, namesReviewer: true, isCited: true, isOwnEvidence: true },
};

/** `dismissed` is undecided on a protein that is done, and `returned` has come back from an upgrade. */
export const STATUSES = ['undecided', 'accepted', 'rejected', 'deferred', 'dismissed', 'returned'] as const;
export type Status = (typeof STATUSES)[number];

export const isDecided = (status: Status): boolean => status !== 'undecided' && status !== 'returned';

export const PROTEIN_STATES = ['annotated', 'without evidence', 'set aside'] as const;
export type ProteinState = (typeof PROTEIN_STATES)[number];

/** How much the GAF, and the likely terms that are too general for it, say of what a protein does. */
export const FUNCTIONS_KNOWN = ['specific', 'general', 'none'] as const;
export type FunctionKnown = (typeof FUNCTIONS_KNOWN)[number];
export const FUNCTION_TITLES: Record<FunctionKnown, string> = {
  specific: 'a specific function',
  general: 'only a general function',
  none: 'no known function',
};

export const QUEUE_MODES = ['protein', 'term', 'confidence', 'inconsistency'] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

/** What a queue holds of a filter's matches. */
export function narrowToQueue<Criteria extends { minChange?: number }>(mode: QueueMode, filter: Criteria): Criteria {
  return mode === 'inconsistency' ? { ...filter, minChange: Math.max(filter.minChange ?? 0, NOTABLE_CHANGE) } : filter;
}

/** Predicted from sequences and a reference, learned from the organism's own data, or read from another tool's scores. */
export type ProjectSource = 'sequence' | 'data' | 'scores';
