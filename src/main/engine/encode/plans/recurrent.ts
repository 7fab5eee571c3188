// BiLSTM and ELMo. Each first learns a vector for every word, which is then frozen under the LSTMs.
import { type Lists, Numbering, range, toLists } from '../../base/arrays.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import type { Weights } from '../../compute/training/training.ts';
import { columnsOf, type EncoderInputs, linearWeights, type PairColumns, type Plan, sentenceOf } from './plan.ts';
import { planWord2vec, type SkipGramData } from './skip-gram.ts';

export interface RecurrentData extends PairColumns {
  kind: 'bilstm' | 'elmo';
  sentences: Lists;
  /** A row for each word. */
  wordVectors: Float32Array;
}

export interface LanguageModelData {
  kind: 'language-model';
  sentences: Lists;
  /** `WORD_BYTES` for each word, padded with zeros. */
  spellings: Uint8Array;
}

export const DIRECTIONS = ['forward', 'backward'] as const;
export const WORD_BYTES = 20;
export const FILTER_WIDTHS = [2, 3, 5];
const FILTERS = 48;
const CHARACTER_SIZE = 16;
const MAX_WORDS = 48;

export async function planBiLstm(inputs: EncoderInputs): Promise<Plan<SkipGramData | RecurrentData>> {
  const { sentences, words } = splitIntoWords(inputs);
  const planLstms = (wordVectors: Float32Array): Plan<RecurrentData> => {
    const weights = lstmWeights(1, wordVectors.length / words.length, inputs);
    return planTuning({ kind: 'bilstm', sentences, wordVectors }, weights, inputs);
  };
  if (inputs.readWords) return planLstms(await inputs.readWords(words));
  return {
    ...planWord2vec(sentences, [words.length, inputs.sizes.wordWidth], inputs.random),
    next: (_, wordVectors) => planLstms(wordVectors),
  };
}

export function planElmo(inputs: EncoderInputs): Plan<LanguageModelData | RecurrentData> {
  const {
    sizes: { wordWidth, lstmWidth },
    random,
  } = inputs;
  const { sentences, words } = splitIntoWords(inputs);
  const spellings = new Uint8Array(words.length * WORD_BYTES);
  for (const [i, word] of words.entries())
    spellings.set(Buffer.from(` ${word} `).subarray(0, WORD_BYTES), i * WORD_BYTES);
  const lstms = lstmWeights(2, wordWidth, inputs);
  const filters = FILTER_WIDTHS.map((span) => linearWeights(`filters.${span}`, span * CHARACTER_SIZE, FILTERS, random));
  return {
    data: { kind: 'language-model', sentences, spellings },
    weights: Object.assign(
      { characters: randomWeights([256, CHARACTER_SIZE], 1, random), ...lstms },
      linearWeights('spelling', FILTER_WIDTHS.length * FILTERS, wordWidth, random),
      { predicted: randomWeights([words.length, lstmWidth], 0.05, random) },
      ...filters,
    ),
    schedule: { totalSteps: 160, learningRate: 0.01, weightDecay: 0.01 },
    shape: [words.length, wordWidth],
    rowsPerJob: 8192,
    next(weights, wordVectors) {
      const kept = Object.fromEntries(Object.keys(lstms).map((name) => [name, weights[name]]));
      return planTuning(
        { kind: 'elmo', sentences, wordVectors },
        { ...kept, mix: randomWeights([MAX_WORDS], 0, random) },
        inputs,
      );
    },
  };
}

function planTuning(
  data: Omit<RecurrentData, keyof PairColumns>,
  weights: Weights,
  { pairs, texts, sizes: { width, lstmWidth }, random }: EncoderInputs,
): Plan<RecurrentData> {
  return {
    data: { ...data, ...columnsOf(pairs) },
    weights: { ...weights, ...linearWeights('projection', 2 * lstmWidth, width, random) },
    schedule: { totalSteps: 160, learningRate: 0.003, weightDecay: 0.01 },
    shape: [texts.length, width],
    rowsPerJob: 1024,
  };
}

function lstmWeights(
  layers: number,
  wordWidth: number,
  { sizes: { lstmWidth: width }, random }: EncoderInputs,
): Weights {
  const cells = DIRECTIONS.flatMap((direction) => range(layers).map((layer) => `${direction}.${layer}`));
  const each = cells.map((name) => ({
    ...linearWeights(`${name}.input`, name.endsWith('.0') ? wordWidth : width, 4 * width, random),
    [`${name}.recurrent`]: randomWeights([width, 4 * width], 0.5 * width ** -0.5, random),
  }));
  return Object.assign({}, ...each);
}

/** Stop words and signs stay, since "not" and "+" carry meaning. A sentence ends in a full stop. */
function splitIntoWords({ texts }: EncoderInputs): { sentences: Lists; words: string[] } {
  const vocabulary = new Numbering<string>();
  const sentences = texts.map((text) => {
    const words =
      sentenceOf(text)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+|[+.]|-(?![\p{L}\p{N}])/gu) ?? [];
    return [...words.slice(0, MAX_WORDS - 1), '.'].map(vocabulary.numberOf);
  });
  return { sentences: toLists(sentences), words: vocabulary.items };
}
