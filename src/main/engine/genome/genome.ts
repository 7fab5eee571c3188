// One model of a genome: its genes, and their proteins with every id that each goes by.
import type { ProteinRecord } from '../formats/sequences/protein-record.ts';
import { type ExportName, subjectOf } from './export-names.ts';
import { type HeaderFacts, headerFacts } from './header-facts.ts';

export type GenomeProtein = ProteinRecord & HeaderFacts & Pick<ExportName, 'exportId'>;

export interface Gene {
  /** Its locus tag or, without one, its id in the gene models. A protein with neither is its own gene. */
  id: string;
  proteins: number[];
}

export function genomeProtein(record: ProteinRecord, exportId: string): GenomeProtein {
  const header = headerFacts(record.id, record.description);
  const loci = record.loci?.length ? record.loci : (header.loci ?? []);
  const name = header.name === record.id ? '' : header.name;
  return { ...header, ...record, name, gene: record.gene ?? header.gene, loci, exportId };
}

/** Proteins are named by their positions in the list that it was made from. */
export class Genome {
  readonly proteins: GenomeProtein[];
  readonly genes: Gene[];
  private readonly geneByProtein: Gene[] = [];

  constructor(records: ProteinRecord[], names: ExportName[]) {
    this.proteins = records.map((record, i) => genomeProtein(record, names[i].exportId));
    const idOf = (protein: number): string => {
      const { id, gene } = this.proteins[protein];
      return gene ?? subjectOf({ ...names[protein], fastaId: id }, '').id;
    };
    this.genes = [...Map.groupBy(records.keys(), idOf)].map(([id, proteins]) => ({ id, proteins }));
    for (const gene of this.genes) for (const protein of gene.proteins) this.geneByProtein[protein] = gene;
  }

  geneOf(protein: number): Gene {
    return this.geneByProtein[protein];
  }
}
