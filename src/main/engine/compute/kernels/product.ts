// AssemblyScript: a matrix product that runs in TensorFlow.js's own memory, and so may have no data of its own.
// Blocks of both operands are first copied into the order that the inner loop reads, which also transposes them.
const BLOCK = 256;
const ROWS = 4;
const COLUMNS = 8;
const RIGHT_AT: usize = BLOCK * BLOCK * 4;
const TILE_AT: usize = RIGHT_AT + BLOCK * COLUMNS * 4;

export function workBytes(): usize {
  return TILE_AT + ROWS * COLUMNS * 4;
}

/** Adds left x right to `out`. Steps are in bytes: `across` to the next row or column, `along` to the next term of a sum. */
export function addProduct(
  left: usize,
  leftAcross: usize,
  leftAlong: usize,
  right: usize,
  rightAcross: usize,
  rightAlong: usize,
  out: usize,
  rows: i32,
  columns: i32,
  terms: i32,
  work: usize,
): void {
  for (let term = 0; term < terms; term += BLOCK) {
    const depth = min(BLOCK, terms - term);
    for (let top = 0; top < rows; top += BLOCK) {
      const height = min(BLOCK, rows - top);
      for (let row = 0; row < height; row += ROWS)
        pack(
          left + (top + row) * leftAcross + term * leftAlong,
          leftAcross,
          leftAlong,
          min(ROWS, height - row),
          depth,
          work + row * depth * 4,
          ROWS * 4,
        );
      for (let column = 0; column < columns; column += COLUMNS) {
        const width = min(COLUMNS, columns - column);
        for (let half = 0; half < COLUMNS; half += 4)
          pack(
            right + (column + half) * rightAcross + term * rightAlong,
            rightAcross,
            rightAlong,
            min(4, width - half),
            depth,
            work + RIGHT_AT + half * 4,
            COLUMNS * 4,
          );
        for (let row = 0; row < height; row += ROWS) {
          const corner = out + (<usize>(top + row) * columns + column) * 4;
          const isWhole = width === COLUMNS && height - row >= ROWS;
          // An edge goes through the same sums as a whole tile, so that a row's result does not depend on its place.
          if (!isWhole) copyRows(corner, columns * 4, work + TILE_AT, COLUMNS * 4, min(ROWS, height - row), width);
          addTile(
            work + row * depth * 4,
            work + RIGHT_AT,
            depth,
            isWhole ? corner : work + TILE_AT,
            (isWhole ? columns : COLUMNS) * 4,
          );
          if (!isWhole) copyRows(work + TILE_AT, COLUMNS * 4, corner, columns * 4, min(ROWS, height - row), width);
        }
      }
    }
  }
}

/** Copies `count` lines, of at most four, side by side. The others are zero. */
function pack(from: usize, across: usize, along: usize, count: i32, depth: i32, to: usize, step: usize): void {
  for (let term = 0; term < depth; term++) {
    const at = from + term * along;
    let values = f32x4.splat(0);
    if (count === 4 && across === 4) values = v128.load(at);
    else {
      if (count > 0) values = v128.load32_zero(at);
      if (count > 1) values = v128.load32_lane(at + across, values, 1);
      if (count > 2) values = v128.load32_lane(at + 2 * across, values, 2);
      if (count > 3) values = v128.load32_lane(at + 3 * across, values, 3);
    }
    v128.store(to + term * step, values);
  }
}

function addTile(left: usize, right: usize, depth: i32, out: usize, stride: usize): void {
  let low0 = v128.load(out);
  let high0 = v128.load(out, 16);
  let low1 = v128.load(out + stride);
  let high1 = v128.load(out + stride, 16);
  let low2 = v128.load(out + 2 * stride);
  let high2 = v128.load(out + 2 * stride, 16);
  let low3 = v128.load(out + 3 * stride);
  let high3 = v128.load(out + 3 * stride, 16);
  for (let a = left, b = right, end = left + depth * ROWS * 4; a < end; a += ROWS * 4, b += COLUMNS * 4) {
    const low = v128.load(b);
    const high = v128.load(b, 16);
    let factor = v128.load32_splat(a, 0);
    low0 = f32x4.relaxed_madd(factor, low, low0);
    high0 = f32x4.relaxed_madd(factor, high, high0);
    factor = v128.load32_splat(a, 4);
    low1 = f32x4.relaxed_madd(factor, low, low1);
    high1 = f32x4.relaxed_madd(factor, high, high1);
    factor = v128.load32_splat(a, 8);
    low2 = f32x4.relaxed_madd(factor, low, low2);
    high2 = f32x4.relaxed_madd(factor, high, high2);
    factor = v128.load32_splat(a, 12);
    low3 = f32x4.relaxed_madd(factor, low, low3);
    high3 = f32x4.relaxed_madd(factor, high, high3);
  }
  v128.store(out, low0);
  v128.store(out, high0, 16);
  v128.store(out + stride, low1);
  v128.store(out + stride, high1, 16);
  v128.store(out + 2 * stride, low2);
  v128.store(out + 2 * stride, high2, 16);
  v128.store(out + 3 * stride, low3);
  v128.store(out + 3 * stride, high3, 16);
}

function copyRows(from: usize, fromStride: usize, to: usize, toStride: usize, height: i32, width: i32): void {
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++)
      store<f32>(to + row * toStride + column * 4, load<f32>(from + row * fromStride + column * 4));
  }
}
