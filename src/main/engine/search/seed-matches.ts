import type { Lists } from '../base/arrays.ts';
import { kernels, layOut } from './kernel-module.ts';
import { AMINO_ACIDS, BACKGROUND, CODE_SCORES, QUERY_CODES } from './scoring.ts';
import { bucketSeeds, seedRegions } from './seeds.ts';
import { ownersByPosition, type Queries, type Sequences, SPACING, type Span } from './sequences.ts';

const MIN_WINDOW_SCORE = 41;
const MAX_PAIR_BYTES = 128 << 20;

/** One byte shuffle looks up sixteen scores, so the filter merges similar reference letters. */
const FILTER_GROUPS = ['A', 'KR', 'N', 'D', 'C', 'QE', 'G', 'H', 'IV', 'LM', 'F', 'P', 'S', 'T', 'W', 'Y'];
const SCORES_ZERO = 0x80;
const FILTER_LETTER = Uint8Array.from({ length: 32 }, (_, residue) =>
  residue < AMINO_ACIDS.length ? FILTER_GROUPS.findIndex((group) => group.includes(AMINO_ACIDS[residue])) : SCORES_ZERO,
);
const FILTER_ROWS = Int8Array.from({ length: QUERY_CODES * 16 }, (_, index) => {
  const letters = [...FILTER_GROUPS[index & 15]].map((each) => AMINO_ACIDS.indexOf(each));
  const weight = letters.reduce((total, letter) => total + BACKGROUND[letter], 0);
  const score = letters.reduce(
    (total, letter) => total + BACKGROUND[letter] * CODE_SCORES[(index >> 4) * 256 + letter],
    0,
  );
  return Math.round(score / weight);
});

/** Where a span of queries and a block of targets lie in the kernels' memory, each with its padding. */
export type SeedMatches<Extra extends string> = Lists & {
  at: Record<Extra | 'codes' | 'targets' | 'pairs', number> & { buffer: ArrayBuffer };
};

/**
 * Finds the seed matches between two spans that pass the window filter. List i holds, for the span's i-th query, pairs
 * of positions in `at.codes` and `at.targets`. Their order depends on that query alone. Returns undefined if several
 * queries have more matches than fit in memory. `extra` asks for more regions, for the next step.
 */
export function findSeedMatches<Extra extends string>(
  queries: Queries,
  querySpan: Span,
  targets: Sequences,
  block: Span,
  extra: Record<Extra, number>,
): SeedMatches<Extra> | undefined {
  const [queryResidues, codes] = [queries.residues, queries.codes].map((array) => padded(queries, querySpan, array));
  const targetResidues = padded(targets, block, targets.residues);
  const pairBytes = querySpan.end - querySpan.first > 1 ? MAX_PAIR_BYTES : 8 * MAX_PAIR_BYTES;
  const at = layOut({
    ...extra,
    ...seedRegions(Math.max(codes.length, targetResidues.length)),
    filterLetters: FILTER_LETTER.length,
    queries: codes.length,
    codes: codes.length,
    queryRows: codes.length * 2,
    queryPositions: codes.length * 4,
    targets: targetResidues.length,
    targetPositions: targetResidues.length * 4,
    pairs: pairBytes,
  });
  const { filterBucket, translate, scoreRows } = kernels();
  const bytes = new Uint8Array(at.buffer);
  bytes.set(FILTER_ROWS, scoreRows.value);
  bytes.set(FILTER_LETTER, at.filterLetters);
  bytes.set(queryResidues, at.queries);
  bytes.set(codes, at.codes);
  bytes.set(targetResidues, at.targets);
  const queryRows = new Uint16Array(at.buffer, at.queryRows, codes.length);
  for (let i = 0; i < codes.length; i++) queryRows[i] = codes[i] * 16;
  const own = bucketSeeds(at, at.queries, codes.length, at.queryPositions);
  const theirs = bucketSeeds(at, at.targets, targetResidues.length, at.targetPositions, own);
  // Seeding is done with this region.
  const letters = at.buckets;
  translate(at.targets, targetResidues.length, at.filterLetters, letters);

  let end = at.pairs;
  for (let bucket = 0; bucket < own.length - 1 && end !== 0; bucket++) {
    const [queryCount, targetCount] = [(own[bucket + 1] - own[bucket]) / 4, (theirs[bucket + 1] - theirs[bucket]) / 4];
    if (targetCount === 0) continue;
    end = filterBucket(
      at.queryRows,
      own[bucket],
      queryCount,
      letters,
      theirs[bucket],
      targetCount,
      MIN_WINDOW_SCORE,
      end,
      at.pairs + pairBytes,
    );
  }
  if (end === 0) return undefined;
  const pairs = new Int32Array(at.buffer, at.pairs, (end - at.pairs) / 4);
  return { at, ...byQuery(pairs, ownersByPosition(queries, querySpan), querySpan.end - querySpan.first) };
}

function padded({ starts }: Sequences, { first, end }: Span, array: Uint8Array): Uint8Array {
  return array.subarray(starts[first] - SPACING, starts[end]);
}

function byQuery(pairs: Int32Array, owners: Int32Array, count: number): Lists {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < pairs.length; i += 2) starts[owners[pairs[i] >> 5] + 1] += 2;
  for (let query = 1; query < starts.length; query++) starts[query] += starts[query - 1];
  const next = starts.slice();
  const items = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i += 2) {
    const query = owners[pairs[i] >> 5];
    items[next[query]++] = pairs[i];
    items[next[query]++] = pairs[i + 1];
  }
  return { starts, items };
}
