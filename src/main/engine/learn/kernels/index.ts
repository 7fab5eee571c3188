// AssemblyScript: sequential minimal optimisation with second-order pair selection (Fan, Chen and Lin 2005).
// A point's coefficient is its label times its alpha, and its residual is its label less its output.
const TOLERANCE: f32 = 1e-3;
const LEAST_CURVATURE: f32 = 1e-7;

const lanes = memory.data(32, 16);

export function heapStart(): usize {
  return __heap_base;
}

/** The byte offset that goes with the largest lane; the lowest on a tie. */
function offsetOfBest(best: v128, offsets: v128): usize {
  v128.store(lanes, best);
  v128.store(lanes, offsets, 16);
  let winner = lanes;
  for (let lane = lanes + 4; lane < lanes + 16; lane += 4) {
    const isTiedEarlier = load<f32>(lane) === load<f32>(winner) && load<u32>(lane, 16) < load<u32>(winner, 16);
    if (load<f32>(lane) > load<f32>(winner) || isTiedEarlier) winner = lane;
  }
  return load<u32>(winner, 16);
}

/** `canRise` is 0 or minus infinity, and `canFall` 0 or infinity, so that adding them rules a point out. */
function setBounds(at: usize, coefficient: f64, limit: f64, canRise: usize, canFall: usize): void {
  store<f32>(canRise + at, coefficient < max<f64>(limit, 0) ? 0 : -Infinity);
  store<f32>(canFall + at, coefficient > min<f64>(limit, 0) ? 0 : Infinity);
}

/**
 * Trains one SVM on the first `count` columns (a multiple of 4) of a kernel whose rows are `stride` bytes.
 * `limits` holds each point's label times its C, or 0 to ignore it. `work` has room for 3 x `count` floats.
 * Writes 64-bit `coefficients` and returns the bias.
 */
export function solve(
  matrix: usize,
  stride: usize,
  count: usize,
  diagonal: usize,
  limits: usize,
  coefficients: usize,
  work: usize,
  maxSteps: i32,
): f64 {
  const bytes = count * 4;
  const residuals = work;
  const canRise = work + bytes;
  const canFall = work + 2 * bytes;
  for (let at: usize = 0; at < bytes; at += 4) {
    store<f64>(coefficients + at * 2, 0);
    store<f32>(residuals + at, load<f32>(limits + at) > 0 ? 1 : -1);
    setBounds(at, 0, load<f32>(limits + at), canRise, canFall);
  }
  const sixteen = i32x4.splat(16);
  let rowI = matrix;
  let rowJ = matrix;
  let moved = f32x4.splat(0);
  let highest: f32 = 0;
  for (let step = 0; step < maxSteps; step++) {
    // Applies the last step, and finds the point that most wants to rise.
    let best = f32x4.splat(-Infinity);
    let bestAt = i32x4.splat(0);
    let offsets = i32x4(0, 4, 8, 12);
    for (let at: usize = 0; at < bytes; at += 16) {
      const change = f32x4.mul(moved, f32x4.sub(v128.load(rowI + at), v128.load(rowJ + at)));
      const residual = f32x4.sub(v128.load(residuals + at), change);
      v128.store(residuals + at, residual);
      const candidate = f32x4.add(residual, v128.load(canRise + at));
      bestAt = i32x4.max_s(bestAt, v128.and(offsets, f32x4.gt(candidate, best)));
      best = f32x4.pmax(best, candidate);
      offsets = i32x4.add(offsets, sixteen);
    }
    const i = offsetOfBest(best, bestAt);
    highest = load<f32>(residuals + i);
    rowI = matrix + (i >> 2) * stride;

    // Finds the partner that gains most.
    const top = f32x4.splat(highest);
    const own = f32x4.splat(load<f32>(diagonal + i));
    let widest = f32x4.splat(0);
    best = f32x4.splat(0);
    bestAt = i32x4.splat(0);
    offsets = i32x4(0, 4, 8, 12);
    for (let at: usize = 0; at < bytes; at += 16) {
      const gap = f32x4.pmax(
        f32x4.splat(0),
        f32x4.sub(top, f32x4.add(v128.load(residuals + at), v128.load(canFall + at))),
      );
      const shared = v128.load(rowI + at);
      const curvature = f32x4.sub(f32x4.add(own, v128.load(diagonal + at)), f32x4.add(shared, shared));
      const gain = f32x4.div(f32x4.mul(gap, gap), f32x4.pmax(f32x4.splat(LEAST_CURVATURE), curvature));
      widest = f32x4.pmax(widest, gap);
      bestAt = i32x4.max_s(bestAt, v128.and(offsets, f32x4.gt(gain, best)));
      best = f32x4.pmax(best, gain);
      offsets = i32x4.add(offsets, sixteen);
    }
    const j = offsetOfBest(best, bestAt);
    const violation = load<f32>(lanes + offsetOfBest(widest, i32x4(0, 4, 8, 12)));
    if (violation < TOLERANCE) break;
    rowJ = matrix + (j >> 2) * stride;

    const limitI = <f64>load<f32>(limits + i);
    const limitJ = <f64>load<f32>(limits + j);
    const roomI = max<f64>(limitI, 0) - load<f64>(coefficients + i * 2);
    const roomJ = load<f64>(coefficients + j * 2) - min<f64>(limitJ, 0);
    const bend = max<f32>(LEAST_CURVATURE, load<f32>(diagonal + i) + load<f32>(diagonal + j) - load<f32>(rowI + j) * 2);
    const amount = min<f64>(<f64>((highest - load<f32>(residuals + j)) / bend), min<f64>(roomI, roomJ));
    // A bound that is reached is set exactly.
    const newI = amount === roomI ? max<f64>(limitI, 0) : load<f64>(coefficients + i * 2) + amount;
    const newJ = amount === roomJ ? min<f64>(limitJ, 0) : load<f64>(coefficients + j * 2) - amount;
    store<f64>(coefficients + i * 2, newI);
    store<f64>(coefficients + j * 2, newJ);
    setBounds(i, newI, limitI, canRise, canFall);
    setBounds(j, newJ, limitJ, canRise, canFall);
    moved = f32x4.splat(<f32>amount);
  }

  // Points strictly inside their bounds lie on the margin. Without any, the bias is midway between the two sides.
  let total: f64 = 0;
  let free = 0;
  let ceiling: f32 = Infinity;
  for (let at: usize = 0; at < bytes; at += 4) {
    ceiling = min<f32>(ceiling, load<f32>(residuals + at) + load<f32>(canFall + at));
    if (load<f32>(canRise + at) !== 0 || load<f32>(canFall + at) !== 0) continue;
    total += load<f32>(residuals + at);
    free++;
  }
  return free > 0 ? total / <f64>free : <f64>(highest + ceiling) / 2;
}

/** Adds to each of `width` outputs (a multiple of 4) its column of the kernel, weighted by the coefficients. */
export function addOutputs(
  columns: usize,
  stride: usize,
  count: usize,
  coefficients: usize,
  outputs: usize,
  width: usize,
): void {
  for (let row: usize = 0; row < count; row++) {
    const coefficient = <f32>load<f64>(coefficients + row * 8);
    if (coefficient === 0) continue;
    const weight = f32x4.splat(coefficient);
    const from = columns + row * stride;
    for (let at: usize = 0; at < width * 4; at += 16) {
      v128.store(outputs + at, f32x4.add(v128.load(outputs + at), f32x4.mul(weight, v128.load(from + at))));
    }
  }
}
