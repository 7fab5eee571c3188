import { listAt, range } from '../../base/arrays.ts';
import { contract, type ProteinTerms, reconcile } from '../../reconcile/reconcile.ts';
import type { Workers } from '../../workers/workers.ts';

/** Starting a GPU takes seconds, so it is tried only where the CPU would need longer than this. */
const WORTH_TRYING_MS = 10_000;

/** Gives what solves each batch in turn. Unless the device was named, the CPU and a GPU race on the first. */
export function fasterProjection<Protein extends ProteinTerms>(
  workers: Workers,
  onCpu: (batch: Protein[]) => Float64Array[],
  { isNamed, batches, onUnsettled }: { isNamed: boolean; batches: number; onUnsettled(): void },
): (batch: Protein[]) => Promise<Float64Array[]> {
  let usesDevice: boolean | undefined = isNamed || undefined;
  return async (batch) => {
    const projected = usesDevice && (await projectOnDevice(workers, batch));
    if (projected) return projected;
    if (usesDevice) onUnsettled();
    const started = performance.now();
    const exact = onCpu(batch);
    const limit = performance.now() - started;
    usesDevice ??= limit * batches > WORTH_TRYING_MS && (await isFasterOnGpu(workers, batch, limit));
    return exact;
  };
}

async function isFasterOnGpu(workers: Workers, batch: ProteinTerms[], limit: number): Promise<boolean> {
  if (!['cuda', 'webgpu'].includes((await workers.device()).backend.name)) return false;
  // The first call compiles the shaders.
  await projectOnDevice(workers, batch.slice(0, 1));
  const started = performance.now();
  return (await projectOnDevice(workers, batch)) !== undefined && performance.now() - started < limit;
}

/** Isotonic regression of many proteins at once on the device. Undefined if it does not settle. */
async function projectOnDevice(workers: Workers, proteins: ProteinTerms[]): Promise<Float64Array[] | undefined> {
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
