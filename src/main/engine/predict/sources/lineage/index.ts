// The lineage: how common each term is in the organism's relatives.

import { range } from '../../../base/arrays.ts';
import { type EvidenceSource, LOG_ODDS_SCALE } from '../../source.ts';
import { chooseClades, countBySpecies, findRelatives, type LineageModel, type Relatives } from './relatives.ts';

interface Placed {
  organisms: Relatives[];
  organismOf: Int32Array;
}

export const lineage: EvidenceSource<LineageModel, Placed, Relatives, 'relatedFrequency', Record<never, never>> = {
  name: 'lineage',
  features: { relatedFrequency: [] },
  jobs: {},

  async train(data) {
    const { species, importance } = data;
    const clades = chooseClades(species);
    const modelWithout = (leftOut?: Uint8Array): LineageModel => {
      const seen = range(importance.length).filter((protein) => !leftOut?.[protein]);
      return {
        speciesOf: species.of,
        lineages: species.lineages,
        clades,
        bySpecies: countBySpecies(data, species, seen, importance),
      };
    };
    return { model: modelWithout(), folds: data.leftOut.map(modelWithout) };
  },

  save: ({ speciesOf, lineages, clades, bySpecies }) => ({
    arrays: {
      species: speciesOf,
      lineageStarts: lineages.starts,
      lineages: lineages.items,
      clades,
      speciesTermStarts: bySpecies.terms.starts,
      speciesTerms: bySpecies.terms.items,
      speciesCounts: bySpecies.counts,
    },
  }),

  async load({ arrays }) {
    const { species, lineageStarts, lineages, clades, speciesTermStarts, speciesTerms } = arrays as Record<
      string,
      Int32Array
    >;
    return {
      speciesOf: species,
      lineages: { starts: lineageStarts, items: lineages },
      clades,
      bySpecies: {
        terms: { starts: speciesTermStarts, items: speciesTerms },
        counts: arrays.speciesCounts as Float32Array,
      },
    };
  },

  prepare: async (model, { organisms, organismOf }, { donors }) => ({
    organisms: organisms.map((organism) => findRelatives(model, donors, organism.lineage)),
    organismOf,
  }),

  examine: async (_model, { organisms, organismOf }, { first, end }) =>
    Array.from(organismOf.subarray(first, end), (organism) => organisms[organism]),

  describer: () => (relatives) => ({
    candidates: relatives.frequentTerms,
    write(terms, { relatedFrequency }) {
      for (let i = 0; i < terms.length; i++) relatedFrequency[i] = LOG_ODDS_SCALE * relatives.logOdds[terms[i]];
    },
  }),
};
