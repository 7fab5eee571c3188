import { type Lists, range, toLists } from '../../base/arrays.ts';
import { inputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import { layerName, readConfig, readWeights } from '../../compute/layers/pretrained.ts';
import type { TransformerConfig } from '../../compute/layers/transformer.ts';
import type { Weights } from '../../compute/training/training.ts';
import { readMaskToken, tokenise } from '../bert-tokens.ts';
import { columnsOf, type EncoderInputs, linearWeights, type PairColumns, type Plan, sentenceOf } from './plan.ts';

export interface Pretrained {
  folder: string;
  config: TransformerConfig;
  frozenLayers: number;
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
  config: TransformerConfig;
  isA: Lists;
}

const TERMS_PER_JOB = 1024;
const TUNING = { learningRate: 5e-4, weightDecay: 0.01 };

export async function planBertPooling(
  kind: BertPoolingData['kind'],
  inputs: EncoderInputs,
): Promise<Plan<BertPoolingData | BertAsData>> {
  const {
    texts,
    pairs,
    sizes: { width, maxTokens, tunesWholeBert },
    random,
  } = inputs;
  const { model, weights } = await openPretrained(inputs, 1, kind === 'bert-cls' ? ['pooler'] : []);
  const plan: Plan<BertPoolingData> = {
    data: { kind, ...model, ...columnsOf(pairs) },
    weights: {
      ...weights,
      ...linearWeights('projection', model.config.hidden_size, width, random),
      ...(kind === 'bert11-12' && { mix: randomWeights([maxTokens], 0, random) }),
    },
    schedule: { ...TUNING, totalSteps: 160 },
    shape: [texts.length, width],
    rowsPerJob: TERMS_PER_JOB,
  };
  if (!tunesWholeBert) return plan;
  const continued = (tuned: Weights): Weights =>
    Object.fromEntries(Object.entries(plan.weights).map(([name, start]) => [name, tuned[name] ?? start]));
  return {
    ...(await planBertAs(inputs)),
    shape: [0, width],
    next: (tuned) => ({ ...plan, weights: continued(tuned) }),
  };
}

export async function planBertAs(inputs: EncoderInputs): Promise<Plan<BertAsData>> {
  const { model, weights } = await openPretrained(inputs, 2, []);
  const width = model.config.hidden_size;
  return {
    data: { kind: 'bert-as', ...model, isA: inputs.isA, maskToken: await readMaskToken(model.folder) },
    weights: { ...weights, ...pretrainingHeads(width, inputs.random) },
    schedule: { ...TUNING, totalSteps: 100 },
    shape: [inputs.texts.length, width],
    rowsPerJob: TERMS_PER_JOB,
  };
}

/** Returns only the weights to be trained: the top `layers` (or all, in the paper's preset) and the named `parts`. */
async function openPretrained(
  { texts, sizes, findBert }: EncoderInputs,
  layers: number,
  parts: string[],
): Promise<{ model: Pretrained; weights: Weights }> {
  const folder = await findBert();
  const config = await readConfig(folder, 'BERT');
  const frozenLayers = sizes.tunesWholeBert ? 0 : config.num_hidden_layers - layers;
  const pretrained = Object.entries(await readWeights(folder));
  const weights: Weights = {};
  for (const part of [
    ...range(config.num_hidden_layers - frozenLayers).map((i) => layerName(frozenLayers + i)),
    ...parts,
  ]) {
    const own = pretrained.filter(([key]) => key.startsWith(`${part}.`));
    if (own.length === 0) throw inputError(folder, undefined, `has no ${part} weights, which this encoder needs`);
    // A copy, or each job would carry the whole file.
    for (const [key, { shape, data }] of own) weights[key] = { shape, data: data.slice() };
  }
  // Pretraining reads two definitions at a time.
  const limit = Math.min(sizes.maxTokens, config.max_position_embeddings >> 1);
  return {
    model: { folder, config, frozenLayers, tokens: toLists(await tokenise(folder, texts.map(sentenceOf), limit)) },
    weights,
  };
}

export function planBertName({ isA, texts, sizes, random }: EncoderInputs): Plan<BertNameData> {
  const { width, maxTokens, newBert } = sizes;
  const config = {
    hidden_size: width,
    num_hidden_layers: newBert.layers,
    num_attention_heads: width % newBert.heads === 0 ? newBert.heads : 1,
    max_position_embeddings: maxTokens,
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
      linearWeights(`${name}.intermediate.dense`, width, newBert.expansion * width, random),
      linearWeights(`${name}.output.dense`, newBert.expansion * width, width, random),
      normWeights(`${name}.attention.output`, width),
      normWeights(`${name}.output`, width),
    ]);
  const embeddings = [
    table('word', texts.length + 3),
    table('position', maxTokens),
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
