// Smith-Waterman with affine gaps inside a band of diagonals. `T` is the width of a score.
const GAP_FIRST = 12;
const LETTERS: usize = 21;

function splat<T>(value: i32): v128 {
  return sizeof<T>() === 2 ? i16x8.splat(<i16>value) : i32x4.splat(value);
}

function loadScores<T>(address: usize): v128 {
  if (sizeof<T>() === 2) return v128.load8x8_s(address);
  return i32x4.extend_low_i16x8_s(v128.load8x8_s(address));
}

function up2(x: v128): v128 {
  return i8x16.shuffle(i32x4.splat(0), x, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29);
}

function up4(x: v128): v128 {
  return i8x16.shuffle(i32x4.splat(0), x, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27);
}

function up8(x: v128): v128 {
  return i8x16.shuffle(i32x4.splat(0), x, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23);
}

/** For each lane, the largest value in that lane or a lower one. Values must not be negative. */
function runningMax<T>(values: v128): v128 {
  let x = values;
  if (sizeof<T>() === 2) x = v128.max<T>(x, up2(x));
  x = v128.max<T>(x, up4(x));
  return v128.max<T>(x, up8(x));
}

function splatLast<T>(x: v128): v128 {
  if (sizeof<T>() === 2) return v128.shuffle<i16>(x, x, 7, 7, 7, 7, 7, 7, 7, 7);
  return v128.shuffle<i32>(x, x, 3, 3, 3, 3);
}

/** The lanes of `low` moved down by one, with the first lane of `high` on top. */
function downOne<T>(low: v128, high: v128): v128 {
  if (sizeof<T>() === 2) return v128.shuffle<i16>(low, high, 1, 2, 3, 4, 5, 6, 7, 8);
  return v128.shuffle<i32>(low, high, 1, 2, 3, 4);
}

function fill<T>(query: usize, rows: i32, profile: usize, stride: usize, width: usize, cells: usize, gaps: usize): i32 {
  const lanes: usize = 16 / sizeof<T>();
  const rowBytes = width * sizeof<T>();
  const zero = splat<T>(0);
  const one = splat<T>(1);
  const gapFirst = splat<T>(GAP_FIRST);
  const step = splat<T>(<i32>lanes);
  const laneIndex = sizeof<T>() === 2 ? i16x8(0, 1, 2, 3, 4, 5, 6, 7) : i32x4(0, 1, 2, 3);
  const gapFromLane0 = v128.add<T>(laneIndex, splat<T>(GAP_FIRST - 1));
  memory.fill(cells, 0, rowBytes);
  memory.fill(gaps, 0, rowBytes + 16);
  let best = zero;
  let bestRow = -1;
  for (let row = 0; row < rows; row++) {
    const code = <i32>load<u8>(query + row);
    const bias = splat<T>((code & 7) - 4);
    let scores = profile + <usize>(code >> 3) * stride + row;
    const above = cells + <usize>row * rowBytes;
    let gapsHere = v128.load(gaps);
    let rowBest = zero;
    let carried = zero;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const gapsNext = v128.load(gaps + at, 16);
      const vertical = downOne<T>(gapsHere, gapsNext);
      gapsHere = gapsNext;
      const matched = v128.add<T>(v128.load(above + at), v128.add<T>(loadScores<T>(scores), bias));
      const direct = v128.max<T>(v128.max<T>(matched, zero), vertical);
      rowBest = v128.max<T>(rowBest, direct);
      // Adding each lane's index turns the best gap from the left into a running maximum.
      const lifted = runningMax<T>(v128.add<T>(direct, laneIndex));
      const cell = v128.max<T>(direct, v128.sub<T>(v128.max<T>(lifted, carried), gapFromLane0));
      carried = v128.sub<T>(v128.max<T>(carried, splatLast<T>(lifted)), step);
      v128.store(above + rowBytes + at, cell);
      v128.store(gaps + at, v128.max<T>(v128.sub<T>(vertical, one), v128.sub<T>(cell, gapFirst)));
      scores += lanes;
    }
    if (v128.any_true(v128.gt<T>(rowBest, best))) {
      best = splatLast<T>(runningMax<T>(rowBest));
      bestRow = row;
    }
  }
  return bestRow;
}

/** Writes, for each query letter, its scores against `length` target letters, `length` bytes apart. */
export function buildProfile(target: usize, length: usize, matrix: usize, profile: usize): void {
  for (let at: usize = 0; at < length; at += 16) {
    const letters = v128.load(target + at);
    // An index outside 0 to 15 selects zero, so each letter reads from one half of a row only.
    const high = i8x16.sub(letters, i8x16.splat(16));
    for (let letter: usize = 0; letter < LETTERS; letter++) {
      const row = matrix + letter * 32;
      const scores = v128.or(v128.swizzle(v128.load(row), letters), v128.swizzle(v128.load(row, 16), high));
      v128.store(profile + letter * length + at, scores);
    }
  }
}

/**
 * Fills `cells` with a row of zeros, then `rows` rows of `width` scores (a multiple of 8). Cell k of
 * row i pairs query code i with profile column i + k. Returns the first row that holds the best score.
 */
export function fillBand(
  query: usize,
  rows: i32,
  profile: usize,
  stride: usize,
  width: usize,
  cells: usize,
  gaps: usize,
  scoreBytes: i32,
): i32 {
  return scoreBytes === 2
    ? fill<i16>(query, rows, profile, stride, width, cells, gaps)
    : fill<i32>(query, rows, profile, stride, width, cells, gaps);
}
