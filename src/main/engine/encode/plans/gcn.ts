import { toLists } from '../../base/arrays.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import { neighbourhoods } from '../../ontology/graph.ts';
import { columnsOf, type EncoderInputs, type PairColumns, type Plan } from './plan.ts';

export interface GcnData extends PairColumns {
  kind: 'gcn';
  /** Every link in both directions, and each term to itself. */
  from: Int32Array;
  to: Int32Array;
  /** For each term, one over the root of its number of links. */
  scale: Float32Array;
}

export function planGcn({ parents, pairs, sizes: { width }, random }: EncoderInputs): Plan<GcnData> {
  const neighbours = neighbourhoods(parents);
  return {
    data: {
      kind: 'gcn',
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
    shape: [neighbours.length, width],
    rowsPerJob: neighbours.length,
  };
}
