import type { SourceName } from '../../../contract/models.ts';
import { sum } from '../../base/arrays.ts';
import { logit } from '../../base/logistic.ts';
import { AncestorWalker, ASPECTS } from '../../ontology/graph.ts';
import type { Found } from '../../search/hits.ts';
import type { Organism } from '../sources/lineage/organism.ts';
import { PRIOR_BITS, transferable } from '../sources/network/homolog-context.ts';
import { type Donors, outputNumbers } from '../statistics.ts';

/** Without a hit, a term is scored only if the network or its frequency in relatives reaches these. */
const MIN_LOG_ODDS = logit(0.012);
const MIN_FREQUENCY = 0.02;
/** Brings log-odds to the range of the other features. */
export const LOG_ODDS_SCALE = 1 / 4;

const HITS: SourceName[] = ['homology'];
const KIN: SourceName[] = ['homology', 'lineage'];

/** Each feature, in order, with the sources that it draws on. */
export const FEATURE_SOURCES: Record<string, SourceName[]> = {
  // Of the term.
  blend: KIN,
  frequency: [],
  relatedFrequency: ['lineage'],
  isInNetwork: [],
  network: ['network'],
  networkInContext: ['network', 'homology', 'context'],
  directShare: HITS,
  hintShare: HITS,
  // Of the protein and the aspect, and of the hits that are annotated in it.
  isFunction: [],
  isProcess: [],
  isComponent: [],
  length: [],
  topBits: HITS,
  topSimilarity: HITS,
  annotatedHits: HITS,
  annotatedBits: HITS,
  annotatedSimilarity: HITS,
  annotatedKinship: KIN,
  // Of the hits that carry the term.
  isCarried: HITS,
  share: HITS,
  squaredShare: HITS,
  sharpShare: HITS,
  kinShare: KIN,
  carriers: HITS,
  carrierBits: HITS,
  carrierRank: HITS,
  carrierSimilarity: HITS,
  carrierIdentity: HITS,
  carrierCoverage: HITS,
  carrierKinship: KIN,
};
export const FEATURES = Object.keys(FEATURE_SOURCES).length;
const [PROTEIN_FEATURES_AT, CARRIER_FEATURES_AT] = ['isFunction', 'isCarried'].map((name) =>
  Object.keys(FEATURE_SOURCES).indexOf(name),
);

export interface EvidenceModel extends Donors {
  frequencies: Float32Array;
  networkTerms: Int32Array;
  /** For each donor, the number of its species. */
  speciesOf: Int32Array;
  organism: Organism;
}

export interface ProteinInput extends Found {
  length: number;
  /** Log-odds, parallel to `networkTerms`. */
  alone: Float32Array;
  inContext: Float32Array;
}

/** What is known about one protein's candidate terms. The arrays are parallel to `terms`. */
export interface Evidence {
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  /** Bit h is set if hit h carries the term. */
  support: Int32Array;
  /** Log-odds, and NaN for a term that the network does not know. */
  alone: Float32Array;
  inContext: Float32Array;
  /** `FEATURES` numbers for each term. */
  features: Float32Array;
  /** For each aspect, the bits of the hits that are annotated in it. */
  aspectBits: number[];
}

/** Sums and maxima over some hits. Higher powers of the bits let the best hits dominate. */
type HitSummary = Record<
  'count' | 'bits' | 'squared' | 'sharp' | 'kin' | 'best' | 'similarity' | 'identity' | 'coverage' | 'kinship',
  number
>;

/** Returns a function that gathers one protein's evidence, reusing its working memory. */
export function evidenceGatherer(model: EvidenceModel): (protein: ProteinInput) => Evidence {
  const { graph, frequencies, networkTerms, organism } = model;
  const walker = new AncestorWalker(graph);
  const supportOf = new Int32Array(graph.aspects.length);
  const [directOf, hintOf] = [0, 1].map(() => new Float64Array(graph.aspects.length));
  const outputOf = outputNumbers(graph, networkTerms);
  const [commonness, relatedness] = [0, 1].map(() => new Float32Array(graph.aspects.length));
  return (protein) => {
    const candidates: number[] = [];
    const annotatedHits = ASPECTS.map(() => 0);
    protein.hits.forEach(({ target, bits }, rank) => {
      const direct = transferable(model, target, organism.forbidden);
      const carried = walker.visit(direct);
      for (let i = 0; i < carried.length; i++) supportOf[carried[i]] |= 1 << rank;
      for (const term of direct) {
        annotatedHits[graph.aspects[term]] |= 1 << rank;
        directOf[term] += bits * bits;
        candidates.push(term);
      }
    });
    const hinted = protein.weakHits.map(({ target, bits }) => ({
      bits,
      terms: walker.visit(transferable(model, target, organism.forbidden)).slice(),
    }));
    const hintBits = sum(hinted.map(({ bits }) => bits)) + PRIOR_BITS / 4;
    for (const { bits, terms } of hinted) for (const term of terms) hintOf[term] += bits / hintBits;
    for (let output = 0; output < networkTerms.length; output++) {
      const isLikely = protein.alone[output] >= MIN_LOG_ODDS || protein.inContext[output] >= MIN_LOG_ODDS;
      if (isLikely || organism.related[networkTerms[output]] >= MIN_FREQUENCY) candidates.push(networkTerms[output]);
    }
    const terms = walker.closure(candidates);
    const support = new Int32Array(terms.length);
    const [alone, inContext] = [new Float32Array(terms.length), new Float32Array(terms.length)];
    const features = new Float32Array(terms.length * FEATURES);
    const summarise = summariser(protein, model);
    const all = summarise(2 ** protein.hits.length - 1);
    const aspects = annotatedHits.map((mask, aspect) => {
      const hits = summarise(mask);
      // Most terms share their carriers with others.
      return {
        hits,
        features: proteinFeatures(protein.length, aspect, all, hits),
        byCarriers: new Map<number, Float32Array>(),
      };
    });
    for (let i = 0, at = 0; i < terms.length; i++, at += FEATURES) {
      const term = terms[i];
      const output = outputOf[term];
      const aspect = aspects[graph.aspects[term]];
      support[i] = supportOf[term];
      alone[i] = output < 0 ? Number.NaN : protein.alone[output];
      inContext[i] = output < 0 ? Number.NaN : protein.inContext[output];
      commonness[term] ||= logit(frequencies[term]);
      relatedness[term] ||= logit(organism.related[term]);
      features.set(aspect.features, at + PROTEIN_FEATURES_AT);
      if (support[i] !== 0) {
        const carriers = aspect.byCarriers.get(support[i]) ?? carrierFeatures(summarise(support[i]), aspect.hits, all);
        aspect.byCarriers.set(support[i], carriers);
        features.set(carriers, at + CARRIER_FEATURES_AT);
      }
      const share = features[at + CARRIER_FEATURES_AT + 1];
      features[at] = LOG_ODDS_SCALE * blend(share * aspect.hits.bits, aspect.hits.bits, organism.related[term]);
      features[at + 1] = LOG_ODDS_SCALE * commonness[term];
      features[at + 2] = LOG_ODDS_SCALE * relatedness[term];
      features[at + 3] = output < 0 ? 0 : 1;
      features[at + 4] = output < 0 ? 0 : LOG_ODDS_SCALE * alone[i];
      features[at + 5] = output < 0 ? 0 : LOG_ODDS_SCALE * inContext[i];
      features[at + 6] = directOf[term] && directOf[term] / aspect.hits.squared;
      features[at + 7] = hintOf[term];
      supportOf[term] = directOf[term] = 0;
    }
    for (const own of hinted) for (const term of own.terms) hintOf[term] = 0;
    return { terms, support, alone, inContext, features, aspectBits: aspects.map(({ hits }) => hits.bits) };
  };
}

/** The base classifiers of the trained reconciliation methods: homology and the network. */
export const CLASSIFIERS = 2;

/** The blend, and the network's log-odds or NaN. */
export function classifierScores({ features, alone }: Evidence, position: number): number[] {
  return [features[position * FEATURES] / LOG_ODDS_SCALE, alone[position]];
}

/** The log-odds of a term's share of the hits' bits, with its frequency as one more hit. */
export function blend(carrierBits: number, allBits: number, frequency: number): number {
  return logit((carrierBits + PRIOR_BITS * frequency) / (allBits + PRIOR_BITS));
}

function summariser(
  { hits, length }: ProteinInput,
  { organism, speciesOf }: EvidenceModel,
): (mask: number) => HitSummary {
  const measured = hits.map((hit) => ({
    bits: hit.bits,
    similarity: Math.sqrt(hit.identities / Math.max(length, hit.targetLength)),
    identity: hit.identities / hit.length,
    coverage: Math.min((hit.queryEnd - hit.queryStart) / length, (hit.targetEnd - hit.targetStart) / hit.targetLength),
    kinship: (organism.kinship[speciesOf[hit.target]] * hit.bits) / hits[0].bits,
    kin: hit.bits * hit.bits * Math.exp(3 * organism.kinship[speciesOf[hit.target]]),
  }));
  return (mask) => {
    const sums = {
      count: 0,
      bits: 0,
      squared: 0,
      sharp: 0,
      kin: 0,
      best: 0,
      similarity: 0,
      identity: 0,
      coverage: 0,
      kinship: 0,
    };
    for (let rest = mask; rest !== 0; rest &= rest - 1) {
      const hit = measured[31 - Math.clz32(rest & -rest)];
      const squared = hit.bits * hit.bits;
      sums.count++;
      sums.bits += hit.bits;
      sums.squared += squared;
      sums.sharp += squared * squared;
      sums.kin += hit.kin;
      sums.best = Math.max(sums.best, hit.bits);
      sums.similarity = Math.max(sums.similarity, hit.similarity);
      sums.identity = Math.max(sums.identity, hit.identity);
      sums.coverage = Math.max(sums.coverage, hit.coverage);
      sums.kinship = Math.max(sums.kinship, hit.kinship);
    }
    return sums;
  };
}

const strength = (bits: number): number => Math.log1p(bits / PRIOR_BITS) / 2;

function proteinFeatures(length: number, aspect: number, all: HitSummary, annotated: HitSummary): Float32Array {
  const { count, best, similarity, kinship } = annotated;
  const aspects = ASPECTS.map((_, each) => Number(each === aspect));
  return Float32Array.of(
    ...aspects,
    Math.log(length / 400),
    strength(all.best),
    all.similarity,
    Math.log1p(count) / 2,
    strength(best),
    similarity,
    kinship,
  );
}

function carrierFeatures(own: HitSummary, annotated: HitSummary, all: HitSummary): Float32Array {
  return Float32Array.of(
    1,
    own.bits / annotated.bits,
    own.squared / annotated.squared,
    own.sharp / annotated.sharp,
    own.kin / annotated.kin,
    Math.log1p(own.count) / 2,
    strength(own.best),
    own.best / all.best,
    own.similarity,
    own.identity,
    own.coverage,
    own.kinship,
  );
}
