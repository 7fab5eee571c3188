// One row for each gene, with its names, what is known of it, its best hit and its terms.
import type { Sourced } from '../../../contract/names.ts';
import { ASPECT_NAMES } from '../../../contract/review.ts';
import type { Task } from '../../base/task.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { bestHitOf, knowledgeOfGene, namesOfGene, termsOfGene } from '../genome/gene-summary.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { type GenomeRequest, geneNames } from './annotated-genome.ts';
import type { Layout } from './annotations.ts';
import { type ChosenGene, eachLocus } from './per-gene.ts';

const HEADING =
  `gene product symbol ec knowledge best_hit best_hit_name identity go_function go_process go_component term_names proteins
  product_source product_confidence symbol_source symbol_confidence ec_source ec_confidence domains ko other_ec`.split(
    /\s+/,
  );

export async function geneTableLayout(review: Review, request: GenomeRequest, task: Task): Promise<Layout> {
  const { project } = review;
  const { ontology, termNames } = project;
  const nameOf = await geneNames(review, request, task);
  const genome = genomeOf(project);
  // Proteins from FASTA find their genes in the user's gene models, or in headers such as Ensembl's.
  const geneOf = (protein: number): string => {
    const { gene, geneAliases = [] } = genome.proteins[protein];
    return nameOf(protein) ?? gene ?? geneAliases[0] ?? genome.geneOf(protein).id;
  };
  const genes = [...Map.groupBy(genome.proteins.keys(), geneOf)].map(([id, proteins]) => ({ id, proteins }));
  const rowOf = ({ id, isoforms }: ChosenGene): string[] => {
    const proteins = isoforms.map(({ protein }) => protein);
    const names = namesOfGene(review, isoforms, request.replaceNames);
    const hit = bestHitOf(review, proteins);
    const terms = termsOfGene(
      ontology.graph,
      isoforms.flatMap(({ chosen }) => chosen),
    );
    const functions = isoforms.map(({ protein, curated, chosen }) => ({
      protein,
      known: review.policy.functionKnown(curated, chosen),
    }));
    const byAspect = ASPECT_NAMES.map((_, aspect) => terms.filter((term) => ontology.graph.aspects[term] === aspect));
    const findings = isoforms.flatMap(({ protein }) => project.findings.of(protein));
    const found = (kind: string): string =>
      [
        ...new Set(
          findings
            .filter((each) => each.kind === kind)
            .map(({ id, start, end }) => (start ? `${id}:${start}-${end}` : id)),
        ),
      ].join(';');
    const listed = (values: (Sourced | undefined)[], field: keyof Sourced): string =>
      values.map((each) => each?.[field] ?? '').join(';');
    const columns = [[names.product], [names.symbol], names.ec];
    const cells = [
      id,
      ...columns.map((values) => listed(values, 'value')),
      knowledgeOfGene(review, functions),
      hit?.xref ?? '',
      hit?.name ?? '',
      hit ? Math.round(100 * hit.identity) : '',
      ...byAspect.map((own) => own.map((term) => ontology.terms[term].id).join(';')),
      byAspect.flatMap((own) => own.map((term) => termNames[term])).join('; '),
      isoforms.map(({ protein }) => genome.proteins[protein].id).join(';'),
      ...columns.flatMap((values) => [
        listed(values, 'source'),
        listed(
          values.filter((each) => each?.confidence),
          'confidence',
        ),
      ]),
      ...['domain', 'ko', 'ec'].map(found),
    ];
    return [textRow(cells)];
  };
  return { header: textRow(HEADING), groups: eachLocus(review, task, rowOf, genes) };
}
