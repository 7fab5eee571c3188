// BERT's layers. Hidden states are matrices with a row for each position of each sentence.
import { tf } from '../../compute/tf.ts';
import type { Tensors } from '../../compute/training.ts';
import { type BertConfig, layerName } from '../bert-files.ts';
import { linear, rowsOf } from './layers.ts';

export const WORD_TABLE = 'embeddings.word_embeddings.weight';

/** Sentences padded to one length. */
export interface Sentences {
  count: number;
  length: number;
  tokens: Int32Array;
  positions: Int32Array;
  /** 1 in the second of two sentences. */
  types: Int32Array;
  /** 1 at a token, and 0 at padding. */
  mask: Float32Array;
}

export function padSentences(sentences: ArrayLike<number>[], secondStarts: number[] = []): Sentences {
  const length = Math.max(...sentences.map((each) => each.length));
  const tokens = new Int32Array(sentences.length * length);
  const mask = new Float32Array(tokens.length);
  sentences.forEach((sentence, row) => {
    tokens.set(sentence, row * length);
    mask.fill(1, row * length, row * length + sentence.length);
  });
  const positions = tokens.map((_, at) => at % length);
  const types = positions.map((position, at) => Number(position >= (secondStarts[Math.floor(at / length)] ?? length)));
  return { count: sentences.length, length, tokens, positions, types, mask };
}

export function normalise(weights: Tensors, name: string, input: tf.Tensor, config: BertConfig): tf.Tensor {
  const centred = tf.sub(input, tf.mean(input, 1, true));
  const scale = tf.rsqrt(tf.add(tf.mean(tf.mul(centred, centred), 1, true), config.layer_norm_eps));
  return tf.add(tf.mul(tf.mul(centred, scale), weights[`${name}.LayerNorm.weight`]), weights[`${name}.LayerNorm.bias`]);
}

export function gelu(input: tf.Tensor): tf.Tensor {
  return tf.mul(tf.mul(input, 0.5), tf.add(tf.erf(tf.mul(input, Math.SQRT1_2)), 1));
}

export function embed(weights: Tensors, config: BertConfig, { tokens, positions, types }: Sentences): tf.Tensor {
  const parts = Object.entries({ word: tokens, position: positions, token_type: types }).map(([table, rows]) =>
    rowsOf(weights[`embeddings.${table}_embeddings.weight`], rows),
  );
  return normalise(weights, 'embeddings', tf.addN(parts), config);
}

export function meanOverTokens(states: tf.Tensor, { count, length, mask }: Sentences): tf.Tensor {
  const present = tf.tensor3d(mask, [count, 1, length]);
  const shares = tf.div(present, tf.sum(present, 2, true));
  return tf.reshape(tf.matMul(shares, tf.reshape(states, [count, length, -1])), [count, -1]);
}

export function applyLayer(
  weights: Tensors,
  config: BertConfig,
  layer: number,
  input: tf.Tensor,
  sentences: Sentences,
): tf.Tensor {
  const name = layerName(layer);
  const { count, length, mask } = sentences;
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const byHead = (part: string, order: number[]): tf.Tensor =>
    tf.transpose(
      tf.reshape(linear(weights, `${name}.attention.self.${part}`, input), [count, length, heads, headSize]),
      order,
    );
  const scores = tf.mul(tf.matMul(byHead('query', [0, 2, 1, 3]), byHead('key', [0, 2, 3, 1])), headSize ** -0.5);
  const penalty = tf.tensor4d(
    mask.map((isToken) => (isToken - 1) * 1e4),
    [count, 1, 1, length],
  );
  const attended = tf.matMul(tf.softmax(tf.add(scores, penalty)), byHead('value', [0, 2, 1, 3]));
  const merged = tf.reshape(tf.transpose(attended, [0, 2, 1, 3]), input.shape);

  const addTo = (residual: tf.Tensor, part: string, values: tf.Tensor): tf.Tensor =>
    normalise(weights, `${name}.${part}`, tf.add(linear(weights, `${name}.${part}.dense`, values), residual), config);
  const mixed = addTo(input, 'attention.output', merged);
  return addTo(mixed, 'output', gelu(linear(weights, `${name}.intermediate.dense`, mixed)));
}

/** The hidden states after the first `layers` layers, with no gradient. */
export function hiddenStates(weights: Tensors, config: BertConfig, sentences: Sentences, layers: number): tf.Tensor {
  let states = tf.tidy(() => embed(weights, config, sentences));
  for (let layer = 0; layer < layers; layer++) {
    const below = states;
    states = tf.tidy(() => applyLayer(weights, config, layer, below, sentences));
    below.dispose();
  }
  return states;
}
