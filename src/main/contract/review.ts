export const ASPECT_NAMES = ['MF', 'BP', 'CC'] as const;
export type Aspect = (typeof ASPECT_NAMES)[number];

/** The export threshold of the default method, and the line between likely and unlikely predictions. */
export const DEFAULT_THRESHOLD = 0.5;
/** A score that reconciliation moved by less than this is not shown as changed. */
export const NOTABLE_CHANGE = 0.01;

/** `reconcile` applies to a whole protein: from then on, its decisions are held at 1 and 0. */
export const VERDICTS = ['accept', 'reject', 'defer', 'comment', 'reconcile'] as const;
export type Verdict = (typeof VERDICTS)[number];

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

export const STATUSES = ['undecided', 'accepted', 'rejected', 'deferred'] as const;
export type Status = (typeof STATUSES)[number];

export const PROTEIN_STATES = ['annotated', 'without evidence', 'set aside'] as const;
export type ProteinState = (typeof PROTEIN_STATES)[number];

export const QUEUE_MODES = ['protein', 'term', 'confidence'] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

/** Predicted from sequences and a reference, learned from the organism's own data, or read from another tool's scores. */
export type ProjectSource = 'sequence' | 'data' | 'scores';
