// A training job for each architecture, at any size. The tests use small ones, and the benchmark real ones.

import type { EncoderName } from '../../src/main/contract/encoders.ts';
import { SUPPORT } from '../../src/main/contract/evidence.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { type Random, seededRandom } from '../../src/main/engine/base/random.ts';
import type { TrainingState } from '../../src/main/engine/compute/training/training.ts';
import { type EncoderData, PLANNERS } from '../../src/main/engine/encode/plans/index.ts';
import type { EncoderInputs } from '../../src/main/engine/encode/plans/plan.ts';
import type { Graph } from '../../src/main/engine/ontology/graph.ts';
import type { TrainingSet } from '../../src/main/engine/predict/sources/network/jobs.ts';
import { labelProteins } from '../../src/main/engine/predict/sources/network/labels.ts';
import {
  type Architecture,
  frozenVectors,
  initialWeights,
} from '../../src/main/engine/predict/sources/network/weights.ts';
import { packSequences } from '../../src/main/engine/search/sequences.ts';

export type TrainingCase =
  | [name: string, job: 'trainEncoder', input: { data: EncoderData; state: TrainingState }]
  | [
      name: string,
      job: 'trainNetwork',
      input: { data: TrainingSet; state: TrainingState; members: Int32Array; batchSize: number },
    ];

/** One for each stage of the encoder's training. */
export async function encoderCases(
  encoder: EncoderName,
  inputs: Omit<EncoderInputs, 'random'>,
  suffix = '',
): Promise<TrainingCase[]> {
  const random = seededRandom(1);
  const first = await PLANNERS[encoder]({ ...inputs, random });
  const wordVectors = new Float32Array(first.shape[0] * first.shape[1]).map(random);
  return (first.next ? [first, first.next(first.weights, wordVectors)] : [first]).map(({ data, weights }) => [
    `${encoder}${suffix}: ${data.kind}`,
    'trainEncoder',
    { data, state: { step: 0, weights } },
  ]);
}

export interface AnnotationSizes {
  proteins: number;
  batchSize: number;
  terms: Int32Array;
  /** Of a protein's vector in the interaction network, and of a term's. */
  widths: [number, number];
  makeProtein(random: Random): string;
}

/** The proteins, labels and vectors are random, which does not change the work of a step. */
export function annotationCases(graph: Graph, sizes: AnnotationSizes): TrainingCase[] {
  const {
    proteins,
    batchSize,
    terms,
    widths: [extras, termWidth],
  } = sizes;
  const random = seededRandom(2);
  const numbers = (count: number): Float32Array => new Float32Array(count).map(() => random() - 0.5);
  const any = (count: number): number => Math.floor(random() * count);
  const donors = { graph, terms: toLists(range(proteins).map(() => range(3).map(() => terms[any(terms.length)]))) };
  const sequences = packSequences(range(proteins).map(() => sizes.makeProtein(random)));
  const hits = toLists(range(proteins).map(() => range(any(4)).map(() => any(proteins))));
  const relatives = {
    supports: new Uint8Array(donors.terms.items.length).fill(SUPPORT.experiment),
    ...donors,
    hits,
    commonTerms: terms,
    clades: Int32Array.of(2, 7),
    bits: Float32Array.from(hits.items, () => 50 + any(200)),
    species: {
      of: Int32Array.from(range(proteins), (i) => i % 2),
      lineages: toLists([
        [1, 2],
        [1, 3, 4, 5, 7],
      ]),
    },
    forbidden: [0, 1].map((each) =>
      graph.aspects.map((_, term) => Number(each === 1 && term > terms[terms.length - 4])),
    ),
  };
  const models: Record<string, Architecture> = {
    deepgoseq: { extras: 0 },
    baseline1: { extras },
    baseline2: { extras, termWidth: 0 },
    vectors: { extras, termWidth },
    reference: { extras: 6, termWidth, readsHomologs: true },
  };
  return Object.entries(models).map(([name, architecture]) => {
    const data = {
      ...labelProteins(
        donors,
        sequences,
        terms,
        numbers(proteins).map((value) => value + 1),
      ),
      extras: numbers(architecture.readsHomologs ? 0 : proteins * architecture.extras),
      frozen: architecture.termWidth
        ? frozenVectors({ width: termWidth, values: numbers(termWidth * graph.aspects.length) }, terms)
        : {},
      relatives: architecture.readsHomologs ? relatives : undefined,
    };
    const state = { step: 0, weights: initialWeights(architecture, new Float32Array(terms.length).fill(0.1), random) };
    return [name, 'trainNetwork', { data, state, members: Int32Array.from(range(proteins)), batchSize }];
  });
}
