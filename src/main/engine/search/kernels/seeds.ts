// Sorts a block's positions by their seeds, which match at the positions of the spaced shape 110101101.
const SHAPE_LENGTH: usize = 9;

/** Writes each residue's entry in a table of 32 letters. A masked residue gets the last entry. */
export function translate(residues: usize, length: usize, table: usize, to: usize): void {
  const last = i8x16.splat(31);
  for (let at: usize = 0; at < length; at += 16) {
    const letters = i8x16.min_u(v128.load(residues + at), last);
    // An index outside 0 to 15 selects zero, so each letter reads from one half of the table only.
    const high = v128.swizzle(v128.load(table, 16), i8x16.sub(letters, i8x16.splat(16)));
    v128.store(to + at, v128.or(v128.swizzle(v128.load(table), letters), high));
  }
}

/**
 * Writes each position's bucket as 16 bits, and counts the positions of bucket b in `counts[b + 1]`. An entry of
 * `bucketOfKey` with bit 16 set has the sixth letter's group added to it.
 */
export function findBuckets(
  groups: usize,
  length: usize,
  radix: u32,
  bucketOfKey: usize,
  buckets: usize,
  counts: usize,
): void {
  let to = buckets;
  for (let at = groups; at + SHAPE_LENGTH <= groups + length; at++) {
    const head = (<u32>load<u8>(at) * radix + load<u8>(at, 1)) * radix + load<u8>(at, 3);
    const entry = load<u32>(bucketOfKey + <usize>((head * radix + load<u8>(at, 5)) * radix + load<u8>(at, 6)) * 4);
    const bucket = (entry & 0xffff) + (entry >> 16) * load<u8>(at, 8);
    const count = counts + <usize>bucket * 4;
    store<u32>(count, load<u32>(count, 4) + 1, 4);
    store<u16>(to, <u16>bucket);
    to += 2;
  }
}

/** Appends each position to its bucket's list, whose end is the address in `ends`. A bucket with none is passed over. */
export function sortPositions(buckets: usize, length: usize, ends: usize): void {
  for (let position: usize = 0; position + SHAPE_LENGTH <= length; position++) {
    const slot = ends + <usize>load<u16>(buckets + position * 2) * 4;
    const end = load<usize>(slot);
    if (end === 0) continue;
    store<u32>(end, <u32>position);
    store<usize>(slot, end + 4);
  }
}
