import type { Lists } from '../base/arrays.ts';
import { kernels, layOut } from './kernel-module.ts';
import { AMINO_ACIDS, BACKGROUND, CODE_SCORES, QUERY_CODES } from './scoring.ts';
import { bucketSeeds } from './seeds.ts';
import { ownersByPosition, type Queries, type Sequences, SPACING, type Span } from './sequences.ts';

const MIN_WINDOW_SCORE = 41;
const MAX_PAIR_BYTES = 128 << 20;

/** One byte shuffle looks up sixteen scores, so the filter merges similar reference letters. */
const FILTER_GROUPS = ['A', 'KR', 'N', 'D', 'C', 'QE', 'G', 'H', 'IV', 'LM', 'F', 'P', 'S', 'T', 'W', 'Y'];
const SCORES_ZERO = 0x80;
const FILTER_LETTER = Uint8Array.from({ length: 256 }, (_, residue) =>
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

/**
 * Finds the seed matches between two spans that pass the window filter. List i holds, for the span's
 * i-th query, pairs of positions in `queries.residues` and `targets.residues`. Their order depends on
 * that query alone. Returns undefined if several queries have more matches than fit in memory.
 */
export function findSeedMatches(queries: Queries, querySpan: Span, targets: Sequences, block: Span): Lists | undefined {
  const queryOrigin = queries.starts[querySpan.first] - SPACING;
  const targetOrigin = targets.starts[block.first] - SPACING;
  const queryResidues = queries.residues.subarray(queryOrigin, queries.starts[querySpan.end]);
  const targetResidues = targets.residues.subarray(targetOrigin, targets.starts[block.end]);
  const pairBytes = querySpan.end - querySpan.first > 1 ? MAX_PAIR_BYTES : 8 * MAX_PAIR_BYTES;
  const at = layOut({
    rows: FILTER_ROWS.length,
    queries: queryResidues.length,
    queryPositions: queryResidues.length * 4,
    targets: targetResidues.length,
    targetPositions: targetResidues.length * 4,
    pairs: pairBytes,
  });
  const bytes = new Uint8Array(at.buffer);
  bytes.set(FILTER_ROWS, at.rows);
  bytes.set(queries.codes.subarray(queryOrigin, queryOrigin + queryResidues.length), at.queries);
  for (let i = 0; i < targetResidues.length; i++) bytes[at.targets + i] = FILTER_LETTER[targetResidues[i]];
  const queryBuckets = bucketSeeds(queryResidues, new Int32Array(at.buffer, at.queryPositions, queryResidues.length));
  const targetBuckets = bucketSeeds(
    targetResidues,
    new Int32Array(at.buffer, at.targetPositions, targetResidues.length),
  );

  const { filterBucket } = kernels();
  let end = at.pairs;
  for (let bucket = 0; bucket < queryBuckets.length - 1 && end !== 0; bucket++) {
    const queryCount = queryBuckets[bucket + 1] - queryBuckets[bucket];
    if (queryCount === 0) continue;
    end = filterBucket(
      at.queries,
      at.queryPositions + queryBuckets[bucket] * 4,
      queryCount,
      at.targets,
      at.targetPositions + targetBuckets[bucket] * 4,
      targetBuckets[bucket + 1] - targetBuckets[bucket],
      at.rows,
      MIN_WINDOW_SCORE,
      end,
      at.pairs + pairBytes,
    );
  }
  if (end === 0) return undefined;

  const pairs = new Int32Array(at.buffer, at.pairs, (end - at.pairs) / 4);
  const owners = ownersByPosition(queries, querySpan);
  const starts = new Int32Array(querySpan.end - querySpan.first + 1);
  for (let i = 0; i < pairs.length; i += 2) starts[owners[pairs[i] >> 5] - querySpan.first + 1] += 2;
  for (let query = 1; query < starts.length; query++) starts[query] += starts[query - 1];
  const next = starts.slice();
  const items = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i += 2) {
    const query = owners[pairs[i] >> 5] - querySpan.first;
    items[next[query]++] = pairs[i] + queryOrigin;
    items[next[query]++] = pairs[i + 1] + targetOrigin;
  }
  return { starts, items };
}
