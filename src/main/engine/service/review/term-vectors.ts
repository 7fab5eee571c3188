import { sum } from '../../base/arrays.ts';
import { inputError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { quantiseVectors } from '../../store/ontology-tables.ts';
import { loadTermVectors } from '../tools/encoding/vector-files.ts';
import type { Review } from './review.ts';

/** Releases of GO that lie years apart still share far more of their terms than this. */
const MIN_SHARE = 0.5;

/**
 * Replaces the vectors by which a project finds related terms and similar proteins. No score or export depends on
 * them. Returns the number of the project's terms that the file has.
 */
export async function adoptVectors({ project }: Review, file: string, task: Task): Promise<number> {
  const vectors = await loadTermVectors(file, project.ontology, task);
  const [covered, all] = [sum(vectors.covers), vectors.covers.length];
  const share = `${covered.toLocaleString('en')} of the project's ${all.toLocaleString('en')} terms`;
  if (covered < MIN_SHARE * all)
    throw inputError(
      file,
      undefined,
      `has vectors for only ${share}. Train the encoder on the project's release of GO`,
    );
  if (covered < all) task.note(`${file} has vectors for ${share}. The others will have no related terms.`);
  project.replaceVectors(quantiseVectors(vectors));
  return covered;
}
