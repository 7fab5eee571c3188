import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { type Random, seededRandom } from '../../src/main/engine/base/random.ts';
import { randomWeights } from '../../src/main/engine/compute/layers/initial-weights.ts';
import { layerName, WORD_TABLE } from '../../src/main/engine/compute/layers/pretrained.ts';
import type { Weights } from '../../src/main/engine/compute/weights.ts';
import { planBertName } from '../../src/main/engine/encode/plans/bert.ts';
import { type EncoderInputs, linearWeights } from '../../src/main/engine/encode/plans/plan.ts';
import { PRESETS } from '../../src/main/engine/encode/plans/presets.ts';
import { preparePairs } from '../../src/main/engine/encode/term-pairs.ts';
import { writeSafetensors } from '../../src/main/engine/formats/tensors/safetensors.ts';
import { AMINO_ACIDS } from '../../src/main/engine/search/scoring.ts';
import { loadOntologyFile } from '../../src/main/engine/service/tools/score-table.ts';
import { QUIET } from '../measure.ts';
import { annotationCases, encoderCases, type TrainingCase } from './jobs.ts';

/** As in the default experiment. */
const LABELS = 1600;
const MAX_RESIDUES = 1100;

/** The smallest and the largest ESM-2 that is usual, with how many proteins each is timed and checked on. */
const PROTEIN_MODELS = [
  { name: 'esm-8M', width: 320, layers: 6, timed: 1000, checked: [40, 300, 310, 700] },
  { name: 'esm-650M', width: 1280, layers: 33, timed: 100, checked: [100, 110] },
];

export interface EmbeddingCase {
  name: string;
  folder: string;
  sequences: string[];
  checked: string[];
}

function randomProtein(random: Random, length = 30 + Math.floor(random() * MAX_RESIDUES)): string {
  return range(length)
    .map(() => AMINO_ACIDS[Math.floor(random() * 20)])
    .join('');
}

/** The default preset's jobs on all of GO, made one at a time. `folder` holds `go.obo.gz` and MiniLM's tokenizer. */
export async function* realCases(folder: string, wanted: RegExp): AsyncGenerator<TrainingCase> {
  const read = await loadOntologyFile(join(folder, 'go.obo.gz'), QUIET);
  const { graph } = read.ontology;
  const random = seededRandom(1);
  const inputs: EncoderInputs = {
    ...preparePairs(read, undefined, random),
    graph,
    texts: read.texts,
    random,
    sizes: PRESETS.laptop(),
    isA: toLists(read.ontology.terms.map((term) => term.isA)),
    findBert: async () => folder,
  };
  await writeRandomBert(folder, inputs);
  for (const name of ENCODER_NAMES) if (wanted.test(name)) yield* await encoderCases(name, inputs);
  yield* annotationCases(graph, {
    proteins: 4096,
    batchSize: 128,
    terms: Int32Array.from(range(Math.min(LABELS, graph.aspects.length - 3)), (i) => i + 3),
    widths: [128, 128],
    makeProtein: randomProtein,
  }).filter(([name]) => wanted.test(name));
}

/** MiniLM's weights are too large to carry to another computer, and random ones of its shape take the same work. */
async function writeRandomBert(folder: string, inputs: EncoderInputs): Promise<void> {
  const [width, vocabulary] = [384, 30_522];
  const sizes = { ...inputs.sizes, width, maxTokens: 512, newBert: { layers: 6, heads: 12, expansion: 4 } };
  const { data, weights } = planBertName({ ...inputs, sizes, texts: new Array(vocabulary - 3) });
  const config = { model_type: 'bert', hidden_act: 'gelu', intermediate_size: 4 * width, vocab_size: vocabulary };
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ ...data.config, ...config }));
  await writeSafetensors(join(folder, 'model.safetensors'), {
    ...weights,
    ...linearWeights('pooler.dense', width, width, inputs.random),
  });
}

export async function embeddingCases(parent: string, wanted: RegExp): Promise<EmbeddingCase[]> {
  const cases: EmbeddingCase[] = [];
  for (const { name, width, layers, timed, checked } of PROTEIN_MODELS.filter(({ name }) => wanted.test(name))) {
    const [folder, random] = [join(parent, name), seededRandom(3)];
    await writeRandomEsm(folder, width, layers, random);
    const sequences = range(timed).map(() => randomProtein(random));
    cases.push({ name, folder, sequences, checked: checked.map((length) => randomProtein(random, length)) });
  }
  return cases;
}

async function writeRandomEsm(folder: string, width: number, layers: number, random: Random): Promise<void> {
  const config = {
    model_type: 'esm',
    hidden_size: width,
    intermediate_size: 4 * width,
    num_hidden_layers: layers,
    num_attention_heads: 20,
    max_position_embeddings: 1026,
    layer_norm_eps: 1e-5,
    position_embedding_type: 'rotary',
    token_dropout: true,
    vocab_size: 33,
    pad_token_id: 1,
    mask_token_id: 32,
  };
  const norm = (name: string): Weights => ({
    [`${name}.weight`]: randomWeights([width], 1, random),
    [`${name}.bias`]: randomWeights([width], 0.1, random),
  });
  const parts = range(layers)
    .map(layerName)
    .flatMap((name) => [
      ...['self.query', 'self.key', 'self.value', 'output.dense'].map((part) =>
        linearWeights(`${name}.attention.${part}`, width, width, random),
      ),
      linearWeights(`${name}.intermediate.dense`, width, 4 * width, random),
      linearWeights(`${name}.output.dense`, 4 * width, width, random),
      norm(`${name}.attention.LayerNorm`),
      norm(`${name}.LayerNorm`),
    ]);
  const table = { [WORD_TABLE]: randomWeights([config.vocab_size, width], 1, random) };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  await writeSafetensors(
    join(folder, 'model.safetensors'),
    Object.assign(table, ...parts, norm('encoder.emb_layer_norm_after')),
  );
}
