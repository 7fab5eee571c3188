// The three BERT encoders that are trained with the cosine loss. All layers but the last are frozen.
import { chunks, listAt } from '../base/arrays.ts';
import { tf } from '../compute/tf.ts';
import { type Tensors, toTensors } from '../compute/training.ts';
import { applyLayer, hiddenStates, linear, padSentences, type Sentences } from './bert.ts';
import { readBertWeights } from './bert-files.ts';
import { cosineLoss } from './cosine-loss.ts';
import type { Model } from './model.ts';
import type { BertData } from './plans.ts';

const PAIRS_PER_STEP = 32;
/** Sentences of like length share a block, so that little is padding. */
const SENTENCES_PER_BLOCK = 16;

/** A worker serves one run, and so one model. */
let frozen: Promise<Tensors> | undefined;

export function bertModel(data: BertData): Model {
  return {
    async prepareLoss(step) {
      const pairs = Array.from({ length: PAIRS_PER_STEP }, (_, i) => (step * PAIRS_PER_STEP + i) % data.first.length);
      const encode = await prepareTerms(
        data,
        [data.first, data.second].flatMap((column) => pairs.map((pair) => column[pair])),
      );
      return (weights) => {
        const [first, second] = tf.split(encode(weights), 2);
        return cosineLoss(
          first,
          second,
          pairs.map((pair) => data.isRelated[pair]),
        );
      };
    },
    prepareVectors: (terms) => prepareTerms(data, terms),
  };
}

/** Runs the frozen layers, and returns the trained rest. */
async function prepareTerms(data: BertData, terms: number[]): Promise<(weights: Tensors) => tf.Tensor> {
  frozen ??= readBertWeights(data.folder).then(toTensors);
  const lower = await frozen;
  const sentences = terms.map((term) => listAt(data.tokens, term));
  const order = [...terms.keys()].sort((a, b) => sentences[a].length - sentences[b].length);
  const blocks: { block: Sentences; states: Float32Array }[] = [];
  for (const some of chunks(order, SENTENCES_PER_BLOCK)) {
    const block = padSentences(some.map((i) => sentences[i]));
    const states = hiddenStates(lower, data.config, block, data.config.num_hidden_layers - 1);
    blocks.push({ block, states: await states.data<'float32'>() });
    states.dispose();
  }
  const placeOf = new Int32Array(order.length);
  for (const [place, i] of order.entries()) placeOf[i] = place;
  return (weights) => {
    const pooled = blocks.map(({ block, states }) => tf.tidy(() => pool(weights, data, block, states)));
    return linear(weights, 'projection', tf.gather(tf.concat(pooled), tf.tensor1d(placeOf, 'int32')));
  };
}

function pool(weights: Tensors, { name, config }: BertData, block: Sentences, states: Float32Array): tf.Tensor {
  const { count, length, mask } = block;
  const below = tf.tensor2d(states, [count * length, config.hidden_size]);
  const top = applyLayer(weights, config, config.num_hidden_layers - 1, below, block);
  if (name === 'bert-cls') {
    const starts = tf.range(0, count * length, length, 'int32');
    return tf.tanh(linear(weights, 'pooler.dense', tf.gather(top, starts)));
  }
  const shape = [count, length, config.hidden_size];
  let tokens = tf.reshape(top, shape);
  if (name === 'bert11-12') {
    const share = tf.reshape(tf.sigmoid(tf.slice(weights.mix, 0, length)), [1, length, 1]);
    tokens = tf.add(tokens, tf.mul(share, tf.sub(tf.reshape(below, shape), tokens)));
  }
  const present = tf.tensor3d(mask, [count, 1, length]);
  return tf.reshape(tf.matMul(tf.div(present, tf.sum(present, 2, true)), tokens), [count, -1]);
}
