// The two encoders that are trained as BERT itself was: by masked words, and by whether a sentence follows another.

import { type Lists, listAt, Numbering, range } from '../../base/arrays.ts';
import type { Random } from '../../base/random.ts';
import { tf } from '../../compute/backends/tf.ts';
import { linear, rowsOf } from '../../compute/layers/layers.ts';
import { WORD_TABLE } from '../../compute/layers/pretrained.ts';
import { gelu, meanOverTokens, normalise, padSentences, type Sentences } from '../../compute/layers/transformer.ts';
import { crossEntropy, type Tensors } from '../../compute/training/training.ts';
import type { BertAsData, BertNameData } from '../plans/bert.ts';
import { applyLayers, embed } from './bert.ts';
import { frozenStates, frozenWeights, SENTENCES_PER_BLOCK } from './bert-frozen.ts';
import { blockSize, byLength } from './by-length.ts';
import { wordLoss } from './losses.ts';
import type { Model } from './model.ts';

const MASKED_SHARE = 0.15;
const MAX_PATHS_PER_STEP = 1024;
const PATHS_PER_BLOCK = 256;

/** `[CLS]` first `[SEP]` second `[SEP]`. */
interface Example {
  tokens: number[];
  length: number;
  secondStart: number;
  isNext: boolean;
}

interface MaskedBlock {
  sentences: Sentences;
  /** The masked rows of the hidden states, and the tokens that stood there. */
  rows: number[];
  targets: number[];
  isNext: number[];
}

const anyOf = (items: ArrayLike<number>, random: Random): number => items[Math.floor(random() * items.length)];
const anyTerm = (isA: Lists, random: Random): number => Math.floor(random() * (isA.starts.length - 1));

function example(first: number[], second: number[], isNext: boolean): Example {
  return { tokens: [...first, ...second], length: first.length + second.length, secondStart: first.length, isNext };
}

/** On a path from a leaf to the root, a definition is followed by that of a parent. */
export function bertAsModel(data: BertAsData): Model {
  const { config, tokens, isA, frozenLayers } = data;
  const layers = config.num_hidden_layers;
  return {
    batchSize: SENTENCES_PER_BLOCK,
    async prepareLoss(_, places, random) {
      const examples = places.map(() => {
        const term = anyTerm(isA, random);
        const isNext = listAt(isA, term).length > 0 && random() < 0.5;
        const other = isNext ? anyOf(listAt(isA, term), random) : anyTerm(isA, random);
        return example([...listAt(tokens, term)], [...listAt(tokens, other)].slice(1), isNext);
      });
      const block = maskBlock(examples, data.maskToken, random);
      const below = await frozenStates(data, [block.sentences]);
      const table = (await frozenWeights(data.folder))[WORD_TABLE];
      return (weights) => {
        const states = applyLayers(weights, config, [frozenLayers, layers], below(0), block.sentences);
        return pretrainingLoss(weights, data, table, block, states);
      };
    },
    async prepareVectors(terms) {
      const { blocks, restore } = byLength(
        terms.map((term) => listAt(tokens, term)),
        blockSize(SENTENCES_PER_BLOCK),
      );
      const padded = blocks.map((block) => padSentences(block));
      const below = await frozenStates(data, padded);
      return (weights) =>
        restore(
          padded.map((block, i) =>
            tf.tidy(() =>
              meanOverTokens(applyLayers(weights, config, [frozenLayers, layers - 1], below(i), block), block),
            ),
          ),
        );
    },
  };
}

/** The sentences are the two halves of a path of GO ids to the root. */
export function bertNameModel(data: BertNameData): Model {
  const { config, isA } = data;
  const terms = isA.starts.length - 1;
  const [opening, separator, maskToken] = [terms, terms + 1, terms + 2];
  const halves = (random: Random): number[][] => {
    const path = [anyTerm(isA, random)];
    for (let parents = listAt(isA, path[0]); parents.length > 0 && path.length < config.max_position_embeddings - 3;) {
      path.push(anyOf(parents, random));
      parents = listAt(isA, path[path.length - 1]);
    }
    return [path.splice(0, (path.length + 1) >> 1), path];
  };
  return {
    batchSize: Math.min(MAX_PATHS_PER_STEP, terms),
    async prepareLoss(_, places, random) {
      const examples = places.map(() => {
        const [first, own] = halves(random);
        const isNext = random() < 0.5;
        return example([opening, ...first, separator], [...(isNext ? own : halves(random)[1]), separator], isNext);
      });
      const blocks = byLength(examples, PATHS_PER_BLOCK).blocks.map((some) => maskBlock(some, maskToken, random));
      return (weights) => {
        // The gradient of each look-up is as large as its table, so the whole table is read only once.
        const { items: used, numberOf: local } = new Numbering(
          blocks.flatMap(({ sentences, targets }) => [...sentences.tokens, ...targets]),
        );
        const own = { ...weights, [WORD_TABLE]: rowsOf(weights[WORD_TABLE], used) };
        const losses = blocks.map((block) => {
          const sentences = { ...block.sentences, tokens: block.sentences.tokens.map(local) };
          const states = applyLayers(
            own,
            config,
            [0, config.num_hidden_layers],
            embed(own, config, sentences),
            sentences,
          );
          return pretrainingLoss(
            own,
            data,
            own[WORD_TABLE],
            { ...block, sentences, targets: block.targets.map(local) },
            states,
          );
        });
        return tf.div(tf.addN(losses), losses.length);
      };
    },
    prepareVectors: async (rows) => (weights) => rowsOf(weights[WORD_TABLE], rows),
  };
}

/** Of the chosen tokens, eight in ten are hidden, one is swapped for another, and one stays. */
function maskBlock(examples: Example[], maskToken: number, random: Random): MaskedBlock {
  const sentences = padSentences(
    examples.map((each) => each.tokens),
    examples.map((each) => each.secondStart),
  );
  const rows = examples.flatMap(({ length, secondStart }, i) => {
    const words = range(length - 1).filter((at) => at > 0 && at !== secondStart - 1);
    const chosen = words.filter(() => random() < MASKED_SHARE);
    return (chosen.length > 0 ? chosen : [anyOf(words, random)]).map((at) => i * sentences.length + at);
  });
  const targets = rows.map((row) => sentences.tokens[row]);
  for (const row of rows) {
    const draw = random();
    if (draw < 0.9) sentences.tokens[row] = draw < 0.8 ? maskToken : anyOf(targets, random);
  }
  return { sentences, rows, targets, isNext: examples.map((each) => Number(each.isNext)) };
}

function pretrainingLoss(
  weights: Tensors,
  { config }: BertAsData | BertNameData,
  table: tf.Tensor,
  { sentences, rows, targets, isNext }: MaskedBlock,
  states: tf.Tensor,
): tf.Tensor {
  const { count, length, tokens } = sentences;
  const maskedStates = normalise(
    weights,
    'words.LayerNorm',
    gelu(linear(weights, 'words.dense', rowsOf(states, rows))),
    config,
  );
  const pooled = tf.tanh(
    linear(
      weights,
      'next.dense',
      rowsOf(
        states,
        range(count).map((i) => i * length),
      ),
    ),
  );
  const nextLogits = linear(weights, 'next.verdict', pooled);
  return tf.add(
    wordLoss(maskedStates, targets, tokens, table),
    crossEntropy(nextLogits, tf.tensor2d(isNext, [count, 1]), tf.scalar(1 / count)),
  );
}
