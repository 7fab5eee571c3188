// A project's genes in their places, with their names and terms.
import { ASPECT_NAMES } from '../../../contract/review.ts';
import type { Task } from '../../base/task.ts';
import {
  type AnnotatedContig,
  type AnnotatedGene,
  type AnnotatedProtein,
  lociOf,
} from '../../formats/sequences/annotated-gene.ts';
import type { Contig, GeneFacts, Locus } from '../../formats/sequences/protein-record.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { paced, proteinExporter } from './annotations.ts';
import type { ModelFiles, OwnModels } from './own-models.ts';

export type GenomeRequest = ModelFiles;

type Annotation = Pick<AnnotatedProtein, 'product' | 'ec' | 'terms' | 'inferences'> & { symbol?: string };

/** The last answer is kept, since the rows of one protein ask in turn. */
export function proteinAnnotator(review: Review): (protein: number) => Annotation {
  const { ontology, termNames } = review.project;
  const genome = genomeOf(review.project);
  const exportProtein = proteinExporter(review);
  let last: { protein: number; annotation: Annotation } | undefined;
  return (protein) => {
    if (last?.protein === protein) return last.annotation;
    const terms = exportProtein(protein).rows.map(({ goId, evidence, reference }) => {
      const term = ontology.find(goId) as number;
      return { goId, evidence, reference, name: termNames[term], aspect: ASPECT_NAMES[ontology.graph.aspects[term]] };
    });
    const { name, symbol, ec = [] } = genome.proteins[protein];
    last = { protein, annotation: { product: name, symbol, ec, terms, inferences: [] } };
    return last.annotation;
  };
}

/** A protein at one of its loci. */
interface Placement {
  id: string;
  gene: string;
  facts: GeneFacts;
  locus: Locus;
  /** In the project. A model of the user's file may have none. */
  protein?: number;
  sequence: string;
}

function placementsOf(review: Review, own: OwnModels | undefined): Placement[] {
  const genome = genomeOf(review.project);
  if (own)
    return own.proteins.flatMap(({ record }, i) => {
      const protein = own.matches[i];
      const sequence = protein === undefined ? record.sequence : genome.proteins[protein].sequence;
      return (record.loci ?? []).map((locus) => ({
        id: record.id,
        gene: record.gene ?? record.id,
        facts: record,
        locus,
        protein,
        sequence,
      }));
    });
  return genome.proteins.flatMap((facts, protein) =>
    (facts.loci ?? []).map((locus, copy) => {
      const suffix = copy === 0 ? '' : `_${copy + 1}`;
      const { exportId, sequence } = facts;
      return { id: exportId + suffix, gene: genome.geneOf(protein).id + suffix, facts, locus, protein, sequence };
    }),
  );
}

/** From the user's own models, if given, and otherwise from the project's. */
export async function annotatedContigs(
  review: Review,
  _request: GenomeRequest,
  own: OwnModels | undefined,
  task: Task,
): Promise<AnnotatedContig[]> {
  const annotate = proteinAnnotator(review);
  const geneOf = (placements: Placement[]): AnnotatedGene => {
    const proteins = placements.map(({ id, facts: { accession, xrefs = [] }, locus, protein, sequence }) => {
      const annotation =
        protein === undefined
          ? { product: '', ec: [], terms: [], inferences: [], symbol: undefined }
          : annotate(protein);
      return { id, accession, xrefs, locus, sequence, ...annotation };
    });
    const [{ gene, facts }] = placements;
    return {
      id: gene,
      locusTag: facts.locusTag,
      symbol: proteins.find(({ symbol }) => symbol)?.symbol,
      xrefs: facts.geneXrefs ?? [],
      proteins,
    };
  };
  const groups = Map.groupBy(placementsOf(review, own), ({ gene, locus }) => `${locus.contig}\t${gene}`);
  const genes = await Array.fromAsync(paced([...groups.values()], task, geneOf));
  const known: Contig[] = own?.contigs ?? [];
  const byContig = Map.groupBy(genes, (gene) => lociOf(gene)[0].contig);
  const contigs = new Map(known.map((contig) => [contig.name, contig]));
  for (const name of byContig.keys())
    if (!contigs.has(name)) contigs.set(name, { name, length: 0, isCircular: false, otherGenes: [] });
  return [...contigs.values()].map((contig) => ({ ...contig, genes: byContig.get(contig.name) ?? [] }));
}
