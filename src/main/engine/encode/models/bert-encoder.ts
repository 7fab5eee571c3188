// The three BERT encoders that are trained with the cosine loss.
import { listAt } from '../../base/arrays.ts';
import { tf } from '../../compute/backends/tf.ts';
import { linear, rowsOf } from '../../compute/layers/layers.ts';
import { meanOverTokens, padSentences, type Sentences } from '../../compute/layers/transformer.ts';
import type { Tensors } from '../../compute/training/training.ts';
import type { BertPoolingData } from '../plans/bert.ts';
import { applyLayers } from './bert.ts';
import { frozenStates, SENTENCES_PER_BLOCK } from './bert-frozen.ts';
import { blockSize, byLength } from './by-length.ts';
import { type Model, trainedOnPairs } from './model.ts';

const PAIRS_PER_STEP = 32;

export function bertPoolingModel(data: BertPoolingData): Model {
  return trainedOnPairs(data, PAIRS_PER_STEP, async (terms) => {
    const { blocks, restore } = byLength(
      terms.map((term) => listAt(data.tokens, term)),
      blockSize(SENTENCES_PER_BLOCK),
    );
    const padded = blocks.map((block) => padSentences(block));
    const frozen = await frozenStates(data, padded);
    return (weights) =>
      linear(
        weights,
        'projection',
        restore(padded.map((block, i) => tf.tidy(() => pool(weights, data, block, frozen(i))))),
      );
  });
}

function pool(
  weights: Tensors,
  { kind, config, frozenLayers }: BertPoolingData,
  block: Sentences,
  frozen: tf.Tensor,
): tf.Tensor {
  const { count, length } = block;
  const last = config.num_hidden_layers - 1;
  const below = applyLayers(weights, config, [frozenLayers, last], frozen, block);
  const top = applyLayers(weights, config, [last, last + 1], below, block);
  if (kind === 'bert12') return meanOverTokens(top, block);
  if (kind === 'bert-cls')
    return tf.tanh(linear(weights, 'pooler.dense', tf.gather(top, tf.range(0, count * length, length, 'int32'))));
  const share = rowsOf(tf.reshape(tf.sigmoid(weights.mix), [-1, 1]), block.positions);
  return meanOverTokens(tf.add(top, tf.mul(share, tf.sub(below, top))), block);
}
