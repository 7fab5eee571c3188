import { z } from 'zod';
import { Choice, Curator, ExportSettings, Filter, SavedFilter } from '../inputs.ts';
import { METHOD_NAMES } from '../methods.ts';
import type { CandidateTerm, HitView, RelatedTerm } from '../protein.ts';
import { QUEUE_MODES, SIDES, type TermLabel } from '../review.ts';
import type * as View from '../views.ts';
import { genomeFiles, none, number, path } from './fields.ts';

const method = z.enum(METHOD_NAMES);
const bulk = z.object({ filter: Filter, verdict: z.enum(['accept', 'reject', 'defer']) });
/** `term` narrows a queue of terms to that one's suggestions. */
const queue = z.object({ mode: z.enum(QUEUE_MODES), filter: Filter, stamp: number, term: number.optional() });
const choices = z.object({ choices: z.array(Choice).min(1).max(100) });

export const REVIEWING_INPUTS = {
  open: z.object({ project: path }),
  info: none,
  overview: none,
  queue: queue.extend({ offset: number, limit: number.max(1000) }),
  nextOpen: queue.extend({ start: number }),
  /** With a queue's filter and stamp, it also tells which of the terms are in that queue. */
  protein: z.object({
    protein: number,
    queue: z.object({ filter: Filter, stamp: number }).optional(),
    compare: method.optional(),
    /** A term to include however low it scores. */
    picked: number.optional(),
  }),
  switchMethod: z.object({ method }),
  evidence: z.object({ protein: number, term: number }),
  /** Without a donor, the hit that says most about the protein. */
  hit: z.object({ protein: number, donor: number.optional() }),
  termsOfHits: z.object({ protein: number, donor: number.optional() }),
  termsBelow: z.object({ protein: number, term: number }),
  searchTerms: z.object({ protein: number, text: z.string() }),
  termsByMeaning: z.object({ text: z.string().max(10_000) }),
  relatedTerms: z.object({ term: number }),
  similarProteins: z.object({ protein: number }),
  upgrade: z.object({ ...genomeFiles, reference: path, project: path, apply: z.boolean() }).partial(),
  describeTerm: z.object({ term: number }),
  conflicts: choices,
  decide: choices,
  previewBulk: bulk,
  decideInBulk: bulk.extend({ comment: z.string().max(10_000) }),
  undo: none,
  redo: none,
  log: z.object({ text: z.string().max(1000) }).optional(),
  openConflicts: none,
  settleConflicts: z.object({ choices: z.array(z.object({ keep: z.string(), drop: z.string() })) }),
  thresholdCurve: none,
  setPolicy: z.object({ threshold: z.number(), experimentsOnly: z.boolean() }).partial(),
  saveImage: z.object({ file: path, bytes: z.instanceof(Uint8Array) }),
  saveFilters: z.object({ filters: z.array(SavedFilter) }),
  saveSetting: z.object({ name: z.union([ExportSettings.keyof(), Curator.keyof()]), value: z.string().max(200) }),
  mergeDecisions: z.object({
    file: path,
    keep: z.enum(SIDES),
    /** By the keys of conflicts. */
    exceptions: z.record(z.string(), z.enum(SIDES)).optional(),
    apply: z.boolean(),
  }),
};

export interface Revisited {
  action: number;
  label: string;
  /** The action was a change of settings or evidence, so the queues are made afresh. */
  isChange: boolean;
  /** Where it was decided, if that was on one protein. */
  place?: { proteinId: string; term?: number };
}

export interface ReviewingResults {
  info: View.ProjectInfo;
  overview: View.Overview;
  queue: View.QueuePage;
  nextOpen: number | null;
  protein: View.ProteinView;
  evidence: View.EvidenceView;
  hit: HitView | null;
  termsOfHits: CandidateTerm[];
  termsBelow: CandidateTerm[];
  searchTerms: CandidateTerm[];
  termsByMeaning: RelatedTerm[];
  relatedTerms: RelatedTerm[];
  similarProteins: View.SimilarProtein[];
  upgrade: View.UpgradePreview;
  describeTerm: TermLabel;
  conflicts: View.DecisionView[];
  previewBulk: View.BulkPreview;
  /** The number of the action. */
  decide: number;
  decideInBulk: number;
  undo: Revisited;
  redo: Revisited;
  openConflicts: View.DecisionView[][];
  thresholdCurve: View.ThresholdPoint[];
  log: View.LogEntry[];
  mergeDecisions: View.MergePreview;
}
