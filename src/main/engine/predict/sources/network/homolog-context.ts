import { listAt } from '../../../base/arrays.ts';
import { AncestorWalker, ASPECTS } from '../../../ontology/graph.ts';
import { type Donors, outputNumbers } from '../../statistics.ts';

/** Doubt, or a term's frequency, counts as one more hit of this strength. */
export const PRIOR_BITS = 60;
const SOLID_BITS = 200;
export const SUMMARY_SIZE = ASPECTS.length + 1;

/** What the network is told of a protein's homologs. */
export interface HomologContext {
  /** For each of the network's terms, the root of its share of the bits. */
  shares: Float32Array;
  /** How much evidence there is in each aspect, and how strong the best hit is. */
  summary: Float32Array;
}

/**
 * A donor's terms that the organism can have. A forbidden one passes nothing on, not even its ancestors:
 * that a homolog is mitochondrial does not place a bacterium's protein in the cytoplasm.
 */
export function transferable({ terms }: Donors, donor: number, forbidden: Uint8Array): Int32Array {
  const direct = listAt(terms, donor);
  return direct.some((term) => forbidden[term]) ? direct.filter((term) => !forbidden[term]) : direct;
}

export function contextReader(
  model: Donors & { networkTerms: Int32Array },
): (hits: { target: number; bits: number }[], forbidden: Uint8Array) => HomologContext {
  const { graph, networkTerms } = model;
  const walker = new AncestorWalker(graph);
  const outputOf = outputNumbers(graph, networkTerms);
  return (hits, forbidden) => {
    const shares = new Float32Array(networkTerms.length);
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
        shares[output] = Math.sqrt(shares[output] / (totals[graph.aspects[networkTerms[output]]] + PRIOR_BITS));
    const best = Math.log1p((hits[0]?.bits ?? 0) / PRIOR_BITS) / 2;
    return { shares, summary: Float32Array.of(...totals.map((bits) => bits / (bits + SOLID_BITS)), best) };
  };
}
