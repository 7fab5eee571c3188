import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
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
    makeProtein: (own) =>
      range(30 + Math.floor(own() * MAX_RESIDUES))
        .map(() => AMINO_ACIDS[Math.floor(own() * 20)])
        .join(''),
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
