// The arrays of a reference that belong to no single source, and their names in its index file.

import type { Graph } from '../../ontology/graph.ts';
import type { TermCounts } from '../../ontology/term-counts.ts';
import type { TermModels } from '../../predict/calibration/term-models.ts';
import type { Arrays, Donors } from '../../predict/source.ts';

/** What a reference has learned besides its sources and its fusion. */
export interface SharedModel {
  donors: Donors;
  counts: TermCounts;
  /** By term, the bits that it holds with its ancestors. */
  information: Float32Array;
  termModels: TermModels;
  /** For each redundant protein, the searched one that stands for it. */
  representatives: Int32Array;
}

export function sharedArrays({ donors, counts, information, termModels, representatives }: SharedModel): Arrays {
  return {
    termStarts: donors.terms.starts,
    terms: donors.terms.items,
    termSupports: donors.supports,
    frequencies: donors.frequencies,
    networkTerms: donors.commonTerms,
    carriers: new Int32Array(counts.carriers),
    withAllParents: new Int32Array(counts.withAllParents),
    withAnyChild: new Int32Array(counts.withAnyChild),
    information,
    representatives,
    ...donors.links,
    accretion: donors.accretion,
    experimentalShares: donors.experimentalShares,
    modelStarts: termModels.starts,
    models: termModels.values,
  };
}

export function termCountsOf({ carriers, withAllParents, withAnyChild, termStarts }: Arrays): TermCounts {
  return {
    proteins: termStarts.length - 1,
    carriers: new Float64Array(carriers),
    withAllParents: new Float64Array(withAllParents),
    withAnyChild: new Float64Array(withAnyChild),
  };
}

export function sharedModelOf(arrays: Arrays, graph: Graph): SharedModel {
  const { termStarts, terms, networkTerms, modelStarts, representatives, activities, processes } = arrays as Record<
    string,
    Int32Array
  >;
  const { frequencies, information, models, accretion, experimentalShares } = arrays as Record<string, Float32Array>;
  return {
    donors: {
      graph,
      terms: { starts: termStarts, items: terms },
      supports: arrays.termSupports as Uint8Array,
      frequencies,
      commonTerms: networkTerms,
      links: { activities, processes },
      accretion,
      experimentalShares,
    },
    counts: termCountsOf(arrays),
    information,
    representatives,
    termModels: { starts: modelStarts, values: models },
  };
}
