import { range } from '../base/arrays.ts';
import type { ProteinInput } from '../predict/evidence.ts';
import type { NetworkOutput } from '../predict/network-jobs.ts';
import type { NetworkWeights } from '../predict/network-weights.ts';
import type { SeededBatch } from '../search/search.ts';
import { type Span, sequenceAt } from '../search/sequences.ts';
import type { Workers } from './workers.ts';

/** The share of a batch's time that seeding takes, for progress reports. */
export const SEEDING_SHARE = 0.4;

export async function inferNetwork(
  workers: Workers,
  weights: NetworkWeights,
  proteins: Uint8Array[],
): Promise<NetworkOutput> {
  // A reference of a few proteins has no term common enough to learn.
  if (weights.outputBias.data.length === 0) {
    return { probabilities: proteins.map(() => new Float32Array()), embeddings: proteins.map(() => new Uint8Array()) };
  }
  const { pool, backend } = await workers.device();
  return pool.run('runNetwork', { backend, weights, proteins });
}

/** Aligns a span of queries and runs the network on it, side by side. */
export async function gatherInputs(
  workers: Workers,
  batch: SeededBatch,
  span: Span,
  weights: NetworkWeights,
): Promise<{ inputs: ProteinInput[]; embeddings: Uint8Array[] }> {
  const residues = range(span.end - span.first).map((i) => sequenceAt(batch.queries, span.first + i));
  const [hits, { probabilities, embeddings }] = await Promise.all([
    workers.threads.run('findHits', { ...batch, span }),
    inferNetwork(workers, weights, residues),
  ]);
  return {
    inputs: residues.map(({ length }, i) => ({ length, hits: hits[i], network: probabilities[i] })),
    embeddings,
  };
}
