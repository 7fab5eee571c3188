// Homology: the terms of the reference proteins that the search aligns.

import { pick } from '../../../base/arrays.ts';
import { type Found, findHits } from '../../../search/hits.ts';
import { givenBatch, prepareTargets, type SeededBatch, seedBatch } from '../../../search/search.ts';
import type { Sequences } from '../../../search/sequences.ts';
import { type EvidenceSource, findingOf } from '../../source.ts';
import { lineage } from '../lineage/index.ts';
import { HOMOLOGY_FEATURES, type HomologyFeature, hitDescriber } from './features.ts';

export interface HomologyModel {
  targets: Sequences;
}

export const homology: EvidenceSource<HomologyModel, SeededBatch, Found, HomologyFeature, Record<never, never>> = {
  name: 'homology',
  features: HOMOLOGY_FEATURES,
  jobs: {},

  train: async ({ sequences }, { threads }) => ({ model: { targets: await prepareTargets(sequences, threads) } }),
  save: ({ targets }) => ({ arrays: { ...targets } }),
  load: async ({ arrays }) => ({
    targets: { residues: arrays.residues as Uint8Array, starts: arrays.starts as Int32Array },
  }),

  prepare({ targets }, { sequences, chains, leftOut }, { threads, onProgress }) {
    if (chains) return givenBatch(sequences, targets, threads, chains);
    const groups = leftOut && { queries: pick(leftOut.groups, leftOut.donors, Int32Array), targets: leftOut.groups };
    return seedBatch(sequences, targets, threads, { groups, onProgress });
  },

  examine: async (_model, batch, span) => findHits({ ...batch, span }),

  describer(_model, donors) {
    const describe = hitDescriber(donors);
    return (found, protein) => describe(found, protein, findingOf(lineage, protein));
  },

  cite: ({ hits }) => ({ evidence: hits.map(({ target, ...hit }) => ({ kind: 'alignment', donor: target, ...hit })) }),
};
