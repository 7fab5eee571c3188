import { AMINO_ACIDS, BACKGROUND } from './scoring.ts';

/** Seeds match in this reduced alphabet, at the positions of the spaced shape 110101101. */
const GROUPS = ['AST', 'C', 'DN', 'EQ', 'KR', 'FY', 'W', 'G', 'H', 'ILVM', 'P'];
const SEED_LETTERS = 5;
const NO_GROUP = GROUPS.length;
const RADIX = GROUPS.length + 1;
/** A seed ends as soon as it is this unlikely by chance, which evens out the buckets. */
const RARE_ENOUGH = 1.2e-4;
/** Marks five letters that are still too common: the sixth letter's group is added to their bucket. */
const NEEDS_SIXTH = 1 << 16;

const GROUP_OF_RESIDUE = Uint8Array.from({ length: 256 }, (_, residue) =>
  residue < AMINO_ACIDS.length ? GROUPS.findIndex((group) => group.includes(AMINO_ACIDS[residue])) : NO_GROUP,
);

let table: { bucketOfKey: Int32Array; buckets: number } | undefined;

/** Bucket 0 collects the positions that have no seed. */
function buildTable(): { bucketOfKey: Int32Array; buckets: number } {
  const shares = GROUPS.map((group) =>
    [...group].reduce((total, each) => total + BACKGROUND[AMINO_ACIDS.indexOf(each)], 0),
  );
  const bucketOfKey = new Int32Array(RADIX ** SEED_LETTERS);
  let buckets = 1;
  const grow = (prefix: number, length: number, probability: number): void => {
    if (length < SEED_LETTERS && probability > RARE_ENOUGH) {
      for (const [group, share] of shares.entries()) grow(prefix * RADIX + group, length + 1, probability * share);
    } else if (probability > RARE_ENOUGH) {
      bucketOfKey[prefix] = buckets | NEEDS_SIXTH;
      buckets += RADIX;
    } else {
      const keys = RADIX ** (SEED_LETTERS - length);
      bucketOfKey.fill(buckets++, prefix * keys, (prefix + 1) * keys);
    }
  };
  grow(0, 0, 1);
  return { bucketOfKey, buckets };
}

/**
 * Sorts the positions of padded `residues` by seed, into `positions`. Bucket b then lies from
 * starts[b] to starts[b + 1], in ascending order.
 */
export function bucketSeeds(residues: Uint8Array, positions: Int32Array): Int32Array {
  table ??= buildTable();
  const { bucketOfKey, buckets } = table;
  const group = GROUP_OF_RESIDUE;
  const bucketAt = new Uint16Array(residues.length - 8);
  const next = new Int32Array(buckets + 1);
  for (let i = 0; i < bucketAt.length; i++) {
    const head = (group[residues[i]] * RADIX + group[residues[i + 1]]) * RADIX + group[residues[i + 3]];
    const entry = bucketOfKey[(head * RADIX + group[residues[i + 5]]) * RADIX + group[residues[i + 6]]];
    const bucket = (entry & 0xffff) + (entry >> 16) * group[residues[i + 8]];
    bucketAt[i] = bucket;
    next[bucket + 1]++;
  }
  for (let bucket = 0; bucket < buckets; bucket++) next[bucket + 1] += next[bucket];
  const starts = next.slice();
  for (let i = 0; i < bucketAt.length; i++) positions[next[bucketAt[i]]++] = i;
  return starts.subarray(1);
}
