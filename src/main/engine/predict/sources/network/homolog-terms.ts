import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import { type DonorTerms, transferable } from '../../evidence.ts';
import { PRIOR_BITS } from '../homology/hit-features.ts';
import { outputNumbers } from './labels.ts';

const SOLID_BITS = 200;
export const SUMMARY_SIZE = ASPECTS.length + 1;

/** What the network is told of a protein's homologs. */
export interface HomologTerms {
  /** For each of the network's terms, the root of its share of the bits. */
  shares: Float32Array;
  /** How much evidence there is in each aspect, and how strong the best hit is. */
  summary: Float32Array;
}

export function homologTermReader(
  model: DonorTerms & { commonTerms: Int32Array },
): (hits: { target: number; bits: number }[], forbidden: Uint8Array) => HomologTerms {
  const { graph, commonTerms } = model;
  const walker = new AncestorWalker(graph);
  const outputOf = outputNumbers(graph, commonTerms);
  return (hits, forbidden) => {
    const shares = new Float32Array(commonTerms.length);
    const totals = ASPECTS.map(() => 0);
    for (const { target, bits } of hits) {
      const terms = walker.visit(transferable(model, target, forbidden));
      let aspects = 0;
      for (let i = 0; i < terms.length; i++) {
        aspects |= 1 << graph.aspects[terms[i]];
        if (outputOf[terms[i]] >= 0) shares[outputOf[terms[i]]] += bits;
      }
      for (const aspect of totals.keys()) totals[aspect] += ((aspects >> aspect) & 1) * bits;
    }
    for (let output = 0; output < shares.length; output++)
      if (shares[output] > 0)
        shares[output] = Math.sqrt(shares[output] / (totals[graph.aspects[commonTerms[output]]] + PRIOR_BITS));
    const best = Math.log1p((hits[0]?.bits ?? 0) / PRIOR_BITS) / 2;
    return { shares, summary: Float32Array.of(...totals.map((bits) => bits / (bits + SOLID_BITS)), best) };
  };
}
