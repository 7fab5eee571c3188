import { listAt, range } from '../../base/arrays.ts';
import { contract, type ProteinTerms, reconcile } from '../../reconcile/reconcile.ts';
import type { Workers } from '../../workers/workers.ts';

/** Isotonic regression of many proteins at once on the device. Undefined if it does not converge. */
export async function projectOnDevice(workers: Workers, proteins: ProteinTerms[]): Promise<Float64Array[] | undefined> {
  const [scores, edges]: number[][] = [[], []];
  const places = proteins.map(({ parents, score }) => {
    const { scored = range(score.length), edges: own } = contract(parents, score);
    const first = scores.length;
    scored.forEach((term, i) => {
      scores.push(score[term]);
      for (const parent of listAt(own, i)) edges.push(first + parent, first + i);
    });
    return { first, scored };
  });
  const { pool, backend } = await workers.device();
  const solved = await pool.run('projectBatch', {
    backend,
    scores: new Float32Array(scores),
    edges: new Int32Array(edges),
  });
  return (
    solved &&
    proteins.map((protein, at) => {
      const { first, scored } = places[at];
      const score = Float64Array.from(protein.score);
      for (const [i, term] of scored.entries()) score[term] = Math.min(1, Math.max(0, solved[first + i]));
      // This removes what rounding has left of the violations, and fills in the unscored terms.
      return reconcile('max', { ...protein, score }, { id: new Int32Array() });
    })
  );
}
