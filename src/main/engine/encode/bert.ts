// BERT's layers. Hidden states are matrices with a row for each position of each sentence.
import { tf } from '../compute/tf.ts';
import type { Tensors } from '../compute/training.ts';
import type { BertConfig } from './bert-files.ts';

/** Sentences padded to one length. */
export interface Sentences {
  count: number;
  length: number;
  tokens: Int32Array;
  /** 1 at a token, and 0 at padding. */
  mask: Float32Array;
}

export function padSentences(sentences: ArrayLike<number>[]): Sentences {
  const length = Math.max(...sentences.map((each) => each.length));
  const tokens = new Int32Array(sentences.length * length);
  const mask = new Float32Array(tokens.length);
  sentences.forEach((sentence, row) => {
    tokens.set(sentence, row * length);
    mask.fill(1, row * length, row * length + sentence.length);
  });
  return { count: sentences.length, length, tokens, mask };
}

export function linear(weights: Tensors, name: string, input: tf.Tensor): tf.Tensor {
  return tf.add(tf.matMul(input, weights[`${name}.weight`], false, true), weights[`${name}.bias`]);
}

function normalise(weights: Tensors, name: string, input: tf.Tensor, config: BertConfig): tf.Tensor {
  const centred = tf.sub(input, tf.mean(input, 1, true));
  const scale = tf.rsqrt(tf.add(tf.mean(tf.mul(centred, centred), 1, true), config.layer_norm_eps));
  return tf.add(tf.mul(tf.mul(centred, scale), weights[`${name}.LayerNorm.weight`]), weights[`${name}.LayerNorm.bias`]);
}

export function embed(weights: Tensors, config: BertConfig, { tokens, length }: Sentences): tf.Tensor {
  const rows = (table: string, indices: Int32Array): tf.Tensor =>
    tf.gather(weights[`embeddings.${table}_embeddings.weight`], tf.tensor1d(indices, 'int32'));
  const placed = tf.add(
    rows('word', tokens),
    rows(
      'position',
      tokens.map((_, i) => i % length),
    ),
  );
  return normalise(weights, 'embeddings', tf.add(placed, rows('token_type', Int32Array.of(0))), config);
}

export function layerName(layer: number): string {
  return `encoder.layer.${layer}`;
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
  const wide = linear(weights, `${name}.intermediate.dense`, mixed);
  const gelu = tf.mul(tf.mul(wide, 0.5), tf.add(tf.erf(tf.mul(wide, Math.SQRT1_2)), 1));
  return addTo(mixed, 'output', gelu);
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
