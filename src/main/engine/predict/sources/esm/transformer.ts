// ESM-2 (Lin et al. 2023) as a frozen source: each protein becomes the mean of its residues' last hidden states.
import { chunks, range } from '../../../base/arrays.ts';
import { activateBackend, type BackendRequest } from '../../../compute/backends/backends.ts';
import { batchOf } from '../../../compute/backends/memory.ts';
import { isOnGpu, tf } from '../../../compute/backends/tf.ts';
import { type RotaryTables, rotaryAttention } from '../../../compute/layers/attention-shader.ts';
import { rowsOf } from '../../../compute/layers/layers.ts';
import { layerName, readConfig, readWeights, WORD_TABLE } from '../../../compute/layers/pretrained.ts';
import {
  attend,
  feedForward,
  mixValues,
  normalise,
  padSentences,
  type Sentences,
  type TransformerConfig,
} from '../../../compute/layers/transformer.ts';
import { type Tensors, toTensors } from '../../../compute/training/training.ts';

/** Every ESM-2 has this vocabulary, after four special tokens. */
const LETTERS = 'LAGVSERTIDPKQNFYMHWCXBUZO';
const [OPENING, CLOSING, UNKNOWN] = [0, 2, 3];
const TOKEN_OF_CODE = Int32Array.from(range(128), (code) => {
  const letter = LETTERS.indexOf(String.fromCharCode(code));
  return letter < 0 ? UNKNOWN : letter + 4;
});
/** Pretraining blanked 12% of the tokens, so a whole sequence is scaled down to match. */
const TOKEN_SCALE = 0.88;
/** Attention costs the square of a window, and longer ones gain little. */
const MAX_WINDOW = 510;
/** A GPU takes windows of like length together, up to this many numbers of hidden state. A CPU gains nothing by it. */
const STATES_PER_BATCH = 6_000_000;
const LENGTH_STEP = 32;

interface Model {
  config: TransformerConfig;
  weights: Tensors;
  tables: RotaryTables;
}

interface Window {
  protein: number;
  tokens: Int32Array;
}

/** A worker serves one run, and so one model. */
let loaded: Promise<Model> | undefined;

export async function embedProteins(job: {
  backend: BackendRequest;
  folder: string;
  sequences: string[];
}): Promise<Float32Array[]> {
  await activateBackend(job.backend);
  loaded ??= loadModel(job.folder);
  const model = await loaded;
  const { hidden_size: width, max_position_embeddings: positions } = model.config;
  const windows = job.sequences.flatMap((sequence, protein) =>
    windowsOf(sequence, Math.min(MAX_WINDOW, positions - 4)).map((tokens) => ({ protein, tokens })),
  );
  const batches = byLength(windows, isOnGpu() ? batchOf(STATES_PER_BATCH) / width : 1);
  // Nothing is read until all has been started, so that the GPU never waits.
  const sums = batches.map((batch) => tf.tidy(() => sumOverResidues(model, batch)));
  const embeddings = job.sequences.map(() => new Float32Array(width));
  for (const [at, values] of (await Promise.all(sums.map((each) => each.data()))).entries()) {
    for (const [row, { protein }] of batches[at].entries())
      for (let i = 0; i < width; i++) embeddings[protein][i] += values[row * width + i] / job.sequences[protein].length;
  }
  tf.dispose(sums);
  return embeddings;
}

async function loadModel(folder: string): Promise<Model> {
  const [config, stored] = await Promise.all([readConfig(folder, 'ESM-2'), readWeights(folder)]);
  const size = config.hidden_size / config.num_attention_heads;
  // The published models were trained with rounded rates, and store them.
  const rates =
    stored[`${layerName(0)}.attention.self.rotary_embeddings.inv_freq`]?.data ??
    range(size / 2).map((entry) => 10_000 ** ((-2 * entry) / size));
  const table = (value: (angle: number, entry: number) => number): tf.Tensor => {
    const values = new Float32Array((MAX_WINDOW + 2) * size).map((_, at) =>
      value(Math.floor(at / size) * rates[at % rates.length], at % size),
    );
    return tf.tensor3d(values, [MAX_WINDOW + 2, 1, size]);
  };
  const sines = table((angle, entry) => (entry < size / 2 ? -1 : 1) * Math.sin(angle));
  return { config, weights: toTensors(stored), tables: { cosines: table(Math.cos), sines } };
}

/** Equally long parts, each between an opening and a closing token. */
function windowsOf(sequence: string, maxLength: number): Int32Array[] {
  const count = Math.ceil(sequence.length / maxLength);
  const edge = (window: number): number => Math.round((window * sequence.length) / count);
  return range(count).map((window) => {
    const first = edge(window);
    const tokens = new Int32Array(edge(window + 1) - first + 2).fill(OPENING).fill(CLOSING, -1);
    for (let i = 1; i < tokens.length - 1; i++)
      tokens[i] = TOKEN_OF_CODE[sequence.charCodeAt(first + i - 1)] ?? UNKNOWN;
    return tokens;
  });
}

function byLength(windows: Window[], maxTokens: number): Window[][] {
  const groups = Map.groupBy(windows, ({ tokens }) => Math.ceil(tokens.length / LENGTH_STEP) * LENGTH_STEP);
  return [...groups].flatMap(([length, alike]) => chunks(alike, Math.ceil(maxTokens / length)));
}

/** A row for each window. */
function sumOverResidues(model: Model, windows: Window[]): tf.Tensor {
  const { weights, config } = model;
  const lengths = windows.map(({ tokens }) => tokens.length);
  const batch = padSentences(windows.map(({ tokens }) => tokens));
  const mix = rotaryMixer(model, batch, lengths);
  let states = tf.mul(rowsOf(weights[WORD_TABLE], batch.tokens), TOKEN_SCALE);
  for (const name of range(config.num_hidden_layers).map(layerName)) {
    const below = states;
    states = tf.tidy(() => {
      const input = normalise(weights, `${name}.attention.LayerNorm`, below, config);
      const mixed = tf.add(below, attend(weights, `${name}.attention`, config, input, batch, mix));
      return tf.add(mixed, feedForward(weights, name, normalise(weights, `${name}.LayerNorm`, mixed, config)));
    });
    below.dispose();
  }
  const isResidue = new Float32Array(batch.tokens.length);
  for (const [row, length] of lengths.entries())
    isResidue.fill(1, row * batch.length + 1, row * batch.length + length - 1);
  const last = normalise(weights, 'encoder.emb_layer_norm_after', states, config);
  return tf.matMul(
    tf.tensor3d(isResidue, [batch.count, 1, batch.length]),
    tf.reshape(last, [batch.count, batch.length, -1]),
  );
}

function rotaryMixer(
  { config, tables }: Model,
  batch: Sentences,
  lengths: number[],
): (parts: tf.Tensor[]) => tf.Tensor {
  if (tf.getBackend() === 'webgpu' && (config.hidden_size / config.num_attention_heads) % 8 === 0) {
    const present = tf.tensor1d(lengths, 'int32');
    return (parts) => rotaryAttention(parts, tables, present);
  }
  const [cosines, sines] = [tables.cosines, tables.sines].map((table) => tf.slice(table, 0, batch.length));
  const turned = (part: tf.Tensor): tf.Tensor =>
    tf.add(tf.mul(part, cosines), tf.mul(tf.concat(tf.split(part, 2, 3).reverse(), 3), sines));
  return ([queries, keys, values]) => mixValues([turned(queries), turned(keys), values], batch);
}
