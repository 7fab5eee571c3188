// What the reference says about an organism, from its place among the reference's species.

import { joined, type Lists, listAt, range, sharedArray, toLists } from '../../../base/arrays.ts';
import { logit } from '../../../base/logistic.ts';
import { domainOf, EUKARYOTA } from '../../../ontology/domains.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import type { DonorTerms } from '../../evidence.ts';
import type { Donors } from '../../source.ts';
import { cladeSizes, type Species } from '../../species.ts';

/** A clade's own frequencies outweigh those of the clade above once it has this many proteins. */
const SHRINKAGE = 100;
const MIN_CLADE_SHARE = 0.01;
const MIN_FREQUENCY = 0.02;

export interface LineageModel {
  /** For each protein of the reference. */
  speciesOf: Int32Array;
  /** For each species, root first. */
  lineages: Lists;
  clades: Int32Array;
  bySpecies: SpeciesCounts;
  /** The same, of experiments alone. */
  experiments: SpeciesCounts;
}

export interface Relatives {
  /** Each term's frequency among relatives, with the closest counting most, and its log-odds. */
  frequencies: Float32Array;
  logOdds: Float32Array;
  /** The log-odds of its frequency among their experiments. */
  experimentLogOdds: Float32Array;
  /** The weighted number of its carriers in the organism's own domain of life or, if it has none, in all. */
  inDomain: Float32Array;
  isEukaryote: boolean;
  /** The common terms that are frequent enough in them to be scored without other evidence. */
  frequentTerms: Int32Array;
  /** For each species of the reference, from 0 to about 1 by the lineage that it shares. */
  kinship: Float32Array;
  speciesOf: Int32Array;
  /** For each of the model's clades, 1 if the organism is in it. */
  clades: Float32Array;
}

/** The clades that the network is told of: those of some size, and of two with the same members the older. */
export function chooseClades(species: Species): Int32Array {
  const sizes = cladeSizes(species);
  const total = sizes.get(1) ?? species.of.length;
  const clades = new Set<number>();
  for (const each of range(species.lineages.starts.length - 1)) {
    let above = total;
    for (const taxon of listAt(species.lineages, each)) {
      const size = sizes.get(taxon) as number;
      if (size < above && size >= MIN_CLADE_SHARE * total) clades.add(taxon);
      above = size;
    }
  }
  return Int32Array.from(clades).sort();
}

export function cladeFlags(clades: Int32Array, lineage: ArrayLike<number>): Float32Array {
  const own = new Set(Array.from(lineage));
  return Float32Array.from(clades, (clade) => Number(own.has(clade)));
}

/** For each species, its terms and their weighted numbers of carriers, in parallel. */
export interface SpeciesCounts {
  terms: Lists;
  counts: Float32Array;
}

export function countBySpecies(
  { graph, terms }: Pick<DonorTerms, 'graph' | 'terms'>,
  species: Species,
  members: Iterable<number>,
  weights: Float32Array,
): SpeciesCounts {
  const walker = new AncestorWalker(graph);
  const bySpecies = Map.groupBy(members, (protein) => species.of[protein]);
  const totals = new Float64Array(graph.aspects.length);
  const counts: number[] = [];
  const lists = range(species.lineages.starts.length - 1).map((each) => {
    const seen: number[] = [];
    for (const protein of bySpecies.get(each) ?? []) {
      for (const term of walker.visit(listAt(terms, protein))) {
        if (totals[term] === 0) seen.push(term);
        totals[term] += weights[protein];
      }
    }
    for (const term of seen) {
      counts.push(totals[term]);
      totals[term] = 0;
    }
    return seen;
  });
  return { terms: toLists(lists), counts: joined([Float32Array.from(counts)], true) };
}

export function findRelatives(
  { speciesOf, lineages, clades, bySpecies, experiments }: LineageModel,
  { graph: { aspects }, frequencies, commonTerms }: Donors,
  lineage: number[],
): Relatives {
  const own = new Set(lineage);
  const everySpecies = range(lineages.starts.length - 1);
  // Counted along the reference's lineage, so that one given with gaps comes to the same.
  const depths = everySpecies.map((each) => listAt(lineages, each).findLastIndex((taxon) => own.has(taxon)) + 1);
  const related = narrowFrequencies(frequencies, bySpecies, depths, aspects);
  const isAllExperiments = experiments.counts === bySpecies.counts;
  const ofExperiments = isAllExperiments ? related : narrowFrequencies(frequencies, experiments, depths, aspects);
  const domain = domainOf(lineage);
  const inDomain = sharedArray<Float32Array>(Float32Array, frequencies.length);
  for (const each of everySpecies)
    if (domain === undefined || listAt(lineages, each).includes(domain)) addCounts(inDomain, bySpecies, each);
  const kinship = Float32Array.from(depths, (depth) => Math.log(Math.max(depth, 2) / 2) / 2.5);
  return {
    frequencies: related,
    logOdds: joined([related.map(logit)], true),
    experimentLogOdds: joined([ofExperiments.map(logit)], true),
    inDomain,
    isEukaryote: own.has(EUKARYOTA),
    frequentTerms: toLists([commonTerms.filter((term) => related[term] >= MIN_FREQUENCY)]).items,
    kinship: joined([kinship], true),
    speciesOf,
    clades: cladeFlags(clades, lineage),
  };
}

function addCounts(totals: Float32Array | Float64Array, { terms, counts }: SpeciesCounts, species: number): void {
  for (let at = terms.starts[species]; at < terms.starts[species + 1]; at++) totals[terms.items[at]] += counts[at];
}

/** Going down the lineage, each clade pulls the frequencies towards its own. `depths` is how much of it each species shares. */
function narrowFrequencies(
  overall: Float32Array,
  bySpecies: SpeciesCounts,
  depths: number[],
  aspects: Uint8Array,
): Float32Array {
  const related = joined([overall], true);
  const counted = depths.filter((_, each) => listAt(bySpecies.terms, each).length > 0);
  for (const least of [...new Set(counted)].sort((a, b) => a - b).slice(1)) {
    const counts = new Float64Array(related.length);
    for (const [each, depth] of depths.entries()) if (depth >= least) addCounts(counts, bySpecies, each);
    const annotated = ASPECTS.map(() => 0);
    for (let term = 0; term < counts.length; term++)
      annotated[aspects[term]] = Math.max(annotated[aspects[term]], counts[term]);
    for (let term = 0; term < counts.length; term++)
      related[term] = (counts[term] + SHRINKAGE * related[term]) / (annotated[aspects[term]] + SHRINKAGE);
  }
  return related;
}
