// A convolution over embedded tokens is a sum of table rows: one for each token of the window, by its place there.

/** Writes, for each token, the product of its embedding with `kernel`, whose `size` rows are `rowBytes` long. */
export function tabulateResponses(
  embeddings: usize,
  tokens: usize,
  size: usize,
  kernel: usize,
  rowBytes: usize,
  table: usize,
): void {
  for (let token: usize = 0; token < tokens; token++) {
    const own = embeddings + token * size * 4;
    for (let at: usize = 0; at < rowBytes; at += 64) {
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let i: usize = 0; i < size; i++) {
        const factor = v128.load32_splat(own + i * 4);
        const row = kernel + i * rowBytes + at;
        a = f32x4.add(a, f32x4.mul(factor, v128.load(row)));
        b = f32x4.add(b, f32x4.mul(factor, v128.load(row, 16)));
        c = f32x4.add(c, f32x4.mul(factor, v128.load(row, 32)));
        d = f32x4.add(d, f32x4.mul(factor, v128.load(row, 48)));
      }
      const out = table + token * rowBytes + at;
      v128.store(out, a);
      v128.store(out, b, 16);
      v128.store(out, c, 32);
      v128.store(out, d, 48);
    }
  }
}

/**
 * Writes where each filter's best window starts. A row of `table` has `filterBytes` for each place of a
 * window. `sums` holds the open windows by their length so far, and needs room for a row and one place more.
 */
export function findWindows(
  tokens: usize,
  count: i32,
  table: usize,
  width: i32,
  filterBytes: usize,
  sums: usize,
  best: usize,
  starts: usize,
): void {
  const rowBytes = <usize>width * filterBytes;
  memory.fill(sums, 0, rowBytes + filterBytes);
  for (let at: usize = 0; at < filterBytes; at += 16) v128.store(best + at, f32x4.splat(-Infinity));
  memory.fill(starts, 0, filterBytes);
  for (let position = 0; position < count; position++) {
    const row = table + <usize>load<i32>(tokens + <usize>position * 4) * rowBytes;
    const longer = sums + filterBytes;
    for (let at = <isize>rowBytes - 32; at >= 0; at -= 32) {
      v128.store(longer + at, f32x4.add(v128.load(sums + at, 16), v128.load(row + at, 16)), 16);
      v128.store(longer + at, f32x4.add(v128.load(sums + at), v128.load(row + at)));
    }
    if (position < width - 1) continue;
    const start = i32x4.splat(position - width + 1);
    for (let at: usize = 0; at < filterBytes; at += 16) {
      const whole = v128.load(sums + rowBytes + at);
      const held = v128.load(best + at);
      v128.store(starts + at, v128.bitselect(start, v128.load(starts + at), f32x4.gt(whole, held)));
      v128.store(best + at, f32x4.pmax(held, whole));
    }
  }
}
