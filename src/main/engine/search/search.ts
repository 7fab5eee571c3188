import { sharedArray } from '../base/arrays.ts';
import type { Pool } from '../base/pool.ts';
import { type Chain, findChains, type Hiding, packChains } from './chains.ts';
import { findHits, type HitJob } from './hits.ts';
import { PADDING, queryCode } from './scoring.ts';
import {
  maskSequences,
  packSequences,
  type Queries,
  type Sequences,
  type Span,
  splitEvenly,
  type Targets,
} from './sequences.ts';

export const searchJobs = { maskSequences, findChains, findHits };
type SearchPool = Pool<typeof searchJobs>;

/** The whole reference is read once for each batch of queries, so batches should be this large. */
export const BATCH_RESIDUES = 3_000_000;
const BLOCK_RESIDUES = 14_000_000;
const CHUNK_PROTEINS = 128;

/** A batch of queries whose candidate targets are known. `findHits` aligns any span of it. */
export type SeededBatch = Omit<HitJob, 'span'>;

export function prepareTargets(
  sequences: readonly string[],
  pool: SearchPool,
  preferred = sequences.length,
): Promise<Targets> {
  return mask({ ...packSequences(sequences), preferred }, pool);
}

function prepareQueries(sequences: readonly string[], pool: SearchPool): Promise<Queries> {
  const packed = packSequences(sequences);
  const codes = sharedArray<Uint8Array>(Uint8Array, packed.residues.length).fill(queryCode(PADDING, 0));
  return mask({ ...packed, codes }, pool);
}

/** A batch whose candidates another tool has found. */
export async function givenBatch(
  sequences: readonly string[],
  targets: Targets,
  pool: SearchPool,
  chains: Chain[][],
): Promise<SeededBatch> {
  return { queries: await prepareQueries(sequences, pool), targets, chains: [packChains(chains)] };
}

export async function seedBatch(
  sequences: readonly string[],
  targets: Targets,
  pool: SearchPool,
  options: { hiding?: Hiding; onProgress: (share: number) => void },
): Promise<SeededBatch> {
  const queries = await prepareQueries(sequences, pool);
  const blocks = splitEvenly(targets, pool.size * Math.ceil(targets.residues.length / BLOCK_RESIDUES / pool.size));
  const chains = await Promise.all(
    blocks.map(async (block) => {
      const found = await pool.run('findChains', { queries, targets, block, hiding: options.hiding });
      options.onProgress(1 / blocks.length);
      return found;
    }),
  );
  return { queries, targets, chains, hiding: options.hiding };
}

/** Spans small enough to keep every thread busy to the end. */
export function spansOf(count: number): Span[] {
  return Array.from({ length: Math.ceil(count / CHUNK_PROTEINS) }, (_, i) => ({
    first: i * CHUNK_PROTEINS,
    end: Math.min(count, (i + 1) * CHUNK_PROTEINS),
  }));
}

async function mask<Packed extends Sequences>(sequences: Packed, pool: SearchPool): Promise<Packed> {
  await Promise.all(splitEvenly(sequences, pool.size).map((span) => pool.run('maskSequences', { sequences, span })));
  return sequences;
}
