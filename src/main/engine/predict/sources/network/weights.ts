import { logit } from '../../../base/logistic.ts';
import type { Random } from '../../../base/random.ts';
import { randomWeights } from '../../../compute/layers/initial-weights.ts';
import type { Weights } from '../../../compute/training/training.ts';
import type { StoredTensor } from '../../../formats/tensors/safetensors.ts';
import { COMPOSITION_SIZE, TRIMERS } from './inputs.ts';

const EMBEDDING = 16;
const FILTERS = 64;
const FILTER_WIDTH = 8;
const HIDDEN = 256;
/** The width of the paper's relu(W[c; g]). */
const MIXED = 32;
/** How far a term's share of the homologs starts by raising its own log-odds. */
const FIRST_SHORTCUT = 3;

/** With none of its options, the network is DeepGOSeq. The weights that exist say which it has. */
export interface Architecture {
  /** Further numbers for each protein, such as its vector in an interaction network. */
  extras: number;
  /** A hidden layer, which also reads the homologs' terms. A reference's network has it. */
  readsHomologs?: boolean;
  /** The layer of Baseline2, which takes term vectors of this width; 0 is none. */
  termWidth?: number;
}

/** An untrained network that predicts about each term's frequency. */
export function initialWeights(
  { extras, readsHomologs, termWidth }: Architecture,
  frequencies: ArrayLike<number>,
  random: Random,
): Weights {
  const uniform = (shape: number[], deviation: number): StoredTensor<Float32Array> =>
    randomWeights(shape, deviation, random);
  const terms = frequencies.length;
  const inputs = FILTERS + COMPOSITION_SIZE + extras;
  const width = readsHomologs ? HIDDEN : inputs;
  return {
    trimers: uniform([TRIMERS, EMBEDDING], 0),
    residues: uniform([60, EMBEDDING], Math.sqrt(1 / 3)),
    filters: uniform([FILTERS, FILTER_WIDTH, EMBEDDING], Math.sqrt(1 / (FILTER_WIDTH * EMBEDDING))),
    filterBias: uniform([FILTERS], 0),
    output: uniform([width, terms], 0.01),
    outputBias: { shape: [terms], data: Float32Array.from(frequencies, logit) },
    ...(readsHomologs && {
      hidden: uniform([inputs, HIDDEN], Math.sqrt(1 / inputs)),
      hiddenBias: uniform([HIDDEN], 0),
      homologs: uniform([terms, HIDDEN], 0),
      shortcuts: { shape: [terms], data: new Float32Array(terms).fill(FIRST_SHORTCUT) },
    }),
    ...(termWidth !== undefined && {
      mix: uniform([width, MIXED], Math.sqrt(1 / width)),
      mixBias: uniform([MIXED], 0),
      mixOutput: uniform([MIXED, terms], 0.01),
    }),
    ...(termWidth && { mixTerms: uniform([MIXED, termWidth], 0.5) }),
  };
}

/** The frozen vectors of the network's terms, centred and of unit length. They are stored beside the weights. */
export function frozenVectors({ width, values }: { width: number; values: Float32Array }, terms: Int32Array): Weights {
  const rows = Array.from(terms, (term) => values.subarray(term * width, (term + 1) * width));
  const centre = new Float32Array(width).map((_, i) => rows.reduce((total, row) => total + row[i], 0) / rows.length);
  const data = new Float32Array(terms.length * width);
  rows.forEach((row, label) => {
    const centred = row.map((value, i) => value - centre[i]);
    const length = Math.hypot(...centred) || 1;
    data.set(
      centred.map((value) => value / length),
      label * width,
    );
  });
  return { termVectors: { shape: [terms.length, width], data } };
}
