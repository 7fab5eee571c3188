// ESM-2 (Lin et al. 2023) as a frozen source: each protein becomes the mean of its residues' last hidden states.
import { range } from '../../../base/arrays.ts';
import { activateBackend, type BackendRequest } from '../../../compute/backends/backends.ts';
import { tf } from '../../../compute/backends/tf.ts';
import { rowsOf } from '../../../compute/layers/layers.ts';
import { layerName, readConfig, readWeights, WORD_TABLE } from '../../../compute/layers/pretrained.ts';
import {
  attend,
  feedForward,
  normalise,
  padSentences,
  type TransformerConfig,
} from '../../../compute/layers/transformer.ts';
import { type Tensors, toTensors } from '../../../compute/training/training.ts';

/** Every ESM-2 has this vocabulary, after four special tokens. */
const LETTERS = 'LAGVSERTIDPKQNFYMHWCXBUZO';
const [OPENING, CLOSING, UNKNOWN] = [0, 2, 3];
/** Pretraining blanked 12% of the tokens, so a whole sequence is scaled down to match. */
const TOKEN_SCALE = 0.88;
/** Attention costs the square of a window, and longer ones gain little. */
const MAX_WINDOW = 510;

/** A worker serves one run, and so one model. */
let loaded: Promise<[TransformerConfig, Tensors]> | undefined;

export async function embedProteins(job: {
  backend: BackendRequest;
  folder: string;
  sequences: string[];
}): Promise<Float32Array[]> {
  await activateBackend(job.backend);
  loaded ??= Promise.all([readConfig(job.folder, 'ESM-2'), readWeights(job.folder).then(toTensors)]);
  const [config, weights] = await loaded;
  const embeddings: Float32Array[] = [];
  for (const sequence of job.sequences) {
    const windows = Math.ceil(sequence.length / Math.min(MAX_WINDOW, config.max_position_embeddings - 4));
    const edge = (window: number): number => Math.round((window * sequence.length) / windows);
    const mean = tf.tidy(() => {
      const sums = range(windows).map((window) =>
        tf.tidy(() => {
          const part = sequence.slice(edge(window), edge(window + 1));
          return tf.sum(tf.slice(residueStates(weights, config, part), 1, part.length), 0);
        }),
      );
      return tf.div(tf.addN(sums), sequence.length);
    });
    embeddings.push(await mean.data<'float32'>());
    mean.dispose();
  }
  return embeddings;
}

/** A row for the opening token, each residue and the closing token. */
function residueStates(weights: Tensors, config: TransformerConfig, sequence: string): tf.Tensor {
  const tokens = Array.from(sequence, (letter) => (LETTERS.includes(letter) ? LETTERS.indexOf(letter) + 4 : UNKNOWN));
  const sentence = padSentences([[OPENING, ...tokens, CLOSING]]);
  const turn = rotation(weights, sentence.length, config.hidden_size / config.num_attention_heads);
  let states = tf.mul(rowsOf(weights[WORD_TABLE], sentence.tokens), TOKEN_SCALE);
  for (const name of range(config.num_hidden_layers).map(layerName)) {
    const below = states;
    states = tf.tidy(() => {
      const input = normalise(weights, `${name}.attention.LayerNorm`, below, config);
      const mixed = tf.add(below, attend(weights, `${name}.attention`, config, input, sentence, turn));
      return tf.add(mixed, feedForward(weights, name, normalise(weights, `${name}.LayerNorm`, mixed, config)));
    });
  }
  return normalise(weights, 'encoder.emb_layer_norm_after', states, config);
}

/** Rotary positions: entry i of a head and entry i + half turn together, by an angle that grows along the sequence. */
function rotation(weights: Tensors, length: number, size: number): (values: tf.Tensor) => tf.Tensor {
  // The published models were trained with rounded rates, and store them.
  const stored = weights[`${layerName(0)}.attention.self.rotary_embeddings.inv_freq`];
  const rates = stored?.dataSync() ?? range(size / 2).map((entry) => 10_000 ** ((-2 * entry) / size));
  const table = (value: (angle: number, entry: number) => number): tf.Tensor => {
    const values = new Float32Array(length * size).map((_, at) =>
      value(Math.floor(at / size) * rates[at % rates.length], at % size),
    );
    return tf.tensor2d(values, [length, size]);
  };
  const [cosines, sines] = [table(Math.cos), table((angle, entry) => (entry < size / 2 ? -1 : 1) * Math.sin(angle))];
  return (values) => tf.add(tf.mul(values, cosines), tf.mul(tf.concat(tf.split(values, 2, 3).reverse(), 3), sines));
}
