// What the engine tells the window. Proteins, terms and donors are named by their numbers in the project.
import type { Support } from './evidence.ts';
import type { Citation, Curator, ExportSettings, Filter, NameEdit, SavedFilter } from './inputs.ts';
import type { MethodMeasures, MethodName } from './methods.ts';
import type { Knowledge, Sourced } from './names.ts';
import type { PrecisionTable } from './precision.ts';
import type { Caution, DomainView, DonorView, Neighbourhood } from './protein.ts';
import type { Aspect, ProjectSource, ProteinState, ReviewKind, Status, TermLabel, Verdict } from './review.ts';
import type { RuleResult } from './rules.ts';

export interface Organism {
  taxon: number;
  name: string;
}

export interface ReferenceSummary {
  proteins: number;
  goVersion: string;
  taxonConstraints: number;
  isSample: boolean;
  /** What whoever uses it must know. */
  cautions: string[];
  /** On proteins left out of its training. */
  accuracy?: Record<string, { fmax: number; aupr: number; calibrationError: number }>;
}

export interface InputReport {
  proteins: number;
  residues: number;
  notes: string[];
  /** From UniProt's `OX=` field, if the headers agree on one. */
  organism?: Organism;
  /** Known once there is a reference. */
  estimatedSeconds?: number;
}

export interface ProjectInfo {
  file: string;
  fastaName: string;
  organism: string;
  taxon: number;
  goVersion: string;
  referenceName: string;
  backend: string;
  date: string;
  source: ProjectSource;
  precision?: PrecisionTable;
  /** Of the outside evidence. */
  claimSources: string[];
  method: MethodName;
  methods: MethodMeasures;
  /** The export threshold: the curator's, or else the method's. */
  threshold: number;
  /** Its counterpart for scores that are not yet reconciled. */
  predictedThreshold: number;
  experimentsOnly: boolean;
  isReadOnly: boolean;
  /** The number of cases in the report of the upgrades that made it. */
  upgradeCases: number;
  /** Set for a project made with the starter reference. */
  sampleNotice?: string;
  notes: string[];
  curator: Curator;
  exportSettings: ExportSettings;
  savedFilters: SavedFilter[];
  /** The labels of the actions that undo and redo would take. */
  nextUndo?: string;
  nextRedo?: string;
}

/** A number on the overview, and the filter that shows the rows behind it. */
export interface Count {
  label: string;
  count: number;
  filter: Filter;
}

export interface Overview {
  genes: { label: Knowledge; count: number }[];
  proteins: number;
  conflicts: number;
  /** Proteins with a row in the GAF, in any aspect and in each, and those without evidence. */
  coverage: Count[];
  progress: Count[];
  /** Suggestions by how far reconciliation moved them. */
  changes: Count[];
  edges: number;
  violatedEdges: number;
  aspects: { aspect: Aspect; scores: Count[]; slim: Count[] }[];
}

export interface ProteinLabel {
  protein: number;
  id: string;
  /** Its product: a curator's name, else the input's, else the proposed one. Empty if there is none. */
  name: string;
  symbol?: string;
}

export interface ScoredTerm extends TermLabel {
  /** Null for a term that the curator added. */
  predicted: number | null;
  reconciled: number;
  status: Status;
}

/** A protein, a term, or one suggestion with both, as the queue's mode has it. */
export interface QueueRow {
  /** `leadingTerm` is its most telling row of the GAF, which tells proteins without a name apart. */
  protein?: ProteinLabel & { state: ProteinState; leadingTerm?: string };
  term?: TermLabel;
  suggestion?: Pick<ScoredTerm, 'predicted' | 'reconciled' | 'status'>;
  /** In the queue of inconsistencies: the bits that reconciliation gained or, if negative, lost. */
  bitsMoved?: number;
  suggestions: number;
  decided: number;
}

export interface QueuePage {
  total: number;
  suggestions: number;
  rows: QueueRow[];
  /** Pasted ids that name nothing in the project. */
  unknownIds: string[];
  /** Of a random sample. */
  audit?: { accepted: number; rejected: number };
}

export interface TermNode extends ScoredTerm {
  /** `index` is a position in the same list of nodes. */
  parents: { index: number; relation: 'is_a' | 'part_of' }[];
  /** By the method that the project's is being compared with. */
  compared?: number;
  /** How many of the reference's proteins have it. */
  carriers: number;
  /** It reached the threshold before any decision was held fixed. */
  isLikely: boolean;
  /** Only suggestions are checked. */
  caution?: Caution;
  isSuggested: boolean;
  /** Decided on, or exported because of a decision, and not among those that meet the filter. */
  isPromoted: boolean;
  isPermitted: boolean;
  isVague: boolean;
  matchesFilter: boolean;
  isExported: boolean;
  isForbidden: boolean;
  isKnown: boolean;
}

export interface ProteinView extends ProteinLabel {
  product: Sourced;
  description: string;
  gene: string;
  exportId: string;
  sequence: string;
  length: number;
  domains: DomainView[];
  /** Other tools' EC numbers and KEGG orthologs. */
  crossReferences: { id: string; source: string }[];
  neighbourhood?: Neighbourhood;
  state: ProteinState;
  /** Why it was set aside, or what was changed in its sequence. */
  note: string;
  holdsDecisionsFixed: boolean;
  isDone: boolean;
  comparedWith?: MethodName;
  /** The terms that Review can show, with all their ancestors. Parents come before their children. */
  nodes: TermNode[];
}

export interface DecisionView {
  id: string;
  protein: string;
  /** As the input names it. */
  proteinName: string;
  /** Absent where it concerns the whole protein. */
  on?: TermLabel;
  verdict: Verdict;
  review: ReviewKind;
  curator: string;
  time: string;
  comment: string;
  citation?: Citation;
  withFrom?: string;
  names?: NameEdit;
  /** Why an upgrade returned it. */
  reason?: string;
}

/** The columns of a GAF row that say what it rests on. */
export interface RowView {
  relation: string;
  evidence: string;
  reference: string;
  withFrom: string[];
}

/** What a step does to the rows of the GAF. */
export interface RowEffect {
  gained: number;
  lost: number;
  altered: number;
}

export interface EvidenceView {
  protein: number;
  term: TermLabel;
  definition: string;
  explanation: string;
  /** What the export does with the term, and why. */
  fate: string;
  /** The term's rows once it is accepted. There are none if it cannot be a row. */
  rowsIfAccepted: RowView[];
  /** The strongest evidence from the protein itself. */
  support: Support;
  /** The term's share of the similar proteins that are annotated in its aspect. Null if there are none. */
  share: number | null;
  /** Among the organism's relatives. */
  frequency: number;
  /** The score is null where a source has no say. */
  sources: { title: string; meaning: string; score: number | null }[];
  /** Every hit, best first, whatever it says of the term. */
  donors: DonorView[];
  /** Where no hit carries the term: the carriers that With/From would name. */
  exemplars: DonorView[];
  decisions: DecisionView[];
  /** What other tools say of this term, or of one below it. */
  claims: { source: string; on: TermLabel; score: number | null; isNegated: boolean; detail: string }[];
}

export interface BulkPreview {
  suggestions: number;
  proteins: number;
  /** Left alone, because a decision on a single term settles them. */
  settledSingly: number;
  overturned: number;
  /** Other suggestions that it settles, because they lie above an accepted term or below a rejected one. */
  implied: number;
  effect: RowEffect;
  belowThreshold: number;
  /** The share of such terms that was on record in species left out of the reference. */
  precision?: number;
  examples: (ScoredTerm & { proteinId: string })[];
}

export interface MergePreview {
  taken: number;
  alreadyPresent: number;
  conflicts: { key: string; mine: DecisionView; theirs: DecisionView }[];
  /** Conflicts that the file itself has left open. */
  theirConflicts: number;
  /** Decisions that stand here, and that the colleague has seen and overruled or taken back. */
  reversed: DecisionView[];
  effect: RowEffect;
}

export interface LogEntry {
  id: number;
  kind: 'decide' | 'change' | 'undo' | 'redo';
  label: string;
  curator: string;
  time: string;
  decisions: number;
  reviews: ReviewKind[];
  /** Who made the decisions; after a merge, not only the curator who took them in. */
  authors: string[];
  /** The first of its decisions that a search found or, without one, that have a comment or a citation. */
  shown: DecisionView[];
  notShown: number;
}

export interface ExportPreview {
  header: string;
  firstLines: string[];
  rows: number;
  proteins: number;
  byEvidence: [code: string, rows: number][];
  precision?: number;
  /** Set while the default method reference is in use. */
  referenceNotice?: string;
}

export interface ExportChecks {
  leftOut: { reason: string; count: number; example: string }[];
  rules: RuleResult[];
}

export interface ThresholdPoint {
  threshold: number;
  rows: number;
  /** Of the rows that nobody has reviewed singly. */
  precision?: number;
}

export interface SimilarProtein extends ProteinLabel {
  similarity: number;
  /** Its term that is nearest to one of the protein's own. */
  nearest: string;
}

export interface UpgradePreview {
  proteins: number;
  /** Decisions that follow, and those among them whose term has a new id. */
  carried: number;
  renamed: number;
  /** Decisions that go back into the queue, and those whose protein is gone. */
  returned: number;
  orphaned: number;
  cases: UpgradeCase[];
}

/** A decision, a piece of outside evidence or a known term that could not simply follow its protein. */
export interface UpgradeCase {
  protein: string;
  term: string;
  reason: string;
  /** The terms that it has returned to the queue as. */
  suggested: string[];
  newProteins: string[];
  /** A verdict, `evidence` or `known`. */
  kind: string;
  /** The curator, or the source of the evidence. */
  by: string;
  time: string;
  comment: string;
  citation?: Citation;
}
