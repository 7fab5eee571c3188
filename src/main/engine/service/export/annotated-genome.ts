// A project's genes in their places, with their names and terms.
import { NO_NAME } from '../../../contract/names.ts';
import { ASPECT_NAMES } from '../../../contract/review.ts';
import { quote, UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import {
  type AnnotatedContig,
  type AnnotatedGene,
  type AnnotatedProtein,
  type GeneTerm,
  lociOf,
} from '../../formats/sequences/annotated-gene.ts';
import { withoutEmpty } from '../../formats/sequences/gene-model.ts';
import { cover } from '../../formats/sequences/locations.ts';
import type { Contig, Locus, ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { headerFacts } from '../../genome/header-facts.ts';
import { isPlaceholder } from '../../genome/names/product-name.ts';
import { isProkaryote } from '../../genome/organism.ts';
import { genomeOf } from '../review/genome-of.ts';
import { namesOf } from '../review/names.ts';
import type { Review } from '../review/review.ts';
import { type ExportedProtein, paced, proteinExporter } from './annotations.ts';
import { type ModelFiles, type OwnModels, readOwnModels } from './own-models.ts';

export interface GenomeRequest extends ModelFiles {
  /** Numbers the genes along the contigs, as `PREFIX_00005`, in place of their own locus tags. */
  locusPrefix?: string;
  /** Proposed names outrank those of the input. */
  replaceNames?: boolean;
}

type Annotation = Pick<AnnotatedProtein, 'product' | 'ec' | 'terms' | 'inferences'> & { symbol?: string };

const LOCUS_TAG_STEP = 5;

export function geneTerms({ project: { ontology, termNames } }: Review, { rows }: ExportedProtein): GeneTerm[] {
  return rows.map(({ goId, evidence, reference }) => {
    const term = ontology.find(goId) as number;
    return { goId, evidence, reference, name: termNames[term], aspect: ASPECT_NAMES[ontology.graph.aspects[term]] };
  });
}

export function proteinAnnotator(review: Review, request: GenomeRequest): (protein: number) => Annotation {
  const exportProtein = proteinExporter(review);
  return (protein) => {
    const exported = exportProtein(protein);
    const terms = geneTerms(review, exported);
    const { product, symbol, ec } = namesOf(review, exported, request.replaceNames);
    const sources = [product, ...ec]
      .map(({ source }) => source)
      .concat(exported.rows.flatMap(({ withFrom }) => withFrom.slice(0, 1)));
    const inferences = Object.entries(INFERENCES).flatMap(([prefix, kind]) =>
      sources
        .filter((id) => id.startsWith(prefix))
        .slice(0, 1)
        .map((id) => `${kind}:${id}`),
    );
    return { product: product.value, symbol: symbol?.value, ec: ec.map(({ value }) => value), terms, inferences };
  };
}

/** INSDC's kind of inference from each database that it knows. */
const INFERENCES = { 'UniProtKB:': 'similar to AA sequence', 'InterPro:': 'protein motif' };

export function ownModelsOf(review: Review, { gff, genome }: ModelFiles, task: Task): Promise<OwnModels | undefined> {
  return Promise.resolve(gff ? readOwnModels(review.project, { gff, genome }, task) : undefined);
}

/** A protein at one of its loci. */
interface Placement {
  id: string;
  gene: string;
  record: ProteinRecord;
  locus: Locus;
  /** In the project. A model of the user's file may have none. */
  protein?: number;
}

type PlacedGene = Omit<AnnotatedGene, 'proteins'> & { placements: Placement[]; locus: Locus };

function placementsOf(review: Review, own: OwnModels | undefined): Placement[] {
  const genome = genomeOf(review.project);
  if (own)
    return own.proteins.flatMap(({ record }, i) => {
      const protein = own.matches[i];
      const { id } = record;
      const sequence = protein === undefined ? record.sequence : genome.proteins[protein].sequence;
      return (record.loci ?? []).map((locus) => ({
        id,
        gene: record.gene ?? id,
        record: { ...record, sequence },
        locus,
        protein,
      }));
    });
  return genome.proteins.flatMap((record, protein) =>
    (record.loci ?? []).map((locus, copy) => {
      const suffix = copy === 0 ? '' : `_${copy + 1}`;
      return { id: record.exportId + suffix, gene: genome.geneOf(protein).id + suffix, record, locus, protein };
    }),
  );
}

/** Each contig's genes by position, under their final names. */
function placedGenes(
  review: Review,
  { locusPrefix }: GenomeRequest,
  own: OwnModels | undefined,
): Map<Contig, PlacedGene[]> {
  if (locusPrefix !== undefined && !/^[A-Za-z][A-Za-z0-9]{2,11}$/.test(locusPrefix))
    throw new UserError(
      'bad-input',
      `A locus tag prefix has 3 to 12 letters and digits and starts with a letter, unlike ${quote(locusPrefix)}.`,
    );
  const groups = Map.groupBy(placementsOf(review, own), ({ gene, locus }) => `${locus.contig}\t${gene}`);
  const coding = [...groups.values()].map((placements): PlacedGene => {
    const [{ gene, record, locus }] = placements;
    return {
      id: gene,
      locusTag: record.locusTag,
      xrefs: record.geneXrefs ?? [],
      notes: record.geneNotes ?? [],
      placements,
      locus,
    };
  });
  const byContig = Map.groupBy(coding, ({ locus }) => locus.contig);
  const contigs = new Map((own?.contigs ?? review.project.contigs()).map((contig) => [contig.name, contig]));
  for (const name of byContig.keys())
    if (!contigs.has(name)) contigs.set(name, { name, length: 0, isCircular: false, otherGenes: [] });
  const taken = new Set(coding.map(({ id }) => id));
  const hasTags = coding.some(({ locusTag }) => locusTag);
  let number = 0;
  const genesOf = ({ name, otherGenes }: Contig): PlacedGene[] => {
    // A further RNA of a gene that is already there is no gene of its own.
    const others = otherGenes.flatMap((other): PlacedGene[] => {
      const { gene, symbol, locus } = other;
      const id = gene ?? `${name}_${locus.parts[0].start}`;
      const isSameLocus = taken.has(id) && (hasTags || !symbol);
      const free = taken.has(id) ? `${id}_${locus.parts[0].start}` : id;
      taken.add(free);
      return isSameLocus
        ? []
        : [
            {
              id: free,
              locusTag: hasTags ? gene : undefined,
              symbol,
              xrefs: [],
              notes: [],
              placements: [],
              other,
              locus,
            },
          ];
    });
    const genes = [...(byContig.get(name) ?? []), ...others].sort(
      (a, b) => cover(a.locus.parts).start - cover(b.locus.parts).start,
    );
    if (locusPrefix === undefined) return genes;
    return genes.map((gene) => {
      const tag = `${locusPrefix}_${`${++number * LOCUS_TAG_STEP}`.padStart(5, '0')}`;
      return { ...gene, id: tag, locusTag: tag };
    });
  };
  return new Map([...contigs.values()].map((contig) => [contig, genesOf(contig)]));
}

/** What the request calls a protein's gene, where that is not its name in the project. */
export async function geneNames(
  review: Review,
  request: GenomeRequest,
  task: Task,
): Promise<(protein: number) => string | undefined> {
  if (!request.gff && request.locusPrefix === undefined) return () => undefined;
  const genes = [...placedGenes(review, request, await ownModelsOf(review, request, task)).values()].flat();
  if (genes.length === 0)
    throw new UserError('bad-input', 'Locus tags follow the places of the genes. Give their GFF3 or GTF with --gff.');
  const names = new Map(
    genes.reverse().flatMap(({ id, placements }) => placements.map(({ protein }) => [protein, id])),
  );
  return (protein) => names.get(protein);
}

/** From the user's own models, if given, and otherwise from the project's. */
export async function annotatedContigs(
  review: Review,
  request: GenomeRequest,
  own: OwnModels | undefined,
  task: Task,
): Promise<AnnotatedContig[]> {
  const annotate = proteinAnnotator(review, request);
  const annotateGene = ({ placements, locus: _, ...gene }: PlacedGene): AnnotatedGene => {
    const proteins = placements.map(({ id, record, locus, protein }) => {
      const { name, symbol } = headerFacts(id, record.description);
      const ours =
        protein === undefined
          ? { product: NO_NAME, ec: [], terms: [], inferences: [], symbol: undefined }
          : annotate(protein);
      // The names in the user's gene models are their own too.
      const keeps = own !== undefined && !request.replaceNames;
      const edited = (protein !== undefined && review.editedNames(protein)) || {};
      const theirs = keeps
        ? withoutEmpty({
            product: edited.product || isPlaceholder(name) ? undefined : name,
            symbol: edited.symbol !== undefined || symbol === gene.id ? undefined : symbol,
            ec: edited.ec ? undefined : record.ec,
          })
        : {};
      const code = locus.code ?? (isProkaryote(review.project.run.lineage) ? 11 : 1);
      return {
        id,
        accession: record.accession,
        xrefs: record.xrefs ?? [],
        notes: record.notes ?? [],
        locus: { ...locus, code },
        sequence: record.sequence,
        ...ours,
        ...theirs,
      } as AnnotatedProtein & Annotation;
    });
    return { ...gene, symbol: gene.symbol ?? proteins.find(({ symbol }) => symbol)?.symbol, proteins };
  };
  const placed = placedGenes(review, request, own);
  const genes = await Array.fromAsync(paced([...placed.values()].flat(), task, annotateGene));
  const byContig = Map.groupBy(genes, (gene) => lociOf(gene)[0].contig);
  return [...placed.keys()].map((contig) => ({ ...contig, genes: byContig.get(contig.name) ?? [] }));
}
