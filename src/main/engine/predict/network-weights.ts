import type { Random } from '../base/random.ts';
import { randomWeights } from '../compute/initial-weights.ts';
import type { Weights } from '../compute/training.ts';
import type { StoredTensor } from '../formats/safetensors.ts';
import { logit } from './logistic.ts';
import { COMPOSITION_SIZE, TRIMERS } from './network-inputs.ts';

const EMBEDDING = 16;
const FILTERS = 64;
const FILTER_WIDTH = 8;
const HIDDEN = 256;

export const WEIGHT_NAMES = [
  'trimers',
  'residues',
  'filters',
  'filterBias',
  'hidden',
  'hiddenBias',
  'output',
  'outputBias',
] as const;
export type WeightName = (typeof WEIGHT_NAMES)[number];
export type NetworkWeights = Weights<WeightName>;

/** An untrained network that predicts about each term's frequency. */
export function initialWeights(frequencies: ArrayLike<number>, random: Random): NetworkWeights {
  const uniform = (shape: number[], deviation: number): StoredTensor<Float32Array> =>
    randomWeights(shape, deviation, random);
  const inputs = FILTERS + COMPOSITION_SIZE;
  return {
    trimers: uniform([TRIMERS, EMBEDDING], 0),
    residues: uniform([60, EMBEDDING], Math.sqrt(1 / 3)),
    filters: uniform([FILTERS, FILTER_WIDTH, EMBEDDING], Math.sqrt(1 / (FILTER_WIDTH * EMBEDDING))),
    filterBias: uniform([FILTERS], 0),
    hidden: uniform([inputs, HIDDEN], Math.sqrt(2 / inputs)),
    hiddenBias: uniform([HIDDEN], 0),
    output: uniform([HIDDEN, frequencies.length], 0.01),
    outputBias: { shape: [frequencies.length], data: Float32Array.from(frequencies, logit) },
  };
}
