import type { TaxonFiles } from '../formats/ontology/taxa.ts';
import type { TaxonConstraint } from './taxon-constraints.ts';

export interface Taxon {
  parent?: number;
  name: string;
  /** Where the source gave one whole, root first. Otherwise it follows from `parent`. */
  lineage?: number[];
  /** NCBI's table, where it is not the standard one. */
  geneticCode?: number;
  /** NCBI has merged it into `parent`. */
  isMerged: boolean;
}

/** Taxa by NCBI id, from files or from a reference. */
export interface TaxonTable {
  get(id: number): Taxon | undefined;
  /** Any of the lineages given whole that passes through the taxon. */
  lineageThrough(id: number): number[] | undefined;
}

const ROOT_TAXON = 1;
const PROKARYOTES = [2, 2157];
const BACTERIAL_CODE = 11;

export function taxaOfFiles(files: TaxonFiles): TaxonTable & { ids(): Int32Array } {
  return {
    ids: () => Int32Array.from(new Set([...files.parents.keys(), ...files.lineages.keys()])).sort(),
    get(id) {
      const [parent, lineage] = [files.parents.get(id), files.lineages.get(id)];
      if (!parent && !lineage) return undefined;
      return {
        parent,
        lineage,
        name: files.names.get(id) ?? '',
        geneticCode: files.geneticCodes.get(id),
        isMerged: files.merged.has(id),
      };
    },
    lineageThrough: (id) => files.lineages.values().find((lineage) => lineage.includes(id)),
  };
}

/** NCBI's tree, and GO's taxon constraints on it. */
export class Taxonomy {
  readonly constraints: TaxonConstraint[];
  private readonly taxa: TaxonTable;

  constructor(taxa: TaxonTable, constraints: TaxonConstraint[]) {
    this.taxa = taxa;
    this.constraints = constraints;
  }

  /** The id itself, unless NCBI has merged it into another. */
  currentId(taxon: number): number {
    const known = this.taxa.get(taxon);
    return (known?.isMerged && known.parent) || taxon;
  }

  nameOf(taxon: number): string {
    return this.taxa.get(taxon)?.name ?? '';
  }

  /** Root first, ending with the taxon. Undefined unless it reaches the root, since a part would skip constraints. */
  lineageOf(taxon: number): number[] | undefined {
    const below: number[] = [];
    for (let id: number | undefined = taxon; id !== undefined && !below.includes(id);) {
      const known = this.taxa.get(id);
      below.unshift(id);
      if (known?.lineage) return [...new Set([...known.lineage, ...below])];
      if (id === ROOT_TAXON) return below;
      id = known?.parent;
    }
    const lineage = this.taxa.lineageThrough(taxon);
    return lineage?.slice(0, lineage.indexOf(taxon) + 1);
  }

  /** That of the organism or, for a new strain, of its parent. */
  geneticCodeOf(lineage: number[]): number {
    const own = lineage
      .slice(-2)
      .map((taxon) => this.taxa.get(taxon)?.geneticCode)
      .findLast(Boolean);
    return own ?? (PROKARYOTES.some((taxon) => lineage.includes(taxon)) ? BACTERIAL_CODE : 1);
  }
}
