// What BERT and ESM share. Hidden states are matrices with a row for each position of each sentence.
import { linear } from './layers.ts';
import { tf } from './tf.ts';
import type { Tensors } from './training.ts';

/** As in a Hugging Face `config.json`. */
export interface TransformerConfig {
  hidden_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  max_position_embeddings: number;
  layer_norm_eps: number;
}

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

export function normalise(weights: Tensors, name: string, input: tf.Tensor, config: TransformerConfig): tf.Tensor {
  const centred = tf.sub(input, tf.mean(input, 1, true));
  const scale = tf.rsqrt(tf.add(tf.mean(tf.mul(centred, centred), 1, true), config.layer_norm_eps));
  return tf.add(tf.mul(tf.mul(centred, scale), weights[`${name}.weight`]), weights[`${name}.bias`]);
}

export function gelu(input: tf.Tensor): tf.Tensor {
  return tf.mul(tf.mul(input, 0.5), tf.add(tf.erf(tf.mul(input, Math.SQRT1_2)), 1));
}

export function meanOverTokens(states: tf.Tensor, { count, length, mask }: Sentences): tf.Tensor {
  const present = tf.tensor3d(mask, [count, 1, length]);
  const shares = tf.div(present, tf.sum(present, 2, true));
  return tf.reshape(tf.matMul(shares, tf.reshape(states, [count, length, -1])), [count, -1]);
}

/** Self-attention with its output layer. `turn` is applied to queries and keys, laid out by sentence, head and position. */
export function attend(
  weights: Tensors,
  name: string,
  config: TransformerConfig,
  input: tf.Tensor,
  { count, length, mask }: Sentences,
  turn: (values: tf.Tensor) => tf.Tensor = (values) => values,
): tf.Tensor {
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const byHead = (part: string): tf.Tensor =>
    tf.transpose(
      tf.reshape(linear(weights, `${name}.self.${part}`, input), [count, length, heads, headSize]),
      [0, 2, 1, 3],
    );
  const keys = tf.transpose(turn(byHead('key')), [0, 1, 3, 2]);
  const scores = tf.matMul(tf.mul(turn(byHead('query')), headSize ** -0.5), keys);
  const penalty = tf.tensor4d(
    mask.map((isToken) => (isToken - 1) * 1e4),
    [count, 1, 1, length],
  );
  const attended = tf.matMul(tf.softmax(mask.includes(0) ? tf.add(scores, penalty) : scores), byHead('value'));
  return linear(weights, `${name}.output.dense`, tf.reshape(tf.transpose(attended, [0, 2, 1, 3]), input.shape));
}

export function feedForward(weights: Tensors, layer: string, input: tf.Tensor): tf.Tensor {
  return linear(weights, `${layer}.output.dense`, gelu(linear(weights, `${layer}.intermediate.dense`, input)));
}
