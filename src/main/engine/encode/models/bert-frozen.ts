// The part of a pretrained BERT that is not trained. It runs apart from the gradients, which saves their memory.

import { tf } from '../../compute/backends/tf.ts';
import { readWeights } from '../../compute/layers/pretrained.ts';
import type { Sentences } from '../../compute/layers/transformer.ts';
import { type Tensors, toTensors } from '../../compute/training/training.ts';
import type { Pretrained } from '../plans/bert.ts';
import { hiddenStates } from './bert.ts';

export const SENTENCES_PER_BLOCK = 16;

/** A worker serves one run, and so one model. */
let loaded: Promise<Tensors> | undefined;

export function frozenWeights(folder: string): Promise<Tensors> {
  loaded ??= readWeights(folder).then(toTensors);
  return loaded;
}

/** Gives each block's hidden states after the frozen layers. */
export async function frozenStates(
  { folder, config, frozenLayers }: Pretrained,
  blocks: Sentences[],
): Promise<(block: number) => tf.Tensor> {
  const weights = await frozenWeights(folder);
  const results: Float32Array[] = [];
  for (const block of blocks) {
    const states = hiddenStates(weights, config, block, frozenLayers);
    results.push(await states.data<'float32'>());
    states.dispose();
  }
  return (block) => tf.tensor2d(results[block], [blocks[block].tokens.length, config.hidden_size]);
}
