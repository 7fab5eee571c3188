// The annotation model: 3-mer embedding, convolution and max-pooling, then the layers that give each term's log-odds.

import { tf } from '../../../compute/backends/tf.ts';
import { type WindowFinder, windowFinder } from '../../../compute/layers/best-windows.ts';
import { rowsOf } from '../../../compute/layers/layers.ts';
import { pairLayer } from '../../../compute/layers/pair-layer.ts';
import type { Tensors } from '../../../compute/training/training.ts';
import { MAX_PROTEIN_LENGTH } from '../../../formats/sequences/sequence-text.ts';
import { COMPOSITION_SIZE, NO_TRIMER, TRIMERS, trimersOf, writeComposition } from './inputs.ts';

export type Network = Tensors;

export interface NetworkBatch {
  size: number;
  /** For each protein and filter, the 3-mers of the window where that filter responds most. */
  windows: Int32Array;
  composition: Float32Array;
}

const LETTERS_OF_TRIMERS = Int32Array.from({ length: 3 * TRIMERS }, (_, index) => {
  const place = index % 3;
  return place * 20 + (Math.floor(Math.floor(index / 3) / 20 ** (2 - place)) % 20);
});

/** A 3-mer's vector is its own plus those of its residues, so that rare 3-mers start from a good guess. */
function embeddingTable({ trimers, residues, embeddings }: Network): tf.Tensor {
  if (embeddings) return tf.clone(embeddings);
  const parts = rowsOf(residues, LETTERS_OF_TRIMERS);
  const shared = tf.sum(tf.reshape(parts, [TRIMERS, 3, -1]), 1);
  return tf.concat([tf.add(trimers, shared), tf.zeros([1, trimers.shape[1] as number])]);
}

/** For inference: the table of embeddings is made once. */
export function freeze(network: Network): Network {
  return { ...network, embeddings: tf.tidy(() => embeddingTable(network)) };
}

export function openFinder(network: Network): WindowFinder {
  return windowFinder(
    tf.tidy(() => embeddingTable(network)),
    network.filters,
    MAX_PROTEIN_LENGTH,
  );
}

/**
 * Max-pooling passes a gradient to one window for each filter, so `sequenceFeatures` need only recompute those
 * windows, and training costs little more than inference. The batch is filled up to `size` with empty proteins.
 */
export async function findBestWindows(
  network: Network,
  find: WindowFinder,
  proteins: Uint8Array[],
  size: number,
): Promise<NetworkBatch> {
  const [filters, width] = network.filters.shape as number[];
  const trimers = proteins.map(trimersOf);
  const bestStart = await find(trimers);
  const windows = new Int32Array(size * filters * width);
  windows.fill(NO_TRIMER);
  bestStart.forEach((start, at) => {
    const source = trimers[Math.floor(at / filters)];
    for (let k = 0; k < width && start + k < source.length; k++) windows[at * width + k] = source[start + k];
  });
  const composition = new Float32Array(size * COMPOSITION_SIZE);
  for (const [i, residues] of proteins.entries())
    writeComposition(residues, composition.subarray(i * COMPOSITION_SIZE));
  return { size, windows, composition };
}

/** Each filter's best response, and the composition. */
export function sequenceFeatures(network: Network, { size, windows, composition }: NetworkBatch): tf.Tensor {
  const [filters] = network.filters.shape;
  const embedded = tf.reshape(rowsOf(embeddingTable(network), windows), [size, filters, -1]);
  const responses = tf.sum(tf.mul(embedded, tf.reshape(network.filters, [filters, -1])), 2);
  // Centring each protein's responses removes what they share, which is mostly its length.
  const motifs = tf.add(tf.sub(responses, tf.mean(responses, 1, true)), network.filterBias);
  return tf.concat([motifs, tf.tensor2d(composition, [size, COMPOSITION_SIZE])], 1);
}

/** What is known of each protein of a batch besides its sequence. Missing rows are zero. */
export interface ExtraInputs {
  extras: Float32Array[];
  /** For each of the network's terms, the root of its share of the homologs. */
  shares?: Float32Array[];
}

/** `dropout` is applied to the inputs and the hidden layer during training. */
export function forward(
  network: Network,
  features: tf.Tensor,
  { extras, shares }: ExtraInputs,
  dropout: (values: tf.Tensor) => tf.Tensor = (values) => values,
): { hidden: tf.Tensor; logits: tf.Tensor } {
  const [size] = features.shape;
  const matrix = (rows: Float32Array[], scaleOf?: (row: Float32Array) => number): tf.Tensor => {
    const values = new Float32Array(size * rows[0].length);
    for (const [i, row] of rows.entries()) values.set(scaleOf ? scaled(row, scaleOf(row)) : row, i * row.length);
    return tf.tensor2d(values, [size, rows[0].length]);
  };
  const inputs = dropout(extras[0].length > 0 ? tf.concat([features, matrix(extras)], 1) : features);
  let [hidden, protein] = [inputs, inputs];
  if (network.hidden) {
    const own = tf.add(tf.matMul(inputs, network.hidden), network.hiddenBias);
    hidden = tf.relu(shares ? tf.add(own, tf.matMul(matrix(shares, evenOut), network.homologs)) : own);
    protein = dropout(hidden);
  }
  const parts = [tf.add(tf.matMul(protein, network.output), network.outputBias)];
  if (shares) parts.push(tf.mul(matrix(shares), network.shortcuts));
  if (network.mix) {
    const mixed = tf.add(tf.matMul(protein, network.mix), network.mixBias);
    parts.push(
      network.mixTerms
        ? pairLayer(mixed, tf.matMul(network.mixTerms, network.termVectors, false, true), network.mixOutput)
        : tf.matMul(tf.relu(mixed), network.mixOutput),
    );
  }
  return { hidden, logits: parts.reduce((total, part) => tf.add(total, part)) };
}

/** A well-studied family has hundreds of terms and another has five. Both should be heard alike. */
function evenOut(shares: Float32Array): number {
  let squares = 0;
  for (let i = 0; i < shares.length; i++) squares += shares[i] * shares[i];
  return 2 / (1 + Math.sqrt(squares));
}

function scaled(values: Float32Array, factor: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = values[i] * factor;
  return result;
}
