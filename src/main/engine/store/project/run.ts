import type { MethodMeasures, MethodName } from '../../../contract/methods.ts';
import type { PrecisionTable } from '../../../contract/precision.ts';
import type { ProjectSource } from '../../../contract/review.ts';

/** What made a project. Two runs are the same if their fingerprints are. */
export interface Run {
  fingerprint: string;
  fastaName: string;
  taxon: number;
  organism: string;
  lineage: number[];
  source: ProjectSource;
  /** A digest of the model's version and features. Drafts and shards are joined only within one. */
  model?: string;
  /** Set in a file that holds only a part of the run: which of how many, from 1. */
  shard?: [index: number, count: number];
  /** As measured on the species left out of the reference. */
  precision?: PrecisionTable;
  method: MethodName;
  methods: MethodMeasures;
  /** The number of proteins behind the counts in `term_fact`. */
  trainingProteins: number;
  referenceName: string;
  isSample: boolean;
  backend: string;
  version: string;
  /** YYYY-MM-DD. */
  date: string;
  notes: string[];
}
