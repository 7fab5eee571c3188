import { UserError } from '../../base/errors.ts';
import type { Taxonomy } from '../../ontology/taxonomy.ts';

export interface OrganismChoice {
  taxon: number;
  /** NCBI ids, root first. Overrides the reference's lineage. */
  lineage?: number[];
}

export function resolveLineage(taxonomy: Taxonomy, { taxon, lineage }: OrganismChoice): number[] {
  // A lineage that starts below the root is completed where the reference can.
  const known = lineage ? [...(taxonomy.lineageOf(lineage[0]) ?? []), ...lineage, taxon] : taxonomy.lineageOf(taxon);
  if (known) return [...new Set(known)];
  throw new UserError(
    'needs-lineage',
    `The reference has no lineage for taxon ${taxon}, and GO's taxon constraints need one. ` +
      'Give its NCBI ids, root first, with --lineage (such as 1,131567,2759,33154,4751), or build the reference with --taxa.',
  );
}
