// BiLSTM and ELMo. Each direction reads its own copy of a sentence, so padding always comes last and harms nothing.

import { listAt, Numbering, range } from '../../base/arrays.ts';
import { tf } from '../../compute/backends/tf.ts';
import { linear, maxAlong, rowsOf } from '../../compute/layers/layers.ts';
import { lstm } from '../../compute/layers/lstm.ts';
import type { Tensors } from '../../compute/training/training.ts';
import {
  DIRECTIONS,
  FILTER_WIDTHS,
  type LanguageModelData,
  type RecurrentData,
  WORD_BYTES,
} from '../plans/recurrent.ts';
import { blockSize, byLength } from './by-length.ts';
import { wordLoss } from './losses.ts';
import { type Model, trainedOnPairs } from './model.ts';

const PAIRS_PER_STEP = 96;
const SENTENCES_PER_STEP = 64;
const SENTENCES_PER_BLOCK = 96;

/** A block as one direction reads it. Each array has a row for each step, and in it a column for each sentence. */
interface DirectedBatch {
  shape: [steps: number, sentences: number];
  words: Int32Array;
  /** In the sentence as written. */
  positions: Int32Array;
  mask: Float32Array;
}

function directedBatch(sentences: ArrayLike<number>[], direction: string): DirectedBatch {
  const [steps, count] = [Math.max(...sentences.map((each) => each.length)), sentences.length];
  const [words, positions, mask] = [
    new Int32Array(steps * count),
    new Int32Array(steps * count),
    new Float32Array(steps * count),
  ];
  sentences.forEach((sentence, column) => {
    for (let step = 0, at = column; step < sentence.length; step++, at += count) {
      positions[at] = direction === 'forward' ? step : sentence.length - 1 - step;
      words[at] = sentence[positions[at]];
      mask[at] = 1;
    }
  });
  return { shape: [steps, count], words, positions, mask };
}

/** The second layer has a residual connection, as in ELMo. */
function twoLayers(
  weights: Tensors,
  direction: string,
  input: tf.Tensor,
  { shape: [steps] }: DirectedBatch,
): tf.Tensor[] {
  const first = lstm(weights, `${direction}.0`, input, steps);
  return [first, tf.add(first, lstm(weights, `${direction}.1`, first, steps))];
}

export function recurrentModel(data: RecurrentData): Model {
  const pool = (weights: Tensors, table: tf.Tensor, block: Int32Array[], direction: string): tf.Tensor => {
    const batch = directedBatch(block, direction);
    const input = rowsOf(table, batch.words);
    const mask = tf.tensor3d(batch.mask, [...batch.shape, 1]);
    const byStep = (states: tf.Tensor): tf.Tensor => tf.reshape(states, [...batch.shape, -1]);
    if (data.kind === 'bilstm')
      return maxAlong(
        tf.add(byStep(lstm(weights, `${direction}.0`, input, batch.shape[0])), tf.mul(tf.sub(mask, 1), 2)),
        0,
      );
    const [first, second] = twoLayers(weights, direction, input, batch);
    const share = rowsOf(tf.reshape(tf.sigmoid(weights.mix), [-1, 1]), batch.positions);
    const mixed = byStep(tf.add(second, tf.mul(share, tf.sub(first, second))));
    return tf.sum(tf.mul(mixed, tf.div(mask, tf.sum(mask, 0))), 0);
  };
  return trainedOnPairs(data, PAIRS_PER_STEP, async (terms) => (weights) => {
    const width = weights['forward.0.input.weight'].shape[1] as number;
    const table = tf.tensor2d(data.wordVectors, [data.wordVectors.length / width, width]);
    const { blocks, restore } = byLength(
      terms.map((term) => listAt(data.sentences, term)),
      blockSize(SENTENCES_PER_BLOCK),
    );
    const pooled = blocks.map((block) =>
      tf.tidy(() =>
        tf.concat(
          DIRECTIONS.map((direction) => pool(weights, table, block, direction)),
          1,
        ),
      ),
    );
    return linear(weights, 'projection', restore(pooled));
  });
}

/** ELMo's first stage: from their spelling, each direction predicts the next of a sentence's words. */
export function languageModel({ sentences, spellings }: LanguageModelData): Model {
  const characterCnn = (weights: Tensors, words: number[]): tf.Tensor => {
    const features = FILTER_WIDTHS.map((span) => {
      const places = WORD_BYTES - span + 1;
      const windows = new Int32Array(words.length * places * span);
      for (let window = 0, at = 0; at < windows.length; window++) {
        const start = words[Math.floor(window / places)] * WORD_BYTES + (window % places);
        for (let i = 0; i < span; i++) windows[at++] = spellings[start + i];
      }
      const responses = linear(
        weights,
        `filters.${span}`,
        tf.reshape(rowsOf(weights.characters, windows), [words.length * places, -1]),
      );
      return maxAlong(tf.reshape(responses, [words.length, places, -1]), 1);
    });
    const joined = tf.concat(features, 1);
    return linear(weights, 'spelling', tf.sub(joined, tf.mean(joined, 1, true)));
  };
  return {
    prepareVectors: async (words) => (weights) => characterCnn(weights, words),
    batchSize: SENTENCES_PER_STEP,
    prepareLoss: async (_, places, random) => (weights) => {
      const block = places.map(() => listAt(sentences, Math.floor(random() * (sentences.starts.length - 1))));
      const { items: used, numberOf } = new Numbering<number>();
      const local = block.map((sentence) => sentence.map(numberOf));
      const [embedded, predicted] = [characterCnn(weights, used), rowsOf(weights.predicted, used)];
      const losses = DIRECTIONS.map((direction) => {
        const batch = directedBatch(local, direction);
        const [, states] = twoLayers(weights, direction, rowsOf(embedded, batch.words), batch);
        const followed = range(batch.mask.length).filter((at) => batch.mask[at + block.length]);
        return wordLoss(
          rowsOf(states, followed),
          followed.map((at) => batch.words[at + block.length]),
          used.keys(),
          predicted,
        );
      });
      return tf.div(tf.addN(losses), losses.length);
    },
  };
}
