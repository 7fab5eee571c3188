// Features that tell kinds of record apart, whole proteins from fragments, and terms that pass on from those that do not.

import { SUPPORT } from '../../../../contract/evidence.ts';
import { sum } from '../../../base/arrays.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import { transferable } from '../../evidence.ts';
import type { Donors, Examined } from '../../source.ts';
import type { HitFeature } from './hit-features.ts';
import { HitSummary, type MeasuredHit } from './hit-summary.ts';
import { type TransferCounts, transferRate } from './transfer-rates.ts';

export const RECORD_FEATURES = {
  // Of the best hit.
  topIdentity: [],
  topQueryCoverage: [],
  topDonorCoverage: [],
  topIsExperimental: [],
  // Of the hits that have a record of one kind in the term's aspect, and of those that have it for the term.
  experimentHits: [],
  experimentBits: [],
  experimentShare: [],
  experimentCarriers: [],
  experimentRank: [],
  experimentSimilarity: [],
  curatedHits: [],
  curatedBits: [],
  curatedShare: [],
  curatedCarriers: [],
  curatedRank: [],
  curatedSimilarity: [],
  electronicHits: [],
  electronicBits: [],
  electronicShare: [],
  electronicCarriers: [],
  electronicRank: [],
  electronicSimilarity: [],
  // Of all the hits, whether or not they are annotated in the aspect.
  nearestShare: [],
  wholeShare: [],
  sparseShare: [],
  carrierQueryCoverage: [],
  carrierDonorCoverage: [],
  // Of the best hit that is annotated in the aspect and lacks the term.
  dissentRank: [],
  // Of the term, and of the best of its descendants.
  transferRate: [],
  transferTrials: [],
  expectedTransfer: [],
  expectedBelow: [],
};
export type RecordFeature = keyof typeof RECORD_FEATURES;

const KINDS = ['experiment', 'curated', 'electronic'] as const;

/** Returns the function that fills in one protein's columns, after those of `hitWriter`. */
export function recordWriter(
  donors: Donors,
  transfers: TransferCounts,
): (
  hits: MeasuredHit[],
  protein: Examined,
  terms: Int32Array,
  out: Record<RecordFeature | HitFeature, Float32Array>,
) => void {
  const { graph } = donors;
  const { aspects } = graph;
  const walker = new AncestorWalker(graph);
  const rowOf = new Int32Array(aspects.length);

  return (hits, { length, forbidden }, terms, out) => {
    for (let i = 0; i < terms.length; i++) rowOf[terms[i]] = i;
    const coverages = ({ hit }: MeasuredHit): number[] => [
      (hit.queryEnd - hit.queryStart) / length,
      (hit.targetEnd - hit.targetStart) / hit.targetLength,
    ];
    const [top] = hits;
    if (top) {
      out.topIdentity.fill(top.summary.identity);
      out.topQueryCoverage.fill(coverages(top)[0]);
      out.topDonorCoverage.fill(coverages(top)[1]);
      out.topIsExperimental.fill(
        Number(transferable(donors, top.hit.target, forbidden, SUPPORT.experiment).length > 0),
      );
    }

    for (const kind of KINDS) {
      const [share, carriers, rank, similarity] = [
        out[`${kind}Share`],
        out[`${kind}Carriers`],
        out[`${kind}Rank`],
        out[`${kind}Similarity`],
      ];
      const totals = ASPECTS.map(() => new HitSummary());
      for (const { hit, summary } of hits) {
        const direct = transferable(donors, hit.target, forbidden, SUPPORT[kind]);
        for (const [aspect, total] of totals.entries())
          if (direct.some((term) => aspects[term] === aspect)) total.add(summary);
        const carried = walker.visit(direct);
        for (let i = 0; i < carried.length; i++) {
          const row = rowOf[carried[i]];
          share[row] += summary.squared;
          carriers[row]++;
          rank[row] ||= hit.bits / top.hit.bits;
          similarity[row] = Math.max(similarity[row], summary.similarity);
        }
      }
      const [countColumn, bitsColumn] = [out[`${kind}Hits`], out[`${kind}Bits`]];
      const counts = totals.map(({ count }) => Math.log1p(count) / 2);
      const bests = totals.map(({ best }) => (top ? best / top.hit.bits : 0));
      for (let row = 0; row < terms.length; row++) {
        const aspect = aspects[terms[row]];
        countColumn[row] = counts[aspect];
        bitsColumn[row] = bests[aspect];
        if (carriers[row] === 0) continue;
        share[row] /= totals[aspect].squared;
        carriers[row] = Math.log1p(carriers[row]) / 2;
      }
    }

    const nearest = hits.map(({ hit }) => (hit.bits / top.hit.bits) ** 8);
    const whole = hits.map(({ summary }) => summary.squared * summary.coverage ** 3);
    // A donor with hundreds of terms passes on a smaller share of them.
    const sparse = hits.map(({ summary, carried }) => summary.squared / Math.sqrt(1 + carried.length / 40));
    const totals = [sum(nearest), sum(whole), sum(hits.map(({ summary }) => summary.squared))];
    const byAspect = ASPECTS.map((): number[] => []);
    // For each term, how many of the hits that are annotated in its aspect carry it, before the first that does not.
    const unbroken = new Int32Array(terms.length);
    hits.forEach((measured, rank) => {
      const { hit, carried, direct } = measured;
      const [ofQuery, ofDonor] = coverages(measured);
      for (let i = 0; i < carried.length; i++) {
        const row = rowOf[carried[i]];
        out.nearestShare[row] += nearest[rank] / totals[0];
        out.wholeShare[row] += whole[rank] / totals[1];
        out.sparseShare[row] += sparse[rank] / totals[2];
        out.carrierQueryCoverage[row] ||= ofQuery;
        out.carrierDonorCoverage[row] ||= ofDonor;
        if (unbroken[row] === byAspect[aspects[carried[i]]].length) unbroken[row]++;
      }
      for (const [aspect, own] of byAspect.entries())
        if (direct.some((term) => aspects[term] === aspect)) own.push(hit.bits / top.hit.bits);
    });

    // Children come last, so each row has heard from its descendants before it is reached.
    for (let row = terms.length - 1; row >= 0; row--) {
      const term = terms[row];
      const rate = transferRate(transfers, term);
      out.dissentRank[row] = byAspect[aspects[term]][unbroken[row]] ?? 0;
      out.transferRate[row] = rate;
      out.transferTrials[row] = Math.log1p(transfers.offered[term]) / 4;
      out.expectedTransfer[row] = rate * out.sharpShare[row];
      const below = Math.max(out.expectedBelow[row], out.expectedTransfer[row]);
      out.expectedBelow[row] = below;
      for (let edge = graph.parents.starts[term]; below > 0 && edge < graph.parents.starts[term + 1]; edge++) {
        const parent = rowOf[graph.parents.items[edge]];
        out.expectedBelow[parent] = Math.max(out.expectedBelow[parent], below);
      }
    }
  };
}
