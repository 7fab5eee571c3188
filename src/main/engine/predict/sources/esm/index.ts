// The optional protein language model. The network reads its embeddings, and a protein with no homolog cites its neighbours.

import { join } from 'node:path';
import { range } from '../../../base/arrays.ts';
import { type Batch, type EvidenceSource, findingOf } from '../../source.ts';
import { homology } from '../homology/index.ts';
import {
  type Embedder,
  ESM_JOBS,
  type EsmJobs,
  embedQueries,
  embedTrainingProteins,
  trainingEmbedding,
} from './embeddings.ts';
import {
  NEIGHBOUR_FEATURES,
  type Neighbour,
  type NeighbourFeature,
  neighbourDescriber,
  toDirections,
} from './neighbours.ts';

export const PROTEIN_MODEL_FILES = ['config.json', 'model.safetensors'];

export interface ProteinModel extends Embedder {
  /** Of the searched proteins' embeddings. A reference of format 1 has none. */
  directions?: Uint8Array;
  /** By aspect, from which score a row may rest on neighbours. Absent while a build measures that. */
  leastScores?: Float32Array;
}

interface Embedded {
  embedding: Float32Array;
  neighbours: Neighbour[];
}

export const esm: EvidenceSource<ProteinModel, Batch['leftOut'], Embedded, NeighbourFeature, EsmJobs> = {
  name: 'esm',
  features: NEIGHBOUR_FEATURES,
  jobs: ESM_JOBS,

  async train({ proteinModel, sequences }, tools) {
    if (!proteinModel) return undefined;
    const embedder = await embedTrainingProteins(proteinModel, sequences, tools);
    return { model: { ...embedder, directions: toDirections(embedder.embeddings, embedder.means.length) } };
  },

  save: ({ folder, means, scales, directions = new Uint8Array(), leastScores = new Float32Array() }) => ({
    arrays: { means, scales, directions, leastScores },
    files: PROTEIN_MODEL_FILES.map((name) => join(folder, name)),
  }),

  load: async ({ arrays, files }) => ({
    folder: await files(PROTEIN_MODEL_FILES),
    means: arrays.means as Float32Array,
    scales: arrays.scales as Float32Array,
    directions: arrays.directions as Uint8Array | undefined,
    leastScores: arrays.leastScores as Float32Array | undefined,
  }),

  prepare: async (_model, { leftOut }) => leftOut,

  async examine(model, leftOut, { first, end, sequences, proteins }, { device }) {
    const embeddings = leftOut
      ? Array.from(leftOut.donors.subarray(first, end), (donor) => trainingEmbedding(model, donor))
      : await embedQueries(device, model, sequences);
    const findings = embeddings.map((embedding): Embedded => ({ embedding, neighbours: [] }));
    // A tested protein whose homologs were withheld would find them again here, and flatter the neighbours.
    const orphans = range(proteins.length).filter((i) => {
      const { hits, withheld } = findingOf(homology, proteins[i]);
      return hits.length === 0 && !withheld;
    });
    if (!model.directions || orphans.length === 0) return findings;
    const queries = orphans.map((i) => ({
      embedding: embeddings[i],
      isHidden: (donor: number) => !!leftOut && leftOut.groups[donor] === leftOut.groups[leftOut.donors[first + i]],
    }));
    const found = await (await import('./nearest.ts')).findNeighbours(model.directions, queries);
    for (const [at, i] of orphans.entries()) findings[i].neighbours = found[at];
    return findings;
  },

  describer(_model, donors) {
    const describe = neighbourDescriber(donors);
    return ({ neighbours }, { forbidden }) => describe(neighbours, forbidden);
  },

  cite: ({ neighbours }, { leastScores }) => ({
    evidence: neighbours.map(({ donor }) => ({ kind: 'neighbour', donor })),
    leastScores,
  }),
};
