import { kernels } from './kernel-module.ts';
import { AMINO_ACIDS, BACKGROUND } from './scoring.ts';

/** Seeds match in this reduced alphabet. */
const GROUPS = ['AST', 'C', 'DN', 'EQ', 'KR', 'FY', 'W', 'G', 'H', 'ILVM', 'P'];
const SEED_LETTERS = 5;
const NO_GROUP = GROUPS.length;
const RADIX = GROUPS.length + 1;
/** A seed ends as soon as it is this unlikely by chance, which evens out the buckets. */
const RARE_ENOUGH = 1.2e-4;
/** Marks five letters that are still too common: the sixth letter's group is added to their bucket. */
const NEEDS_SIXTH = 1 << 16;

const GROUP_OF_RESIDUE = Uint8Array.from({ length: 32 }, (_, residue) =>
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

/** Addresses in the kernels' memory. */
type SeedMemory = Record<keyof ReturnType<typeof seedRegions>, number> & { buffer: ArrayBuffer };

/** The bytes that `bucketSeeds` works in, for up to `length` residues. */
export function seedRegions(length: number): Record<'groups' | 'bucketOfKey' | 'buckets' | 'counts', number> {
  table ??= buildTable();
  return { groups: 32, bucketOfKey: table.bucketOfKey.byteLength, buckets: 2 * length, counts: 4 * table.buckets + 4 };
}

/**
 * Sorts the positions of the padded residues at an address by seed, into `positions`. Returns the address of each
 * bucket's ascending list, and of the last one's end. Buckets that are empty in `among` are left empty.
 */
export function bucketSeeds(
  at: SeedMemory,
  residues: number,
  length: number,
  positions: number,
  among?: Uint32Array,
): Uint32Array {
  table ??= buildTable();
  new Uint8Array(at.buffer, at.groups).set(GROUP_OF_RESIDUE);
  new Int32Array(at.buffer, at.bucketOfKey).set(table.bucketOfKey);
  const counts = new Uint32Array(at.buffer, at.counts, table.buckets + 1).fill(0);
  kernels().translate(residues, length, at.groups, positions);
  kernels().findBuckets(positions, length, RADIX, at.bucketOfKey, at.buckets, at.counts);
  const starts = new Uint32Array(table.buckets + 1).fill(positions);
  for (let bucket = 1; bucket < table.buckets; bucket++) {
    const count = among && among[bucket] === among[bucket + 1] ? 0 : counts[bucket + 1];
    starts[bucket + 1] = starts[bucket] + 4 * count;
    counts[bucket] = count === 0 ? 0 : starts[bucket];
  }
  kernels().sortPositions(at.buckets, length, at.counts);
  return starts;
}
