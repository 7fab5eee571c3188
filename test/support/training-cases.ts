// A small training job for each architecture. test/fixtures/losses holds what PyTorch makes of them.
import { annotationCases, encoderCases } from '../../bench/training/jobs.ts';
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { PRESETS } from '../../src/main/engine/encode/plans/presets.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { OBO, randomProtein, source, TINY_BERT } from './world.ts';

export const STEPS = 3;
const COMMON = { endStep: STEPS, schedule: { totalSteps: 10, learningRate: 0.003, weightDecay: 0.1 }, seed: 1 };

async function smallInputs() {
  const {
    ontology: { graph },
    texts,
  } = await readOntology(source(OBO));
  const pairs = range(20).map((i) => ({ first: i, second: 20 - i, isRelated: i % 2 === 0 }));
  return { graph, texts, isA: graph.parents, parents: graph.parents, pairs, findBert: async () => TINY_BERT };
}

/** Each is a name, a worker's job and its input. */
export async function trainingCases() {
  const inputs = await smallInputs();
  // The paper's preset, shrunk.
  const whole = { ...PRESETS.paper(12), wordWidth: 6, lstmWidth: 10, newBert: { layers: 3, heads: 3, expansion: 4 } };
  const encoders = await Promise.all([
    ...ENCODER_NAMES.map((name) => encoderCases(name, { ...inputs, sizes: PRESETS.laptop(8) })),
    ...['elmo', 'bert11-12'].map((name) => encoderCases(name, { ...inputs, sizes: whole }, ', paper')),
  ]);
  const annotation = annotationCases(inputs.graph, {
    proteins: 24,
    batchSize: 8,
    terms: Int32Array.from(range(17), (i) => i + 4),
    widths: [4, 6],
    makeProtein: (random) => randomProtein(random, 30 + Math.floor(random() * 120)),
  });
  return [...encoders.flat(), ...annotation].map(([name, job, input]) => [name, job, { ...COMMON, ...input }]);
}

/** A graph convolution whose products fill no whole number of a GPU's tiles, and an LSTM too wide for a workgroup. */
export async function wideCases() {
  const [terms, width] = [650, 644];
  const parents = toLists(range(terms).map((term) => (term > 0 ? [term - 1] : [])));
  const pairs = range(terms).map((i) => ({ first: i, second: (7 * i + 1) % terms, isRelated: i % 2 === 0 }));
  const [gcn] = await encoderCases('gcn', { parents, pairs, sizes: PRESETS.laptop(width) });
  const inputs = await smallInputs();
  const sizes = { ...PRESETS.laptop(8), lstmWidth: 260 };
  const [, bilstm] = await encoderCases('bilstm', { ...inputs, pairs: inputs.pairs.slice(0, 2), sizes });
  return [gcn, bilstm].map(([name, job, input]) => [name, job, { ...COMMON, ...input }]);
}
