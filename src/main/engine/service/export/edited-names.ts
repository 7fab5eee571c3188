// A curator's names in GO's formats, which carry no proposed name.
import type { Rulings } from '../../curation/decisions.ts';
import { safeLocalId } from '../../formats/text/identifiers.ts';
import { type ExportName, subjectOf } from '../../genome/export-names.ts';
import type { Project } from '../../store/project/project.ts';
import type { Review } from '../review/review.ts';

const knownGenes = new WeakMap<Project, Map<string, number[]>>();

/** By the id that exports give the gene. A protein without isoforms is its own gene. */
export function proteinsByGene(project: Project): Map<string, number[]> {
  const genes =
    knownGenes.get(project) ??
    Map.groupBy(project.proteins.keys(), (protein) => subjectOf(project.proteins[protein], '').id);
  knownGenes.set(project, genes);
  return genes;
}

/** Those of the protein's gene, which the longest edited isoform names. `after` has rulings that replace the standing ones. */
export function editedGeneNames(
  review: Review,
  protein: number,
  after?: Map<number, Rulings>,
): Pick<ExportName, 'symbol' | 'name'> {
  const { project } = review;
  const own = project.proteins[protein];
  const edits = (proteinsByGene(project).get(subjectOf(own, '').id) ?? [])
    .toSorted((a, b) => project.proteins[b].length - project.proteins[a].length)
    .map((isoform) => (after?.get(isoform) ?? review.rulings(isoform)).names?.names);
  const [symbol, product] = (['symbol', 'product'] as const).map(
    (field) => edits.find((edit) => edit?.[field] !== undefined)?.[field],
  );
  // GO requires a symbol, so an id stands in for one that was removed.
  const standIn = (): string => own.geneId || safeLocalId(project.record(protein).locusTag ?? '') || own.exportId;
  return {
    symbol: symbol === undefined ? own.symbol : symbol.replace(/[\s|]+/g, '_') || standIn(),
    name: product ?? own.name,
  };
}
