// The top of NCBI's taxonomy.

export const CELLULAR_ORGANISMS = 131567;
export const EUKARYOTA = 2759;
export const VIRUSES = 10239;
export const DOMAINS = new Map([
  [2, 'Bacteria'],
  [2157, 'Archaea'],
  [EUKARYOTA, 'Eukaryota'],
  [VIRUSES, 'Viruses'],
]);

/** Undefined for a metagenome, a synthetic construct or anything else unplaced. */
export function domainOf(lineage: number[]): number | undefined {
  return lineage.find((taxon) => DOMAINS.has(taxon));
}
