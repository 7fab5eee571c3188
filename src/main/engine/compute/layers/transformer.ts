// What BERT and ESM share. Hidden states are matrices with a row for each position of each sentence.

import { tf } from '../backends/tf.ts';
import type { Tensors } from '../training/training.ts';
import type { Formula } from './formula.ts';
import { fused } from './fused.ts';
import { linear, withGradient } from './layers.ts';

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

function standardised(input: Formula, epsilon: Formula): [values: Formula, scale: Formula] {
  const centred = input.sub(input.rowMean());
  const scale = centred.mul(centred).rowMean().add(epsilon).apply('rsqrt');
  return [centred.mul(scale), scale];
}

const layerNorm = fused((input, gain, bias, epsilon) => [standardised(input, epsilon)[0].mul(gain).add(bias)]);

const layerNormGradient = fused((input, gain, upstream, epsilon) => {
  const [values, scale] = standardised(input, epsilon);
  const dValues = upstream.mul(gain);
  const dInput = dValues.sub(dValues.rowMean()).sub(values.mul(dValues.mul(values).rowMean()));
  return [dInput.mul(scale), upstream.mul(values)];
});

export function normalise(weights: Tensors, name: string, input: tf.Tensor, config: TransformerConfig): tf.Tensor {
  const [gain, bias] = [weights[`${name}.weight`], weights[`${name}.bias`]];
  return withGradient([input, gain, bias], () => ({
    value: layerNorm(input, gain, bias, config.layer_norm_eps)[0],
    saved: [input, gain],
    gradients(upstream, saved) {
      const [dInput, dGains] = layerNormGradient(...saved, upstream, config.layer_norm_eps);
      return [dInput, tf.sum(dGains, 0), tf.sum(upstream, 0)];
    },
  }));
}

const normalCdf = (input: Formula): Formula => input.mul(Math.SQRT1_2).apply('erf').add(1).mul(0.5);
const geluValue = fused((input) => [input.mul(normalCdf(input))]);
const geluGradient = fused((input, upstream) => {
  const density = input
    .mul(input)
    .mul(-0.5)
    .apply('exp')
    .mul((2 * Math.PI) ** -0.5);
  return [upstream.mul(normalCdf(input).add(input.mul(density)))];
});

export function gelu(input: tf.Tensor): tf.Tensor {
  return withGradient([input], () => ({
    value: geluValue(input)[0],
    saved: [input],
    gradients: (upstream, [own]) => geluGradient(own, upstream),
  }));
}

export function meanOverTokens(states: tf.Tensor, { count, length, mask }: Sentences): tf.Tensor {
  const present = tf.tensor3d(mask, [count, 1, length]);
  const shares = tf.div(present, tf.sum(present, 2, true));
  return tf.reshape(tf.matMul(shares, tf.reshape(states, [count, length, -1])), [count, -1]);
}

/** Self-attention with its output layer. `mix` takes the queries, keys and values, as [sentence, position, head, entry]. */
export function attend(
  weights: Tensors,
  name: string,
  config: TransformerConfig,
  input: tf.Tensor,
  sentences: Sentences,
  mix: (parts: tf.Tensor[]) => tf.Tensor = (parts) => mixValues(parts, sentences),
): tf.Tensor {
  const shape = [sentences.count, sentences.length, config.num_attention_heads, -1];
  const parts = ['query', 'key', 'value'].map((part) =>
    tf.reshape(linear(weights, `${name}.self.${part}`, input), shape),
  );
  return linear(weights, `${name}.output.dense`, tf.reshape(mix(parts), input.shape));
}

export function mixValues([queries, keys, values]: tf.Tensor[], { count, length, mask }: Sentences): tf.Tensor {
  const byHead = (part: tf.Tensor): tf.Tensor => tf.transpose(part, [0, 2, 1, 3]);
  const scaled = tf.mul(byHead(queries), (queries.shape[3] as number) ** -0.5);
  const scores = tf.matMul(scaled, tf.transpose(keys, [0, 2, 3, 1]));
  const penalty = tf.tensor4d(
    mask.map((isToken) => (isToken - 1) * 1e4),
    [count, 1, 1, length],
  );
  return byHead(tf.matMul(tf.softmax(mask.includes(0) ? tf.add(scores, penalty) : scores), byHead(values)));
}

export function feedForward(weights: Tensors, layer: string, input: tf.Tensor): tf.Tensor {
  return linear(weights, `${layer}.output.dense`, gelu(linear(weights, `${layer}.intermediate.dense`, input)));
}
