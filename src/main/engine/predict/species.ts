import { type Lists, listAt, Numbering, toLists } from '../base/arrays.ts';

export interface Species {
  /** For each protein, a number from 0. */
  of: Int32Array;
  /** For each species, its NCBI id, or 0 for the proteins that name none. */
  taxa: Int32Array;
  /** For each species, root first. Empty where it is unknown. */
  lineages: Lists;
}

export function numberSpecies(taxa: number[], lineageOf: (taxon: number) => number[]): Species {
  const numbering = new Numbering<number>();
  const of = toLists([taxa.map(numbering.numberOf)]).items;
  return { of, taxa: Int32Array.from(numbering.items), lineages: toLists(numbering.items.map(lineageOf)) };
}

/** By NCBI id, the proteins under it. */
export function cladeSizes({ of, lineages }: Species): Map<number, number> {
  const sizes = new Map<number, number>();
  for (const [each, { length }] of Map.groupBy(of, (own) => own))
    for (const taxon of listAt(lineages, each)) sizes.set(taxon, (sizes.get(taxon) ?? 0) + length);
  return sizes;
}
