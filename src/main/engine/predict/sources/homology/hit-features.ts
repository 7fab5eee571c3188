import { range, sum } from '../../../base/arrays.ts';
import { logit } from '../../../base/logistic.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import type { WeakHit } from '../../../search/hits.ts';
import { transferable } from '../../evidence.ts';
import { type Donors, type Examined, findingOf, LOG_ODDS_SCALE } from '../../source.ts';
import { lineage } from '../lineage/index.ts';
import { HitSummaries, type MeasuredHit, summarise } from './hit-summary.ts';

/** Doubt, or a term's frequency, counts as one more hit of this strength. */
export const PRIOR_BITS = 60;

const KIN = ['lineage'];

export const HIT_FEATURES = {
  // Of the term.
  blend: KIN,
  directShare: [],
  weakShare: [],
  // Of all the hits, and of those that are annotated in the term's aspect.
  topBits: [],
  topSimilarity: [],
  annotatedHits: [],
  annotatedBits: [],
  annotatedSimilarity: [],
  annotatedKinship: KIN,
  // Of the hits that carry the term.
  isCarried: [],
  share: [],
  squaredShare: [],
  sharpShare: [],
  kinShare: KIN,
  carriers: [],
  carrierBits: [],
  carrierRank: [],
  carrierSimilarity: [],
  carrierIdentity: [],
  carrierCoverage: [],
  carrierKinship: KIN,
};
export type HitFeature = keyof typeof HIT_FEATURES;

const strength = (bits: number): number => Math.log1p(bits / PRIOR_BITS) / 2;

/** Returns the function that fills in one protein's columns, reusing its working memory. */
export function hitWriter(
  donors: Donors,
): (
  hits: MeasuredHit[],
  weakHits: WeakHit[],
  protein: Examined,
  terms: Int32Array,
  out: Record<HitFeature, Float32Array>,
) => void {
  const { aspects } = donors.graph;
  const walker = new AncestorWalker(donors.graph);
  const carriers = new HitSummaries(aspects.length);
  const [directOf, weakOf] = range(2).map(() => new Float64Array(aspects.length));

  return (hits, weakHits, protein, terms, out) => {
    const { forbidden } = protein;
    const relatives = findingOf(lineage, protein);
    const all = summarise(hits);
    const byAspect = ASPECTS.map((_, aspect) =>
      summarise(hits.filter(({ direct }) => direct.some((term) => aspects[term] === aspect))),
    );
    carriers.clear();
    for (const { summary, direct, carried } of hits) {
      carriers.add(summary, carried);
      for (const term of direct) directOf[term] += summary.squared;
    }
    const weakBits = sum(weakHits.map(({ bits }) => bits)) + PRIOR_BITS / 4;
    const weakTerms = weakHits.map(({ target }) => walker.visit(transferable(donors, target, forbidden)).slice());
    for (const [i, own] of weakTerms.entries()) for (const term of own) weakOf[term] += weakHits[i].bits / weakBits;

    out.topBits.fill(strength(all.best));
    out.topSimilarity.fill(all.similarity);
    const [annotatedHits, annotatedBits] = [
      byAspect.map(({ count }) => Math.log1p(count) / 2),
      byAspect.map(({ best }) => strength(best)),
    ];
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i];
      const aspect = aspects[term];
      const annotated = byAspect[aspect];
      const own = carriers.of(term);
      out.annotatedHits[i] = annotatedHits[aspect];
      out.annotatedBits[i] = annotatedBits[aspect];
      out.annotatedSimilarity[i] = annotated.similarity;
      out.annotatedKinship[i] = annotated.kinship;
      if (own) {
        out.isCarried[i] = 1;
        out.share[i] = own.bits / annotated.bits;
        out.squaredShare[i] = own.squared / annotated.squared;
        out.sharpShare[i] = own.sharp / annotated.sharp;
        out.kinShare[i] = own.kin / annotated.kin;
        out.carriers[i] = Math.log1p(own.count) / 2;
        out.carrierBits[i] = strength(own.best);
        out.carrierRank[i] = own.best / all.best;
        out.carrierSimilarity[i] = own.similarity;
        out.carrierIdentity[i] = own.identity;
        out.carrierCoverage[i] = own.coverage;
        out.carrierKinship[i] = own.kinship;
        out.directShare[i] = directOf[term] / annotated.squared;
        directOf[term] = 0;
      }
      // The term's share of the bits, with its frequency in relatives as one more hit.
      const blended = out.share[i] * annotated.bits + PRIOR_BITS * relatives.frequencies[term];
      out.blend[i] = LOG_ODDS_SCALE * logit(blended / (annotated.bits + PRIOR_BITS));
      out.weakShare[i] = weakOf[term];
    }
    for (const own of weakTerms) for (const term of own) weakOf[term] = 0;
  };
}
