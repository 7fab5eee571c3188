// A small training job for each architecture. test/fixtures/losses holds what PyTorch makes of them.
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { PLANNERS } from '../../src/main/engine/encode/plans/index.ts';
import { PRESETS } from '../../src/main/engine/encode/plans/presets.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { frozenVectors, initialWeights } from '../../src/main/engine/predict/network-weights.ts';
import { labelProteins } from '../../src/main/engine/predict/statistics.ts';
import { packSequences } from '../../src/main/engine/search/sequences.ts';
import { OBO, randomProtein, source, TINY_BERT } from './world.ts';

export const STEPS = 3;
const COMMON = { endStep: STEPS, schedule: { totalSteps: 10, learningRate: 0.003, weightDecay: 0.1 }, seed: 1 };
const PROTEINS = 24;

/** Each is a name, a worker's job and its input. */
export async function trainingCases() {
  const { ontology, texts } = await readOntology(source(OBO));
  return [...(await encoderCases(ontology.graph, texts)), ...annotationCases(ontology.graph)];
}

async function encoderCases(graph, texts) {
  const pairs = range(20).map((i) => ({ first: i, second: 20 - i, isRelated: i % 2 === 0 }));
  // The paper's preset, shrunk.
  const whole = { ...PRESETS.paper(12), wordWidth: 6, lstmWidth: 10, newBert: { layers: 3, heads: 3, expansion: 4 } };
  const choices = [
    ...ENCODER_NAMES.map((name) => [name, PRESETS.laptop(8), '']),
    ...['elmo', 'bert11-12'].map((name) => [name, whole, ', paper']),
  ];
  const cases = [];
  for (const [encoder, sizes, suffix] of choices) {
    const random = seededRandom(1);
    const first = await PLANNERS[encoder]({
      graph,
      texts,
      isA: graph.parents,
      parents: graph.parents,
      pairs,
      sizes,
      random,
      findBert: async () => TINY_BERT,
    });
    const wordVectors = Float32Array.from(range(first.shape[0] * first.shape[1]), random);
    for (const { data, weights } of first.next ? [first, first.next(first.weights, wordVectors)] : [first])
      cases.push([
        `${encoder}${suffix}: ${data.kind}`,
        'trainEncoder',
        { ...COMMON, data, state: { step: 0, weights } },
      ]);
  }
  return cases;
}

function annotationCases(graph) {
  const random = seededRandom(2);
  const numbers = (count) => Float32Array.from(range(count), () => random() - 0.5);
  const any = (count) => Math.floor(random() * count);
  const terms = Int32Array.from(range(17), (i) => i + 4);
  const donors = { graph, terms: toLists(range(PROTEINS).map(() => range(3).map(() => terms[any(terms.length)]))) };
  const sequences = packSequences(range(PROTEINS).map(() => randomProtein(random, 30 + any(120))));
  const hits = toLists(range(PROTEINS).map(() => range(any(4)).map(() => any(PROTEINS))));
  const context = {
    ...{ ...donors, hits, networkTerms: terms, clades: Int32Array.of(2, 7) },
    bits: Float32Array.from(hits.items, () => 50 + any(200)),
    species: {
      of: Int32Array.from(range(PROTEINS), (i) => i % 2),
      lineages: toLists([
        [1, 2],
        [1, 3, 4, 5, 7],
      ]),
    },
    forbidden: [0, 1].map((each) => graph.aspects.map((_, term) => Number(each === 1 && term > 17))),
  };
  const models = {
    deepgoseq: [{ extras: 0 }, 0],
    baseline1: [{ extras: 4 }, 4],
    baseline2: [{ extras: 4, termWidth: 0 }, 4],
    vectors: [{ extras: 4, termWidth: 6 }, 4],
    reference: [{ extras: 6, termWidth: 6, readsHomologs: true }, 0],
  };
  return Object.entries(models).map(([name, [architecture, width]]) => {
    const data = {
      ...labelProteins(
        donors,
        sequences,
        terms,
        numbers(PROTEINS).map((value) => value + 1),
      ),
      extras: numbers(PROTEINS * width),
      frozen: architecture.termWidth
        ? frozenVectors({ width: 6, values: numbers(6 * graph.aspects.length) }, terms)
        : {},
      context: architecture.readsHomologs ? context : undefined,
    };
    const state = { step: 0, weights: initialWeights(architecture, new Float32Array(terms.length).fill(0.1), random) };
    return [name, 'trainNetwork', { ...COMMON, data, state, members: Int32Array.from(range(PROTEINS)), batchSize: 8 }];
  });
}
