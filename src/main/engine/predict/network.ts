// The sequence network: 3-mer embedding, convolution, max-pooling, one hidden layer, a sigmoid for each term.
import { range } from '../base/arrays.ts';
import { tf } from '../compute/tf.ts';
import type { Tensors } from '../compute/training.ts';
import { COMPOSITION_SIZE, NO_TRIMER, TRIMERS, trimersOf, writeComposition } from './network-inputs.ts';
import type { WeightName } from './network-weights.ts';

export type Network = Tensors<WeightName>;

/**
 * Proteins are cut into tiles and sent in blocks of one fixed shape. Any length then takes bounded
 * memory, and rounding cannot depend on which proteins share a call.
 */
const TILE = 64;
const TILES_PER_BLOCK = 256;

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
function embeddingTable({ trimers, residues }: Network): tf.Tensor {
  const parts = tf.gather(residues, tf.tensor1d(LETTERS_OF_TRIMERS, 'int32'));
  const shared = tf.sum(tf.reshape(parts, [TRIMERS, 3, -1]), 1);
  return tf.concat([tf.add(trimers, shared), tf.zeros([1, trimers.shape[1] as number])]);
}

/**
 * The convolution and pooling, without gradients. Max-pooling passes a gradient to one window for each
 * filter, so `forward` need only recompute those windows, and training costs little more than inference.
 * The batch is filled up to `size` with empty proteins.
 */
export async function findBestWindows(network: Network, proteins: Uint8Array[], size: number): Promise<NetworkBatch> {
  const [filters, width] = network.filters.shape as number[];
  const trimers = proteins.map(trimersOf);
  const tiles = trimers.flatMap(({ length }, protein) =>
    range(Math.ceil(length / TILE)).map((i) => ({ protein, start: i * TILE })),
  );
  const table = tf.tidy(() => embeddingTable(network));
  const kernel = tf.transpose(network.filters, [1, 2, 0]) as tf.Tensor3D;
  const span = TILE + width - 1;
  const bestResponse = new Float32Array(proteins.length * filters).fill(Number.NEGATIVE_INFINITY);
  const bestStart = new Int32Array(bestResponse.length);
  for (let first = 0; first < tiles.length; first += TILES_PER_BLOCK) {
    const block = tiles.slice(first, first + TILES_PER_BLOCK);
    const tokens = new Int32Array(TILES_PER_BLOCK * span).fill(NO_TRIMER);
    for (const [i, { protein, start }] of block.entries())
      tokens.set(trimers[protein].subarray(start, start + span), i * span);
    const pooled = tf.tidy(() => {
      const embedded = tf.reshape<tf.Rank.R3>(tf.gather(table, tf.tensor1d(tokens, 'int32')), [
        TILES_PER_BLOCK,
        span,
        -1,
      ]);
      const responses = tf.conv1d(embedded, kernel, 1, 'valid');
      return [tf.maxPool(tf.expandDims<tf.Tensor4D>(responses, 1), [1, TILE], 1, 'valid'), tf.argMax(responses, 1)];
    });
    const [responses, offsets] = await Promise.all(pooled.map((tensor) => tensor.data()));
    tf.dispose(pooled);
    block.forEach(({ protein, start }, i) => {
      for (let filter = 0, at = protein * filters; filter < filters; filter++, at++) {
        if (responses[i * filters + filter] <= bestResponse[at]) continue;
        bestResponse[at] = responses[i * filters + filter];
        bestStart[at] = start + offsets[i * filters + filter];
      }
    });
  }
  tf.dispose([table, kernel]);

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

/** `dropout` is applied to the hidden layer and its inputs during training. */
export function forward(
  network: Network,
  { size, windows, composition }: NetworkBatch,
  dropout: (values: tf.Tensor) => tf.Tensor = (values) => values,
): { hidden: tf.Tensor; logits: tf.Tensor } {
  const [filters] = network.filters.shape;
  const embedded = tf.reshape(tf.gather(embeddingTable(network), tf.tensor1d(windows, 'int32')), [size, filters, -1]);
  const responses = tf.sum(tf.mul(embedded, tf.reshape(network.filters, [filters, -1])), 2);
  // Centring each protein's responses removes what they share, which is mostly its length.
  const motifs = tf.add(tf.sub(responses, tf.mean(responses, 1, true)), network.filterBias);
  const features = dropout(tf.concat([motifs, tf.tensor2d(composition, [size, COMPOSITION_SIZE])], 1));
  const hidden = tf.relu(tf.add(tf.matMul(features, network.hidden), network.hiddenBias));
  return { hidden, logits: tf.add(tf.matMul(dropout(hidden), network.output), network.outputBias) };
}
