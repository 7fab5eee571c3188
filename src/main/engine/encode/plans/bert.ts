import { type Lists, range, toLists } from '../../base/arrays.ts';
import { inputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import { randomWeights } from '../../compute/initial-weights.ts';
import type { Weights } from '../../compute/training.ts';
import { type BertConfig, layerName, readBertConfig, readBertWeights, readMaskToken, tokenise } from '../bert-files.ts';
import { columnsOf, linearWeights, type Material, type PairColumns, type Plan, sentenceOf } from './plan.ts';

export interface Pretrained {
  folder: string;
  config: BertConfig;
  /** Each term's name and definition, between `[CLS]` and `[SEP]`. */
  tokens: Lists;
}

export interface BertPoolingData extends Pretrained, PairColumns {
  kind: 'bert12' | 'bert11-12' | 'bert-cls';
}

export interface BertAsData extends Pretrained {
  kind: 'bert-as';
  isA: Lists;
  maskToken: number;
}

/** The tokens are the terms, followed by `[CLS]`, `[SEP]` and `[MASK]`. */
export interface BertNameData {
  kind: 'bert-name';
  config: BertConfig;
  isA: Lists;
}

const MAX_TOKENS = 64;
const TERMS_PER_JOB = 1024;
const TUNING = { learningRate: 5e-4, weightDecay: 0.01 };

export async function planBertPooling(
  kind: BertPoolingData['kind'],
  material: Material,
): Promise<Plan<BertPoolingData>> {
  const { texts, pairs, width, random } = material;
  const { model, weights } = await openPretrained(material, 1, kind === 'bert-cls' ? ['pooler'] : []);
  return {
    data: { kind, ...model, ...columnsOf(pairs) },
    weights: {
      ...weights,
      ...linearWeights('projection', model.config.hidden_size, width, random),
      ...(kind === 'bert11-12' && { mix: randomWeights([MAX_TOKENS], 0, random) }),
    },
    schedule: { ...TUNING, totalSteps: 160 },
    shape: [texts.length, width],
    rowsPerJob: TERMS_PER_JOB,
  };
}

export async function planBertAs(material: Material): Promise<Plan<BertAsData>> {
  const { model, weights } = await openPretrained(material, 2, []);
  const width = model.config.hidden_size;
  return {
    data: { kind: 'bert-as', ...model, isA: material.isA, maskToken: await readMaskToken(model.folder) },
    weights: { ...weights, ...pretrainingHeads(width, material.random) },
    schedule: { ...TUNING, totalSteps: 100 },
    shape: [material.texts.length, width],
    rowsPerJob: TERMS_PER_JOB,
  };
}

/** The weights are those to be trained: the top `layers`, and the other `parts`. */
async function openPretrained(
  { texts, findBert }: Material,
  layers: number,
  parts: string[],
): Promise<{ model: Pretrained; weights: Weights }> {
  const folder = await findBert();
  const config = await readBertConfig(folder);
  const pretrained = Object.entries(await readBertWeights(folder));
  const weights: Weights = {};
  for (const part of [...range(layers).map((i) => layerName(config.num_hidden_layers - 1 - i)), ...parts]) {
    const own = pretrained.filter(([key]) => key.startsWith(`${part}.`));
    if (own.length === 0) throw inputError(folder, undefined, `has no ${part} weights, which this encoder needs`);
    // A copy, or each job would carry the whole file.
    for (const [key, { shape, data }] of own) weights[key] = { shape, data: data.slice() };
  }
  // Pretraining reads two definitions at a time.
  const limit = Math.min(MAX_TOKENS, config.max_position_embeddings >> 1);
  return { model: { folder, config, tokens: toLists(await tokenise(folder, texts.map(sentenceOf), limit)) }, weights };
}

export function planBertName({ isA, texts, width, random }: Material): Plan<BertNameData> {
  const config = {
    hidden_size: width,
    num_hidden_layers: 2,
    num_attention_heads: width % 4 === 0 ? 4 : 1,
    max_position_embeddings: MAX_TOKENS,
    layer_norm_eps: 1e-12,
  };
  const table = (name: string, rows: number): Weights => ({
    [`embeddings.${name}_embeddings.weight`]: randomWeights([rows, width], 0.02, random),
  });
  const layers = range(config.num_hidden_layers)
    .map(layerName)
    .flatMap((name) => [
      ...['self.query', 'self.key', 'self.value', 'output.dense'].map((part) =>
        linearWeights(`${name}.attention.${part}`, width, width, random),
      ),
      linearWeights(`${name}.intermediate.dense`, width, 2 * width, random),
      linearWeights(`${name}.output.dense`, 2 * width, width, random),
      normWeights(`${name}.attention.output`, width),
      normWeights(`${name}.output`, width),
    ]);
  const embeddings = [
    table('word', texts.length + 3),
    table('position', MAX_TOKENS),
    table('token_type', 2),
    normWeights('embeddings', width),
  ];
  return {
    data: { kind: 'bert-name', config, isA },
    weights: Object.assign({}, ...embeddings, ...layers, pretrainingHeads(width, random)),
    schedule: { totalSteps: 300, learningRate: 0.005, weightDecay: 0.1 },
    shape: [texts.length, width],
    rowsPerJob: texts.length,
  };
}

function normWeights(name: string, width: number): Weights {
  return {
    [`${name}.LayerNorm.weight`]: { shape: [width], data: new Float32Array(width).fill(1) },
    [`${name}.LayerNorm.bias`]: { shape: [width], data: new Float32Array(width) },
  };
}

function pretrainingHeads(width: number, random: Random): Weights {
  return {
    ...linearWeights('words.dense', width, width, random),
    ...normWeights('words', width),
    ...linearWeights('next.dense', width, width, random),
    ...linearWeights('next.verdict', width, 1, random),
  };
}
