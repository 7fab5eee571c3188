import { tf } from '../../compute/backends/tf.ts';
import { rowsOf } from '../../compute/layers/layers.ts';
import { layerName, WORD_TABLE } from '../../compute/layers/pretrained.ts';
import {
  attend,
  feedForward,
  normalise,
  type Sentences,
  type TransformerConfig,
} from '../../compute/layers/transformer.ts';
import type { Tensors } from '../../compute/training/training.ts';

export function embed(weights: Tensors, config: TransformerConfig, { tokens, positions, types }: Sentences): tf.Tensor {
  const parts = [
    rowsOf(weights[WORD_TABLE], tokens),
    rowsOf(weights['embeddings.position_embeddings.weight'], positions),
    rowsOf(weights['embeddings.token_type_embeddings.weight'], types),
  ];
  return normalise(weights, 'embeddings.LayerNorm', tf.addN(parts), config);
}

/** Applies the layers from `first` up to `end`. */
export function applyLayers(
  weights: Tensors,
  config: TransformerConfig,
  [first, end]: number[],
  input: tf.Tensor,
  sentences: Sentences,
): tf.Tensor {
  let states = input;
  for (let layer = first; layer < end; layer++) {
    const name = layerName(layer);
    const attended = tf.add(attend(weights, `${name}.attention`, config, states, sentences), states);
    const mixed = normalise(weights, `${name}.attention.output.LayerNorm`, attended, config);
    states = normalise(weights, `${name}.output.LayerNorm`, tf.add(feedForward(weights, name, mixed), mixed), config);
  }
  return states;
}

/** The hidden states after the first `layers` layers, with no gradient. */
export function hiddenStates(
  weights: Tensors,
  config: TransformerConfig,
  sentences: Sentences,
  layers: number,
): tf.Tensor {
  let states = tf.tidy(() => embed(weights, config, sentences));
  for (let layer = 0; layer < layers; layer++) {
    const below = states;
    states = tf.tidy(() => applyLayers(weights, config, [layer, layer + 1], below, sentences));
    below.dispose();
  }
  return states;
}
