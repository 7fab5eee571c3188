// Scores the ungapped window around every seed match, sixteen reference positions to an instruction.
const WINDOW: usize = 48;
const WINDOW_LEAD: usize = 20;
const TILE: usize = 64;

/** The windows of 64 reference positions, transposed: row k holds the k-th letter of each. */
const tile = memory.data(48 * 64, 16);
/** For each of up to 256 query codes, its scores against the sixteen letters. */
export const scoreRows = memory.data(256 * 16, 16);
const front = memory.data(256, 16);
const back = memory.data(256, 16);

/** Four rounds of this perfect shuffle transpose a 16 x 16 block. */
function interleave(from: usize, to: usize, rowBytes: usize): void {
  for (let row: usize = 0; row < 8; row++) {
    const a = v128.load(from + row * 16);
    const b = v128.load(from + row * 16, 128);
    v128.store(to + row * 2 * rowBytes, i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    v128.store(
      to + (row * 2 + 1) * rowBytes,
      i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
    );
  }
}

function fillTile(targets: usize, positions: usize, count: usize): void {
  for (let group: usize = 0; group < count; group += 16) {
    for (let part: usize = 0; part < WINDOW; part += 16) {
      for (let lane: usize = 0; lane < 16; lane++) {
        const position = load<u32>(positions + min(group + lane, count - 1) * 4);
        v128.store(front + lane * 16, v128.load(targets + position - WINDOW_LEAD + part));
      }
      interleave(front, back, 16);
      interleave(back, front, 16);
      interleave(front, back, 16);
      interleave(back, tile + part * TILE + group, TILE);
    }
  }
}

/** Adds the scores of two rows of the tile. Sums start at -128, so saturation is the local alignment's floor of zero. */
function extend(score: v128, row: v128, next: v128, letters: v128, nextLetters: v128): v128 {
  const first = i8x16.add_sat_s(score, v128.relaxed_swizzle(row, letters));
  return i8x16.add_sat_s(first, v128.relaxed_swizzle(next, nextLetters));
}

function passing(best: v128, bar: v128): u64 {
  return <u64>i8x16.bitmask(i8x16.gt_s(best, bar));
}

/** One bit for each of the tile's windows whose best segment scores above `bar`. */
function scoreTile(window: usize, bar: v128): u64 {
  let score0 = i8x16.splat(-128);
  let score1 = score0;
  let score2 = score0;
  let score3 = score0;
  let best0 = score0;
  let best1 = score0;
  let best2 = score0;
  let best3 = score0;
  // The maximum is taken after every second letter, which misses little and saves a sixth of the work.
  let letters = tile;
  for (let at = window; letters < tile + WINDOW * TILE; at += 4) {
    const row = v128.load(<usize>load<u16>(at), scoreRows);
    const next = v128.load(<usize>load<u16>(at, 2), scoreRows);
    score0 = extend(score0, row, next, v128.load(letters), v128.load(letters, 64));
    score1 = extend(score1, row, next, v128.load(letters, 16), v128.load(letters, 80));
    score2 = extend(score2, row, next, v128.load(letters, 32), v128.load(letters, 96));
    score3 = extend(score3, row, next, v128.load(letters, 48), v128.load(letters, 112));
    best0 = i8x16.max_s(best0, score0);
    best1 = i8x16.max_s(best1, score1);
    best2 = i8x16.max_s(best2, score2);
    best3 = i8x16.max_s(best3, score3);
    letters += 2 * TILE;
  }
  return passing(best0, bar) | (passing(best1, bar) << 16) | (passing(best2, bar) << 32) | (passing(best3, bar) << 48);
}

/**
 * Compares one bucket's query positions with its reference positions, and appends to `pairs` each
 * (query position, reference position) whose window reaches `minScore`. Returns the new end of
 * `pairs`, or 0 if it would pass `pairsLimit`. `queries` has 16 bits a position: its offset in `scoreRows`.
 */
export function filterBucket(
  queries: usize,
  queryPositions: usize,
  queryCount: usize,
  targets: usize,
  targetPositions: usize,
  targetCount: usize,
  minScore: i32,
  pairs: usize,
  pairsLimit: usize,
): usize {
  const bar = i8x16.splat(<i8>(minScore - 129));
  let end = pairs;
  for (let first: usize = 0; first < targetCount; first += TILE) {
    const count = min(TILE, targetCount - first);
    const positions = targetPositions + first * 4;
    const filled = ~(<u64>0) >> <u64>(TILE - count);
    fillTile(targets, positions, count);
    for (let query: usize = 0; query < queryCount; query++) {
      const position = load<u32>(queryPositions + query * 4);
      let passed = scoreTile(queries + (<usize>position - WINDOW_LEAD) * 2, bar) & filled;
      for (; passed !== 0; passed &= passed - 1) {
        if (end >= pairsLimit) return 0;
        store<u32>(end, position);
        store<u32>(end, load<u32>(positions + <usize>ctz(passed) * 4), 4);
        end += 8;
      }
    }
  }
  return end;
}
