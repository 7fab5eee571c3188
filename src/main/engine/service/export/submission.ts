// The files that NCBI takes.
import { quote, UserError } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import type { AnnotatedContig } from '../../formats/sequences/annotated-gene.ts';
import { featureTableLines } from '../../formats/sequences/write-feature-table.ts';
import { genBankLines } from '../../formats/sequences/write-genbank.ts';
import { DEFAULT_GROUP } from '../../genome/export-names.ts';
import { hasTranscripts } from '../../genome/organism.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { annotatedContigs, type GenomeRequest, ownModelsOf } from './annotated-genome.ts';
import type { Layout } from './annotations.ts';
import { withBases } from './with-bases.ts';

export async function featureTableLayout(review: Review, request: GenomeRequest, task: Task): Promise<Layout> {
  const { run, settings } = review.project;
  const contigs = await submittedContigs(review, request, false, task);
  const untagged = contigs.flatMap(({ genes }) => genes).filter(({ locusTag }) => !locusTag);
  if (untagged.length > 0)
    task.note(
      `Genes without a locus tag, which have their own id as one: ${untagged.length}. NCBI wants tags with the prefix that it has registered for you.`,
    );
  const codeOf = ({ genes }: AnnotatedContig): number | undefined =>
    genes.find(({ proteins }) => proteins.length > 0)?.proteins[0].locus.code;
  const byCode = Map.groupBy(contigs.filter(codeOf), codeOf);
  if (byCode.size > 1) {
    const listed = [...byCode].map(([code, [{ name }]]) => `${code} on ${quote(name)}`).join(', ');
    task.note(
      `The contigs differ in their genetic code (${listed}). NCBI takes it from their FASTA headers, such as [location=mitochondrion] [mgcode=4].`,
    );
  }
  const centre = settings.export.group || DEFAULT_GROUP;
  return {
    header: '',
    groups: contigs.values().map((contig) => featureTableLines(contig, hasTranscripts(run.lineage), centre)),
  };
}

export async function genBankLayout(review: Review, request: GenomeRequest, task: Task): Promise<Layout> {
  const { organism, taxon, lineage } = review.project.run;
  const contigs = await submittedContigs(review, request, true, task);
  const lacking = contigs.find(({ bases, genes }) => !bases && genes.length > 0);
  if (lacking) {
    const cause = request.genome
      ? `${request.genome} has no contig ${quote(lacking.name)}.`
      : `The project lacks the bases of ${quote(lacking.name)}. Give the genome's FASTA with --genome.`;
    throw new UserError('bad-input', cause);
  }
  const source = { organism, taxon, hasTranscripts: hasTranscripts(lineage), date: new Date() };
  return {
    header: '',
    groups: contigs.values().flatMap((contig) => (contig.bases ? genBankLines(contig, contig.bases, source) : [])),
  };
}

async function submittedContigs(
  review: Review,
  request: GenomeRequest,
  needsBases: boolean,
  task: Task,
): Promise<AnnotatedContig[]> {
  const own = await ownModelsOf(review, request, task);
  const contigs = await annotatedContigs(review, request, own, task);
  if (!contigs.some(({ genes }) => genes.some(({ proteins }) => proteins.length > 0)))
    throw new UserError(
      'bad-input',
      'The project does not know where its genes lie. Give their GFF3 or GTF with --gff.',
    );
  const tally = new Tally();
  for (const { id, loci, flags } of own?.proteins.map(({ record }) => record) ?? genomeOf(review.project).proteins) {
    if (!loci?.length) tally.add('Proteins left out, since they have no usable place', quote(id));
    if (flags.some((flag) => flag.includes('stop')))
      tally.add('Proteins with a stop inside, which NCBI takes only as pseudogenes', quote(id));
  }
  for (const contig of contigs) {
    // Neither file can place a part on a contig that has no accession yet.
    const [whole, split] = [false, true].map((is) =>
      contig.genes.filter(
        ({ proteins }) => proteins.some(({ locus }) => locus.parts.some((part) => part.contig)) === is,
      ),
    );
    for (const { id } of split) tally.add('Genes left out, since they are spliced across contigs', quote(id));
    contig.genes = whole;
  }
  for (const note of tally.notes()) task.note(note);
  return request.genome ? withBases(contigs, request.genome, needsBases, task) : contigs;
}
