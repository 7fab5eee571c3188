// The lineage: how common each term is in the organism's relatives.

import { range } from '../../../base/arrays.ts';
import { experimentalTerms } from '../../evidence.ts';
import { type EvidenceSource, LOG_ODDS_SCALE } from '../../source.ts';
import {
  chooseClades,
  countBySpecies,
  findRelatives,
  type LineageModel,
  type Relatives,
  type SpeciesCounts,
} from './relatives.ts';

const FEATURES = { relatedFrequency: [], relatedExperiments: [], carriersInDomain: [], isEukaryote: [] };

interface Placed {
  organisms: Relatives[];
  organismOf: Int32Array;
}

export const lineage: EvidenceSource<LineageModel, Placed, Relatives, keyof typeof FEATURES, Record<never, never>> = {
  name: 'lineage',
  features: FEATURES,
  jobs: {},

  async train(data) {
    const { species, importance } = data;
    const clades = chooseClades(species);
    const experimental = { graph: data.graph, terms: experimentalTerms(data) };
    const modelWithout = (leftOut?: Uint8Array): LineageModel => {
      const seen = range(importance.length).filter((protein) => !leftOut?.[protein]);
      return {
        speciesOf: species.of,
        lineages: species.lineages,
        clades,
        bySpecies: countBySpecies({ graph: data.graph, terms: data.truth }, species, seen, importance),
        experiments: countBySpecies(experimental, species, seen, importance),
      };
    };
    return { model: modelWithout(), folds: data.leftOut.map(modelWithout) };
  },

  save: ({ speciesOf, lineages, clades, bySpecies, experiments }) => ({
    arrays: {
      species: speciesOf,
      lineageStarts: lineages.starts,
      lineages: lineages.items,
      clades,
      speciesTermStarts: bySpecies.terms.starts,
      speciesTerms: bySpecies.terms.items,
      speciesCounts: bySpecies.counts,
      experimentTermStarts: experiments.terms.starts,
      experimentTerms: experiments.terms.items,
      experimentCounts: experiments.counts,
    },
  }),

  async load({ arrays }) {
    const integers = arrays as Record<string, Int32Array>;
    const countsOf = (name: string): SpeciesCounts => ({
      terms: { starts: integers[`${name}TermStarts`], items: integers[`${name}Terms`] },
      counts: arrays[`${name}Counts`] as Float32Array,
    });
    return {
      speciesOf: integers.species,
      lineages: { starts: integers.lineageStarts, items: integers.lineages },
      clades: integers.clades,
      bySpecies: countsOf('species'),
      experiments: countsOf('experiment'),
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
    write(terms, out) {
      out.isEukaryote.fill(Number(relatives.isEukaryote));
      for (let i = 0; i < terms.length; i++) {
        out.relatedFrequency[i] = LOG_ODDS_SCALE * relatives.logOdds[terms[i]];
        out.relatedExperiments[i] = LOG_ODDS_SCALE * relatives.experimentLogOdds[terms[i]];
        out.carriersInDomain[i] = Math.log1p(relatives.inDomain[terms[i]]) / 4;
      }
    },
  }),
};
