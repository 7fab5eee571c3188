// Finds near-identical sequences in one pass, by shared min-hashes and then an alignment.

import { alignInBand } from './banded-alignment.ts';
import { queryCode } from './scoring.ts';
import { countOf, type Sequences, sequenceAt } from './sequences.ts';

/** Of the longer sequence. A query then keeps about this share of its best score when it meets the representative. */
const MIN_IDENTITY = 0.8;
const WORD = 7;
const SKETCH_SIZE = 24;
const TABLE_BITS = 24;
const MAX_TRIED = 4;
const DIAGONAL_MARGIN = 16;

/**
 * For each sequence, an earlier one that stands for it, or -1 where it stands for itself. `mayReplace` is asked of
 * pairs that may be near-identical. `pause` is awaited now and then.
 */
export async function findRepresentatives(
  sequences: Sequences,
  mayReplace: (kept: number, other: number) => boolean,
  pause: (done: number) => Promise<void>,
): Promise<Int32Array> {
  const representatives = new Int32Array(countOf(sequences)).fill(-1);
  // For each word's hash, the first and the latest representative that had it in their sketches.
  const table = new Int32Array(2 << TABLE_BITS).fill(-1);
  for (let own = 0; own < representatives.length; own++) {
    const residues = sequenceAt(sequences, own);
    const slots = Array.from(sketchOf(residues), (hash) => 2 * (Math.imul(hash, 0x2c1b3c6d) >>> (32 - TABLE_BITS)));
    const votes = new Map<number, number>();
    for (const slot of slots)
      for (const kept of [table[slot], table[slot + 1]]) if (kept >= 0) votes.set(kept, (votes.get(kept) ?? 0) + 1);
    const hasLikeLength = (kept: number): boolean => {
      const { length } = sequenceAt(sequences, kept);
      return Math.min(length, residues.length) >= MIN_IDENTITY * Math.max(length, residues.length);
    };
    representatives[own] =
      [...votes]
        .sort((a, b) => b[1] - a[1])
        .values()
        .map(([kept]) => kept)
        .filter((kept) => hasLikeLength(kept) && mayReplace(kept, own))
        .take(MAX_TRIED)
        .find((kept) => isNearIdentical(residues, sequenceAt(sequences, kept))) ?? -1;
    if (representatives[own] < 0) for (const slot of slots) table[table[slot] < 0 ? slot : slot + 1] = own;
    if (own % 1000 === 999) await pause(1000);
  }
  return representatives;
}

/** The least hash in each of `SKETCH_SIZE` classes of words. */
function sketchOf(residues: Uint8Array): Int32Array {
  const least = new Int32Array(SKETCH_SIZE).fill(0x7fffffff);
  let word = 0;
  for (let i = 0; i < residues.length; i++) {
    // Older residues are shifted out of the 32 bits.
    word = (word << 5) ^ residues[i];
    if (i < WORD - 1) continue;
    const mixed = Math.imul(word ^ (word >>> 15), 0x85ebca6b);
    const hash = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 1;
    if (hash < least[hash % SKETCH_SIZE]) least[hash % SKETCH_SIZE] = hash;
  }
  return least.filter((hash) => hash < 0x7fffffff);
}

function isNearIdentical(residues: Uint8Array, target: Uint8Array): boolean {
  const excess = target.length - residues.length;
  const alignment = alignInBand({ residues, codes: residues.map((letter) => queryCode(letter, 0)) }, target, {
    queryStart: 0,
    queryEnd: residues.length,
    lowDiagonal: Math.min(0, excess) - DIAGONAL_MARGIN,
    highDiagonal: Math.max(0, excess) + DIAGONAL_MARGIN,
  });
  return (alignment?.identities ?? 0) >= MIN_IDENTITY * Math.max(residues.length, target.length);
}
