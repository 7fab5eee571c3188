// Every call that the window can make: a schema for its input and a type for its result.
import { z } from 'zod';
import type { BackendReport } from './compute.ts';
import { ENCODER_NAMES, PRESET_NAMES } from './encoders.ts';
import type { Comparison } from './evaluation.ts';
import { Choice, Curator, ExportSettings, Filter, SavedFilter } from './inputs.ts';
import { METHOD_NAMES } from './methods.ts';
import type { EncoderResult } from './models.ts';
import { EXPORT_FORMATS, QUEUE_MODES } from './review.ts';
import type * as View from './views.ts';

const none = z.undefined();
const number = z.int().nonnegative();
/** The shell lets a call name only paths that the user has chosen. Such fields must be in `PATH_FIELDS`. */
const path = z.string().min(1);
export const PATH_FIELDS = [
  'file',
  'fasta',
  'reference',
  'project',
  'ontology',
  'annotations',
  'taxa',
  'features',
  'expression',
  'network',
  'truth',
  'testTruth',
  ...['genome', 'hits', 'gff', 'out', 'from', 'sequences', 'vectors', 'words', 'model', 'proteinModel'],
];
const method = z.enum(METHOD_NAMES);
const paths = z.array(path);

const genomeFiles = { fasta: path, genome: path.optional(), geneticCode: number.optional() };
const training = { out: path, vectors: path.optional(), proteinModel: path.optional() };
const bulk = z.object({ filter: Filter, verdict: z.enum(['accept', 'reject', 'defer']) });
const choices = z.object({ choices: z.array(Choice).min(1).max(100) });

export const ENGINE_INPUTS = {
  inspectReference: z.object({ reference: path }),
  findOrganisms: z.object({ reference: path, text: z.string() }),
  inspectInput: z.object({ ...genomeFiles, reference: path.optional(), taxon: number.optional() }),
  annotate: z.object({
    ...genomeFiles,
    hits: path.optional(),
    reference: path,
    project: path,
    taxon: number,
    lineage: z.array(number).min(1).optional(),
  }),
  learn: z.object({
    project: path,
    ontology: path,
    annotations: path,
    taxa: path.optional(),
    taxon: number.optional(),
    features: paths,
    expression: paths,
    network: paths,
  }),
  importScores: z.object({
    file: path,
    project: path,
    taxon: number,
    reference: path.optional(),
    ontology: path.optional(),
    taxa: path.optional(),
  }),
  backends: none,
  buildReference: z.object({
    ...training,
    ontology: path,
    sequences: path,
    annotations: path.optional(),
    taxa: path.optional(),
  }),
  fetchReference: z.object({ ...training, from: path.optional() }),
  encode: z.object({
    encoder: z.enum(ENCODER_NAMES),
    preset: z.enum(PRESET_NAMES),
    ontology: path,
    annotations: path.optional(),
    model: path.optional(),
    words: path.optional(),
    out: path,
  }),
  validate: z.object({ file: path, reference: path.optional(), ontology: path.optional(), taxa: path.optional() }),
  annotateSample: z.object({ project: path }),
  cancelRun: none,
  open: z.object({ project: path }),

  info: none,
  overview: none,
  queue: z.object({
    mode: z.enum(QUEUE_MODES),
    filter: Filter,
    stamp: number,
    offset: number,
    limit: number.max(1000),
  }),
  /** With a queue's filter and stamp, it also tells which of the terms are in that queue. */
  protein: z.object({
    protein: number,
    queue: z.object({ filter: Filter, stamp: number }).optional(),
    compare: method.optional(),
  }),
  switchMethod: z.object({ method }),
  compareMethods: z.object({ truth: path, testTruth: path.optional() }),
  evidence: z.object({ protein: number, term: number }),
  searchTerms: z.object({ text: z.string() }),
  termsByMeaning: z.object({ text: z.string().max(10_000) }),
  relatedTerms: z.object({ term: number }),
  similarProteins: z.object({ protein: number }),
  addEvidence: z.object({ file: path }),
  upgrade: z.object({ ...genomeFiles, reference: path, project: path, apply: z.boolean() }).partial(),
  describeTerm: z.object({ term: number }),
  conflicts: choices,
  decide: choices,
  previewBulk: bulk,
  decideInBulk: bulk.extend({ comment: z.string().max(10_000) }),
  undo: none,
  redo: none,
  log: none,
  saveFilters: z.object({ filters: z.array(SavedFilter) }),
  saveSettings: z.object({ settings: ExportSettings, curator: Curator }),
  loadKnown: z.object({ file: path }),
  mergeDecisions: z.object({ file: path, keep: z.enum(['mine', 'theirs']).optional() }),
  previewExport: none,
  export: z.object({ format: z.enum(EXPORT_FORMATS), file: path, gff: path.optional() }),
};

interface EngineResults {
  inspectReference: View.ReferenceSummary;
  findOrganisms: View.Organism[];
  inspectInput: View.InputReport;
  info: View.ProjectInfo;
  overview: View.Overview;
  queue: View.QueuePage;
  protein: View.ProteinView;
  evidence: View.EvidenceView;
  compareMethods: Comparison;
  searchTerms: View.TermLabel[];
  termsByMeaning: View.TermLabel[];
  relatedTerms: View.TermLabel[];
  similarProteins: View.SimilarProtein[];
  backends: BackendReport[];
  buildReference: View.ReferenceSummary;
  fetchReference: View.ReferenceSummary;
  encode: EncoderResult;
  validate: View.Validation;
  /** The number of proteins that it concerns. */
  addEvidence: number;
  upgrade: View.UpgradePreview;
  describeTerm: View.TermLabel;
  conflicts: View.DecisionView[];
  previewBulk: View.BulkPreview;
  /** The label of the action. */
  undo: string;
  redo: string;
  log: View.LogEntry[];
  /** The number of proteins with known annotations. */
  loadKnown: number;
  mergeDecisions: View.MergePreview;
  previewExport: View.ExportPreview;
  /** The number of rows. */
  export: number;
}

export const SHELL_INPUTS = {
  startup: none,
  pickFile: z.object({
    kind: z.enum([
      'fasta',
      'reference',
      'project',
      'annotations',
      'decisions',
      'ontology',
      'table',
      'taxa',
      'genome',
      'gff',
      'vectors',
      'folder',
    ]),
  }),
  pickDestination: z.object({ name: z.string() }),
  saveImage: z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) }),
};

export interface Startup {
  /** Newest first. */
  recentProjects: string[];
  lastReference?: string;
  sampleProject: string;
  isFirstStart: boolean;
  /** Named on the command line. */
  projectToOpen?: string;
}

interface ShellResults {
  startup: Startup;
  /** Undefined if the user cancelled. */
  pickFile: string | undefined;
  pickDestination: string | undefined;
  saveImage: string | undefined;
}

type Inputs = typeof ENGINE_INPUTS & typeof SHELL_INPUTS;
type Results = EngineResults & ShellResults;

export type EngineCall = keyof typeof ENGINE_INPUTS;
export type ShellCall = keyof typeof SHELL_INPUTS;
export type CallName = EngineCall | ShellCall;
export type Input<Name extends CallName> = z.infer<Inputs[Name]>;
// biome-ignore lint/suspicious/noConfusingVoidType: a handler with nothing to return must fit here
export type Result<Name extends CallName> = Name extends keyof Results ? Results[Name] : void;
export type Handlers<Names extends CallName> = {
  [Name in Names]: (input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
};
