// The interface of a source of evidence. `sources/index.ts` lists those that there are.

import type { Lists } from '../base/arrays.ts';
import type { Jobs, Pool } from '../base/pool.ts';
import type { Task } from '../base/task.ts';
import type { Training } from '../compute/training/plan.ts';
import type { Weights } from '../compute/weights.ts';
import type { StoredTensor } from '../formats/tensors/safetensors.ts';
import type { ActivityLinks } from '../ontology/activity-links.ts';
import type { Chain } from '../search/chains.ts';
import type { searchJobs } from '../search/search.ts';
import type { Span } from '../search/sequences.ts';
import type { TermVectors } from '../similarity/vectors.ts';
import type { DonorTerms, PredictedProtein } from './evidence.ts';
import type { Species } from './species.ts';

export type Arrays = Record<string, StoredTensor['data']>;

/** What every source may read of the reference. */
export interface Donors extends DonorTerms {
  /** By term, its share among the proteins that are annotated in its aspect. */
  frequencies: Float32Array;
  /** The terms with enough carriers to learn from, ascending. */
  commonTerms: Int32Array;
  links: ActivityLinks;
  /** By term: its bits given its parents, and the share of its carriers that have it from an experiment. */
  accretion: Float32Array;
  experimentalShares: Float32Array;
}

export interface QueryOrganism {
  /** NCBI ids, root first. */
  lineage: number[];
  /** By term. */
  forbidden: Uint8Array;
}

/** Proteins that are searched together. */
export interface Batch {
  sequences: string[];
  organisms: QueryOrganism[];
  /** For each protein, a position in `organisms`. */
  organismOf: Int32Array;
  /** Another tool's hits, in place of the search. */
  chains?: Chain[][];
  /** Set where reference proteins are tested as if they were new. */
  leftOut?: { donors: Int32Array; groups: Int32Array };
}

/** One protein, with the findings of the sources that have examined it, by their names. */
export interface Examined {
  length: number;
  forbidden: Uint8Array;
  findings: Record<string, unknown>;
}

/** Some consecutive proteins of a batch. */
export interface SpanInput extends Span {
  sequences: string[];
  proteins: Examined[];
}

/** What a source says of one protein. */
export interface Description<Feature extends string> {
  /** The terms that it wants scored. Their ancestors are added. */
  candidates: ArrayLike<number>;
  /** Fills in its features, for the candidates of all the sources. The columns start as zeros. */
  write(terms: Int32Array, columns: Record<Feature, Float32Array>): void;
  /** The log-odds of its `scores`, or NaN. */
  score?(name: string, term: number): number;
}

export interface Citation extends Partial<Pick<PredictedProtein, 'evidence' | 'embedding'>> {
  /** By aspect. Where this evidence is all that a protein has, it supports no term with a lower score. */
  leastScores?: Float32Array;
}

/** Runs one of a source's jobs where the models run, be that this thread or a device's process. */
export type DeviceCall<J extends Jobs> = <Name extends keyof J & string>(
  name: Name,
  input: Omit<Parameters<J[Name]>[0], 'backend'>,
) => Promise<Awaited<ReturnType<J[Name]>>>;

export interface StoredSource {
  /** They join those of the other sources, so their names must differ. */
  arrays?: Arrays;
  /** Stored in half precision. */
  weights?: Weights;
  /** Copied into the reference's folder. */
  files?: string[];
}

/** A reference's parts, each checked against the manifest. */
export interface StoredParts {
  arrays: Arrays;
  weights(): Promise<NamedWeights>;
  /** The folder that holds these files. */
  files(names: string[]): Promise<string>;
}

/** With a name that tells a worker whether it holds these weights already. */
export interface NamedWeights {
  name: string;
  weights: Weights;
}

export interface TrainingData extends Donors {
  sequences: string[];
  /** How many of the proteins, from the first, have an experiment. */
  experimental: number;
  /** For each protein, the terms on record, without the processes that its activities imply. */
  truth: Lists;
  species: Species;
  /** By species. */
  forbidden: Uint8Array[];
  /** By protein, with a mean of 1. */
  importance: Float32Array;
  /** For each fold, 1 for the proteins that its models must not see. */
  leftOut: Uint8Array[];
  vectors: TermVectors;
  /** The folder of a protein language model, if one was asked for. */
  proteinModel?: string;
  seed: number;
  /** The models of the sources earlier in the list, by their names. */
  models: Record<string, unknown>;
}

export interface TrainingTools<J extends Jobs> {
  threads: Pool<typeof searchJobs>;
  device: DeviceCall<J>;
  task: Task;
  /** For checkpoints. It belongs to this data alone. */
  folder: string;
  trainModels(stage: string, trainings: Training[]): Promise<Weights[]>;
  checkpointed<Own extends Arrays>(name: string, compute: () => Promise<Own>): Promise<Own>;
}

export interface TrainedSource<Model> {
  model: Model;
  /** For each fold, a model that has not seen it. Absent where `model` learns nothing from annotations. */
  folds?: Model[];
  exemplars?: { carriers: [term: number, donor: number][]; embeddings: [donor: number, embedding: Uint8Array][] };
}

/** A model, what `prepare` returns and a finding all cross to worker threads, so they are plain data. */
export interface EvidenceSource<Model, Prepared, Finding, Feature extends string, J extends Jobs> {
  name: string;
  /** Its features, each with the other sources that it draws on. A feature's meaning never changes once released. */
  features: Record<Feature, string[]>;
  /** The scores that a project keeps and the evidence panel shows. */
  scores?: Record<string, { title: string; meaning: string }>;
  jobs: J;

  /** Undefined if this reference goes without the source. */
  train(data: TrainingData, tools: TrainingTools<J>): Promise<TrainedSource<Model> | undefined>;
  save(model: Model): StoredSource;
  load(stored: StoredParts): Promise<Model>;

  /** Once for each batch, on the engine's thread. */
  prepare(
    model: Model,
    batch: Batch,
    tools: { donors: Donors; threads: Pool<typeof searchJobs>; onProgress(share: number): void },
  ): Promise<Prepared>;
  /** On a worker: a finding for each protein of the span. */
  examine(
    model: Model,
    prepared: Prepared,
    span: SpanInput,
    tools: { donors: Donors; device: DeviceCall<J> },
  ): Promise<Finding[]>;
  /** Returns the function that describes one protein after another. `uses` tells whether a feature is wanted. */
  describer?(
    model: Model,
    donors: Donors,
    uses: (feature: Feature) => boolean,
  ): (finding: Finding, protein: Examined) => Description<Feature>;
  cite?(finding: Finding, model: Model): Citation;
}

export type AnySource = EvidenceSource<unknown, unknown, unknown, string, Jobs>;

/** What an earlier source has found. */
export function findingOf<Finding>(
  source: { name: string; examine(...args: never[]): Promise<Finding[]> },
  protein: Examined,
): Finding {
  return protein.findings[source.name] as Finding;
}

/** What an earlier source has learned. */
export function modelOf<Model>(
  source: { name: string; load(stored: never): Promise<Model> },
  { models }: Pick<TrainingData, 'models'>,
): Model {
  return models[source.name] as Model;
}

/** Brings log-odds to the range of the other features. */
export const LOG_ODDS_SCALE = 1 / 4;
