import type { Task } from '../../base/task.ts';
import type { Gene } from '../../genome/genome.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { type ExportedGene, paced, proteinExporter } from './annotations.ts';

/** Visits each gene under its locus tag, or its own id, with the rows of all its isoforms. */
export function eachLocus<T>(
  review: Review,
  task: Task,
  visit: (gene: ExportedGene) => T,
  genes: Gene[] = genomeOf(review.project).genes,
): AsyncGenerator<T> {
  const exportProtein = proteinExporter(review);
  return paced(genes, task, ({ id, proteins }) => {
    const isoforms = proteins.map((protein) => exportProtein(protein));
    return visit({ id, isoforms, rows: isoforms.flatMap(({ rows }) => rows) });
  });
}
