// Homology: the terms of the reference proteins that the search aligns.

import { type Found, findHits } from '../../../search/hits.ts';
import { givenBatch, prepareTargets, type SeededBatch, seedBatch } from '../../../search/search.ts';
import type { Targets } from '../../../search/sequences.ts';
import type { EvidenceSource } from '../../source.ts';
import { HIT_FEATURES, type HitFeature, hitWriter } from './hit-features.ts';
import { hitMeasurer } from './hit-summary.ts';
import { RECORD_FEATURES, type RecordFeature, recordWriter } from './record-features.ts';
import { findTrainingHits, hidingFor, type TrainingHits } from './training-hits.ts';
import { countTransfers, type TransferCounts } from './transfer-rates.ts';

export interface HomologyModel {
  targets: Targets;
  transfers: TransferCounts;
  /** Only while a reference is built. */
  trainingHits?: TrainingHits;
}

export const homology: EvidenceSource<HomologyModel, SeededBatch, Found, HomologyFeature, Record<never, never>> = {
  name: 'homology',
  features: { ...HIT_FEATURES, ...RECORD_FEATURES },
  jobs: {},

  async train(data, tools) {
    const targets = await prepareTargets(data.sequences, tools.threads, data.experimental);
    const trainingHits = await findTrainingHits(data, targets, tools);
    return {
      model: { targets, trainingHits, transfers: countTransfers(data, trainingHits) },
      folds: data.leftOut.map((leftOut) => ({ targets, transfers: countTransfers(data, trainingHits, leftOut) })),
    };
  },

  save: ({ targets: { residues, starts, preferred }, transfers }) => ({
    arrays: { residues, starts, experimentalDonors: Int32Array.of(preferred), ...transfers },
  }),

  load: async ({ arrays }) => ({
    targets: {
      residues: arrays.residues as Uint8Array,
      starts: arrays.starts as Int32Array,
      preferred: arrays.experimentalDonors[0],
    },
    transfers: { offered: arrays.offered as Float32Array, confirmed: arrays.confirmed as Float32Array },
  }),

  prepare({ targets }, { sequences, chains, leftOut }, { threads, onProgress }) {
    if (chains) return givenBatch(sequences, targets, threads, chains);
    return seedBatch(sequences, targets, threads, {
      hiding: leftOut && hidingFor(leftOut.donors, leftOut.groups),
      onProgress,
    });
  },

  examine: async (_model, batch, span) => findHits({ ...batch, span }),

  describer({ transfers }, donors, uses) {
    const measure = hitMeasurer(donors);
    const writeHits = hitWriter(donors);
    const writeRecords =
      Object.keys(RECORD_FEATURES).some((name) => uses(name as HomologyFeature)) && recordWriter(donors, transfers);
    return (found, protein) => {
      const hits = measure(found.hits, protein);
      return {
        candidates: hits.flatMap(({ direct }) => direct),
        write(terms, columns) {
          writeHits(hits, found.weakHits, protein, terms, columns);
          if (writeRecords) writeRecords(hits, protein, terms, columns);
        },
      };
    };
  },

  cite: ({ hits }) => ({ evidence: hits.map(({ target, ...hit }) => ({ kind: 'alignment', donor: target, ...hit })) }),
};

type HomologyFeature = HitFeature | RecordFeature;
