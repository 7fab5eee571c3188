export type { Choice, Citation, Curator, ExportSettings, Filter, SavedFilter } from './inputs.ts';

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

export const STATUSES = ['undecided', 'accepted', 'rejected', 'deferred'] as const;
export type Status = (typeof STATUSES)[number];

export const PROTEIN_STATES = ['annotated', 'without evidence', 'set aside'] as const;
export type ProteinState = (typeof PROTEIN_STATES)[number];

export const QUEUE_MODES = ['protein', 'term', 'confidence'] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

/** Predicted from sequences and a reference, learned from the organism's own data, or read from another tool's scores. */
export type ProjectSource = 'sequence' | 'data' | 'scores';

/** Each export's title and the ending of its file name. */
export const EXPORTS = {
  gaf: ['GAF 2.2', 'gaf'],
  gpad: ['GPAD 2.0', 'gpad'],
  gpi: ['GPI 2.0', 'gpi'],
  gff3: ['GFF3', 'gff3'],
  topgo: ['topGO', 'topgo.txt'],
  clusterprofiler: ['clusterProfiler', 'term2gene.tsv'],
  goatools: ['GOATOOLS', 'id2gos.txt'],
  slim: ['GO-slim counts', 'slim.tsv'],
  xlsx: ['Spreadsheet', 'xlsx'],
  report: ['Report', 'html'],
  scores: ['Reconciled scores', 'scores.tsv'],
  predicted: ['Predicted scores', 'predicted.tsv'],
  proteins: ['Proteins and their ids', 'proteins.tsv'],
  decisions: ['Decisions', 'decisions.tsv'],
  log: ['Decision log', 'log.tsv'],
};
export type ExportFormat = keyof typeof EXPORTS;
export const EXPORT_FORMATS = Object.keys(EXPORTS) as [ExportFormat, ...ExportFormat[]];
