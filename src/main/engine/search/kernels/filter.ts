// Scores the ungapped window around every seed match, sixteen reference positions to an instruction.
const WINDOW: usize = 48;
const WINDOW_LEAD: usize = 20;
const TILE: usize = 64;

/** The windows of 64 reference positions, transposed: row k holds the k-th letter of each. */
const tile = memory.data(48 * 64, 16);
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

function extend(score: v128, row: v128, letters: v128): v128 {
  // Sums start at -128, so saturation is the local alignment's floor of zero.
  return i8x16.add_sat_s(score, v128.relaxed_swizzle(row, letters));
}

function passing(best: v128, bar: v128): u64 {
  return <u64>i8x16.bitmask(i8x16.gt_s(best, bar));
}

/** One bit for each of the tile's windows whose best segment scores above `bar`. */
function scoreTile(window: usize, rows: usize, bar: v128): u64 {
  let score0 = i8x16.splat(-128);
  let score1 = score0;
  let score2 = score0;
  let score3 = score0;
  let best0 = score0;
  let best1 = score0;
  let best2 = score0;
  let best3 = score0;
  // The maximum is taken after every second letter, which misses little and saves a sixth of the work.
  for (let k: usize = 0; k < WINDOW; k += 2) {
    const row = v128.load(rows + <usize>load<u8>(window + k) * 16);
    const next = v128.load(rows + <usize>load<u8>(window + k, 1) * 16);
    const letters = k * TILE;
    score0 = extend(extend(score0, row, v128.load(letters, tile)), next, v128.load(letters, tile + 64));
    score1 = extend(extend(score1, row, v128.load(letters, tile + 16)), next, v128.load(letters, tile + 80));
    score2 = extend(extend(score2, row, v128.load(letters, tile + 32)), next, v128.load(letters, tile + 96));
    score3 = extend(extend(score3, row, v128.load(letters, tile + 48)), next, v128.load(letters, tile + 112));
    best0 = i8x16.max_s(best0, score0);
    best1 = i8x16.max_s(best1, score1);
    best2 = i8x16.max_s(best2, score2);
    best3 = i8x16.max_s(best3, score3);
  }
  return passing(best0, bar) | (passing(best1, bar) << 16) | (passing(best2, bar) << 32) | (passing(best3, bar) << 48);
}

/**
 * Compares one bucket's query positions with its reference positions, and appends to `pairs` each
 * (query position, reference position) whose window reaches `minScore`. Returns the new end of
 * `pairs`, or 0 if it would pass `pairsLimit`.
 */
export function filterBucket(
  queries: usize,
  queryPositions: usize,
  queryCount: usize,
  targets: usize,
  targetPositions: usize,
  targetCount: usize,
  rows: usize,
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
      let passed = scoreTile(queries + position - WINDOW_LEAD, rows, bar) & filled;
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
