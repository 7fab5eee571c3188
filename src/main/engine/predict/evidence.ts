import { listAt } from '../base/arrays.ts';
import { AncestorWalker, ASPECTS } from '../ontology/graph.ts';
import type { Hit } from '../search/hits.ts';
import { logit } from './logistic.ts';
import type { Donors } from './statistics.ts';

/** A term's frequency counts as one more hit of this strength. */
const FREQUENCY_BITS = 60;
/** Without a hit, a term is scored only if the network or its frequency reaches this. */
const MIN_PRIOR = 0.008;

export const FEATURE_NAMES = [
  'blend',
  'constant',
  'frequency',
  'network',
  'hasHits',
  'hasHits*frequency',
  'hasHits*network',
  'hitCount',
  'bestSimilarity',
  'bestSimilarity*network',
  'carried',
  'carried*frequency',
  'carried*network',
  'share',
  'share*frequency',
  'sharpShare',
  'carrierCount',
  'carrierBits',
  'carrierSimilarity',
  'carrierSimilarity*frequency',
];
export const FEATURES = FEATURE_NAMES.length;

export interface EvidenceModel extends Donors {
  frequencies: Float32Array;
  networkTerms: Int32Array;
}

export interface ProteinInput {
  length: number;
  hits: Hit[];
  /** Parallel to `networkTerms`. */
  network: Float32Array;
}

/** What is known about one protein's candidate terms. The arrays are parallel to `terms`. */
export interface Evidence {
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  /** Bit h is set if hit h carries the term. */
  support: Int32Array;
  /** NaN for a term that the network does not know. */
  network: Float32Array;
  /** `FEATURES` numbers for each term. */
  features: Float32Array;
  /** For each aspect, the bits of the hits that are annotated in it. */
  aspectBits: number[];
}

interface HitSummary {
  count: number;
  bits: number;
  /** Fourth powers, which let the best hits dominate. */
  sharpBits: number;
  bestBits: number;
  bestSimilarity: number;
}

/** Returns a function that gathers one protein's evidence, reusing its working memory. */
export function evidenceGatherer({
  graph,
  terms: donorTerms,
  frequencies,
  networkTerms,
}: EvidenceModel): (protein: ProteinInput) => Evidence {
  const walker = new AncestorWalker(graph);
  const supportOf = new Int32Array(graph.aspects.length);
  const outputOf = new Int32Array(graph.aspects.length).fill(-1);
  for (const [output, term] of networkTerms.entries()) outputOf[term] = output;
  return (protein) => {
    const candidates: number[] = [];
    const annotatedHits = ASPECTS.map(() => 0);
    protein.hits.forEach((hit, rank) => {
      const direct = listAt(donorTerms, hit.target);
      for (const term of walker.visit(direct)) supportOf[term] |= 1 << rank;
      for (const term of direct) {
        annotatedHits[graph.aspects[term]] |= 1 << rank;
        candidates.push(term);
      }
    });
    for (let output = 0; output < networkTerms.length; output++) {
      if (Math.max(protein.network[output], frequencies[networkTerms[output]]) >= MIN_PRIOR)
        candidates.push(networkTerms[output]);
    }
    const terms = walker.closure(candidates);
    const support = new Int32Array(terms.length);
    const network = new Float32Array(terms.length);
    const features = new Float32Array(terms.length * FEATURES);
    const aspectHits = annotatedHits.map((mask) => summarise(protein, mask));
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i];
      support[i] = supportOf[term];
      supportOf[term] = 0;
      network[i] = outputOf[term] < 0 ? Number.NaN : protein.network[outputOf[term]];
      const carriers = support[i] === 0 ? undefined : summarise(protein, support[i]);
      writeFeatures(features, i * FEATURES, aspectHits[graph.aspects[term]], carriers, frequencies[term], network[i]);
    }
    return { terms, support, network, features, aspectBits: aspectHits.map(({ bits }) => bits) };
  };
}

/** The base classifiers of the trained reconciliation methods: homology and the network. */
export const CLASSIFIERS = 2;

/** The blend, and the network's log-odds or NaN. */
export function classifierScores({ features, network }: Evidence, position: number): number[] {
  return [features[position * FEATURES], logit(network[position])];
}

/** The log-odds of a term's share of the hits' bits, with its frequency as one more hit. */
export function blend(carrierBits: number, allBits: number, frequency: number): number {
  return logit((carrierBits + FREQUENCY_BITS * frequency) / (allBits + FREQUENCY_BITS));
}

function summarise({ hits, length }: ProteinInput, mask: number): HitSummary {
  const summary = { count: 0, bits: 0, sharpBits: 0, bestBits: 0, bestSimilarity: 0 };
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const { bits, identities, targetLength } = hits[31 - Math.clz32(rest & -rest)];
    summary.count++;
    summary.bits += bits;
    summary.sharpBits += bits * bits * bits * bits;
    summary.bestBits = Math.max(summary.bestBits, bits);
    summary.bestSimilarity = Math.max(summary.bestSimilarity, Math.sqrt(identities / Math.max(length, targetLength)));
  }
  return summary;
}

/** In the order of `FEATURE_NAMES`. `all` sums the hits that are annotated in the term's aspect. */
function writeFeatures(
  out: Float32Array,
  start: number,
  all: HitSummary,
  carriers: HitSummary | undefined,
  share: number,
  output: number,
): void {
  const frequency = logit(share);
  const network = Number.isNaN(output) ? 0 : logit(output) - frequency;
  let at = start;
  out[at++] = blend(carriers?.bits ?? 0, all.bits, share);
  out[at++] = 1;
  out[at++] = frequency;
  out[at++] = network;
  if (all.count === 0) return;
  out[at++] = 1;
  out[at++] = frequency;
  out[at++] = network;
  out[at++] = Math.log(all.count);
  out[at++] = all.bestSimilarity;
  out[at++] = all.bestSimilarity * network;
  if (!carriers) return;
  out[at++] = 1;
  out[at++] = frequency;
  out[at++] = network;
  out[at++] = carriers.bits / all.bits;
  out[at++] = (carriers.bits / all.bits) * frequency;
  out[at++] = carriers.sharpBits / all.sharpBits;
  out[at++] = Math.log(carriers.count);
  out[at++] = Math.log(carriers.bestBits / FREQUENCY_BITS);
  out[at++] = carriers.bestSimilarity;
  out[at] = carriers.bestSimilarity * frequency;
}
