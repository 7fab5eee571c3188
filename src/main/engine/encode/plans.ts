// What each encoder starts from and learns on. This is plain data, so that planning needs no TensorFlow.
import type { EncoderName } from '../../contract/encoders.ts';
import { type Lists, listAt, range, toLists } from '../base/arrays.ts';
import { inputError } from '../base/errors.ts';
import type { Random } from '../base/random.ts';
import { randomWeights } from '../compute/initial-weights.ts';
import type { Schedule, Weights } from '../compute/training.ts';
import { AncestorWalker, type Graph } from '../ontology/graph.ts';
import type { TermText } from '../ontology/ontology.ts';
import { type BertConfig, readBertConfig, readBertWeights, tokenise } from './bert-files.ts';
import type { TermPair } from './term-pairs.ts';

/** Labelled pairs of terms, as three columns. */
interface PairColumns {
  first: Int32Array;
  second: Int32Array;
  isRelated: Float32Array;
}

export interface BertData extends PairColumns {
  name: Exclude<EncoderName, 'gcn' | 'onto2vec'>;
  folder: string;
  config: BertConfig;
  /** Each term's name and definition. */
  tokens: Lists;
}

export interface GcnData extends PairColumns {
  name: 'gcn';
  /** Every link in both directions, and each term to itself. */
  from: Int32Array;
  to: Int32Array;
  /** For each term, one over the root of its number of links. */
  scale: Float32Array;
}

export interface Word2vecData {
  name: 'onto2vec';
  /** Words that share a sentence, as two columns. */
  first: Int32Array;
  second: Int32Array;
  /** The chance of each row being drawn, summed down the rows. */
  cumulative: Float64Array;
}

export type EncoderData = BertData | GcnData | Word2vecData;

export interface EncoderPlan {
  data: EncoderData;
  weights: Weights;
  schedule: Schedule;
  /** How many terms one worker encodes at a time. */
  termsPerJob: number;
}

interface Material {
  graph: Graph;
  texts: TermText[];
  /** Also over the regulation relations, which may join the aspects. */
  parents: Lists;
  pairs: TermPair[];
  width: number;
  random: Random;
  /** Finds the folder of the pretrained BERT. */
  findBert(): Promise<string>;
}

export async function planEncoder(name: EncoderName, material: Material): Promise<EncoderPlan> {
  if (name === 'gcn') return planGcn(material);
  return name === 'onto2vec' ? planOnto2vec(material) : planBert(name, material);
}

function columnsOf(pairs: TermPair[]): PairColumns {
  return {
    first: new Int32Array(pairs.map((pair) => pair.first)),
    second: new Int32Array(pairs.map((pair) => pair.second)),
    isRelated: new Float32Array(pairs.map((pair) => Number(pair.isRelated))),
  };
}

const MAX_TOKENS = 64;

async function planBert(
  name: BertData['name'],
  { texts, pairs, width, random, findBert }: Material,
): Promise<EncoderPlan> {
  const folder = await findBert();
  const config = await readBertConfig(folder);
  const tuned = [`encoder.layer.${config.num_hidden_layers - 1}.`, ...(name === 'bert-cls' ? ['pooler.'] : [])];
  const pretrained = Object.entries(await readBertWeights(folder));
  const weights: Weights = {
    'projection.weight': randomWeights([width, config.hidden_size], config.hidden_size ** -0.5, random),
    'projection.bias': randomWeights([width], 0, random),
    ...(name === 'bert11-12' && { mix: randomWeights([MAX_TOKENS], 0, random) }),
  };
  for (const prefix of tuned) {
    const own = pretrained.filter(([key]) => key.startsWith(prefix));
    if (own.length === 0) throw inputError(folder, undefined, `has no ${prefix}* weights, which ${name} needs`);
    // A copy, or each job would carry the whole file.
    for (const [key, { shape, data }] of own) weights[key] = { shape, data: data.slice() };
  }
  const sentences = texts.map((text) => `${text.name}. ${text.definition}`);
  const tokens = toLists(await tokenise(folder, sentences, Math.min(MAX_TOKENS, config.max_position_embeddings)));
  return {
    data: { name, folder, config, tokens, ...columnsOf(pairs) },
    weights,
    schedule: { totalSteps: 160, learningRate: 5e-4, weightDecay: 0.01 },
    termsPerJob: 1024,
  };
}

function planGcn({ parents, pairs, width, random }: Material): EncoderPlan {
  const neighbours = range(parents.starts.length - 1).map((term) => [term, ...listAt(parents, term)]);
  for (const term of neighbours.keys()) for (const parent of listAt(parents, term)) neighbours[parent].push(term);
  return {
    data: {
      name: 'gcn',
      from: toLists(neighbours).items,
      to: new Int32Array(neighbours.flatMap((own, term) => own.map(() => term))),
      scale: new Float32Array(neighbours.map((own) => own.length ** -0.5)),
      ...columnsOf(pairs),
    },
    weights: {
      terms: randomWeights([neighbours.length, width], 0.1, random),
      inner: randomWeights([width, width], width ** -0.5, random),
      outer: randomWeights([width, width], width ** -0.5, random),
    },
    schedule: { totalSteps: 60, learningRate: 0.02, weightDecay: 0.1 },
    termsPerJob: neighbours.length,
  };
}

/** word2vec's threshold: words with a larger share of the text are thinned out. */
const FREQUENT_SHARE = 1e-4;

/**
 * Each stated or inferred axiom is a sentence of child, relation and parent. The few relation words are so
 * frequent that word2vec would drop nearly all of them, so only the two terms are kept.
 */
function planOnto2vec({ graph, parents, width, random }: Material): EncoderPlan {
  const size = graph.aspects.length;
  const walker = new AncestorWalker(graph);
  const above = range(size).map((term) =>
    [...new Set([...walker.visit([term]), ...listAt(parents, term)])].filter((other) => other !== term),
  );
  const first = new Int32Array(above.flatMap((own, term) => own.map(() => term)));
  const second = toLists(above).items;
  const uses = new Float64Array(size);
  for (const column of [first, second]) for (const term of column) uses[term]++;
  const kept = uses.map((count) => Math.min(1, Math.sqrt((FREQUENT_SHARE * 2 * first.length) / count)));
  const cumulative = new Float64Array(first.length);
  for (let row = 0, total = 0; row < first.length; row++) {
    total += kept[first[row]] * kept[second[row]];
    cumulative[row] = total;
  }
  return {
    data: { name: 'onto2vec', first, second, cumulative },
    weights: {
      words: randomWeights([size, width], 0.01, random),
      contexts: randomWeights([size, width], 0.01, random),
    },
    schedule: { totalSteps: 160, learningRate: 0.05, weightDecay: 0.1 },
    termsPerJob: size,
  };
}
