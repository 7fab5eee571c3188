// What an encoder starts from and learns on. This is plain data, so that planning needs no TensorFlow.
import type { Lists } from '../../base/arrays.ts';
import type { Random } from '../../base/random.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import type { Schedule, Weights } from '../../compute/training/training.ts';
import type { Graph } from '../../ontology/graph.ts';
import type { TermText } from '../../ontology/ontology.ts';
import type { TermPair } from '../term-pairs.ts';
import type { Sizes } from './presets.ts';

export interface EncoderInputs {
  graph: Graph;
  texts: TermText[];
  isA: Lists;
  /** Parents by is_a, part_of and the regulation relations. The last may cross aspects. */
  parents: Lists;
  pairs: TermPair[];
  sizes: Sizes;
  random: Random;
  /** Finds the folder of the pretrained BERT. */
  findBert(): Promise<string>;
  /** Reads a row for each word from the user's word2vec file, if there is one. */
  readWords?(words: string[]): Promise<Float32Array>;
}

export interface Plan<Data> {
  data: Data;
  weights: Weights;
  schedule: Schedule;
  /** Of the vectors that result: one for each term or, before a `next` stage, for each word. */
  shape: [rows: number, width: number];
  /** How many rows one worker encodes at a time. */
  rowsPerJob: number;
  next?: (weights: Weights, vectors: Float32Array) => Plan<Data>;
}

/** Labelled pairs of terms, as three columns. */
export interface PairColumns {
  first: Int32Array;
  second: Int32Array;
  isRelated: Float32Array;
}

export function columnsOf(pairs: TermPair[]): PairColumns {
  return {
    first: new Int32Array(pairs.map((pair) => pair.first)),
    second: new Int32Array(pairs.map((pair) => pair.second)),
    isRelated: new Float32Array(pairs.map((pair) => Number(pair.isRelated))),
  };
}

export function sentenceOf({ name, definition }: TermText): string {
  return `${name}. ${definition}`;
}

/** Named and laid out as in PyTorch. */
export function linearWeights(name: string, inputs: number, outputs: number, random: Random): Weights {
  return {
    [`${name}.weight`]: randomWeights([outputs, inputs], inputs ** -0.5, random),
    [`${name}.bias`]: randomWeights([outputs], 0, random),
  };
}
