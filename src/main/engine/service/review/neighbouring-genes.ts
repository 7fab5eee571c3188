import type { NeighbourGene, Neighbourhood, Span } from '../../../contract/protein.ts';
import type { TermNode } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import type { Locus, OtherGene } from '../../formats/sequences/protein-record.ts';
import type { Project } from '../../store/project/project.ts';
import { genomeOf } from './genome-of.ts';
import type { QueueSources } from './queue.ts';

const GENES_EACH_SIDE = 5;

/** A gene on its contig: one of its proteins, or a gene that gives none. */
interface PlacedGene extends Pick<NeighbourGene, 'span' | 'isReverse' | 'protein'> {
  other?: OtherGene;
}

interface GeneOrder {
  genes: PlacedGene[];
  /** The contig's length if it is a circle, and otherwise 0. */
  circumference: number;
}

const geneMaps = new WeakMap<Project, GeneMap>();

/** Undefined for a protein that came without gene models. */
export function viewNeighbourhood(
  { review, index, labels }: QueueSources,
  protein: number,
  nodes: TermNode[],
): Neighbourhood | undefined {
  const { project, ancestry } = review;
  const geneMap = geneMaps.get(project) ?? new GeneMap(project);
  geneMaps.set(project, geneMap);
  const around = geneMap.around(protein);
  const own = new Set(nodes.map(({ term }) => term));
  const genes = around?.genes.map(({ protein: each, other, span, isReverse }): NeighbourGene => {
    if (each === undefined) {
      const { type = '', gene = type, symbol, product = type } = other ?? {};
      return { gene, symbol, product, span, isReverse, sharedTerms: [] };
    }
    const { id, name, symbol } = labels.of(each);
    const stated = ancestry.walker.closure(index.exported[each].map(({ term }) => term));
    return {
      protein: each,
      proteinId: id,
      gene: genomeOf(project).geneOf(each).id,
      symbol,
      product: name,
      span,
      isReverse,
      sharedTerms: [...stated].filter((term) => own.has(term)),
    };
  });
  return around && genes && { contig: around.contig, genes };
}

/** The order of the genes on each contig. */
class GeneMap {
  private readonly project: Project;
  private readonly contigs = new Map<string, GeneOrder>();

  constructor(project: Project) {
    this.project = project;
    const add = (contig: string, gene: PlacedGene): void => {
      if (!this.contigs.get(contig)?.genes.push(gene)) this.contigs.set(contig, { genes: [gene], circumference: 0 });
    };
    for (const { name, length, isCircular, otherGenes } of project.contigs({ withBases: false })) {
      this.contigs.set(name, { genes: [], circumference: isCircular ? length : 0 });
      for (const other of otherGenes) add(name, { ...placeOf(other.locus), other });
    }
    const genome = genomeOf(project);
    for (const { proteins } of genome.genes) {
      const [locus] = genome.proteins[proteins[0]].loci ?? [];
      if (locus) add(locus.contig, { ...placeOf(locus), protein: proteins[0] });
    }
    for (const { genes } of this.contigs.values()) genes.sort((a, b) => a.span[0] - b.span[0]);
  }

  around(protein: number): { contig: string; genes: PlacedGene[] } | undefined {
    const genome = genomeOf(this.project);
    const [first] = genome.geneOf(protein).proteins;
    const contig = genome.proteins[first].loci?.[0]?.contig;
    const order = contig === undefined ? undefined : this.contigs.get(contig);
    if (contig === undefined || !order) return undefined;
    const { genes, circumference } = order;
    const at = genes.findIndex((each) => each.protein === first);
    const wraps = circumference > 0 && genes.length > 2 * GENES_EACH_SIDE;
    const near = range(2 * GENES_EACH_SIDE + 1).flatMap((step): PlacedGene[] => {
      const position = at + step - GENES_EACH_SIDE;
      const turns = Math.floor(position / genes.length);
      if (turns !== 0 && !wraps) return [];
      const gene = genes[position - turns * genes.length];
      const span = gene.span.map((base) => base + turns * circumference) as Span;
      return [{ ...gene, span, protein: position === at ? protein : gene.protein }];
    });
    return { contig, genes: near };
  }
}

function placeOf({ parts }: Locus): Pick<PlacedGene, 'span' | 'isReverse'> {
  const own = parts.filter(({ contig }) => !contig);
  return {
    span: [Math.min(...own.map(({ start }) => start)), Math.max(...own.map(({ end }) => end))],
    isReverse: parts[0].isReverse,
  };
}
