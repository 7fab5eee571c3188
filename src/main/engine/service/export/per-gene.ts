import type { Task } from '../../base/task.ts';
import type { Gene } from '../../genome/genome.ts';
import { requireConsistent } from '../make/method-trials.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { type ChosenRows, chooseRows, paced } from './annotations.ts';

export interface ChosenGene {
  id: string;
  isoforms: ChosenRows[];
}

/** Visits each gene under its locus tag, or its own id, with the exported terms of all its isoforms. */
export function eachLocus<T>(
  review: Review,
  task: Task,
  visit: (gene: ChosenGene) => T,
  genes: Gene[] = genomeOf(review.project).genes,
): AsyncGenerator<T> {
  requireConsistent(review.project.run.method);
  return paced(genes, task, ({ id, proteins }) =>
    visit({ id, isoforms: proteins.map((protein) => chooseRows(review, protein)) }),
  );
}
