/** `constants` holds the two decays, epsilon, the step size and the share of each weight that is kept. */
export function adamStep(
  weights: usize,
  means: usize,
  variances: usize,
  gradients: usize,
  bytes: usize,
  constants: usize,
): void {
  const one = f32x4.splat(1);
  const meanDecay = v128.load32_splat(constants);
  const varianceDecay = v128.load32_splat(constants, 4);
  const epsilon = v128.load32_splat(constants, 8);
  const stepSize = v128.load32_splat(constants, 12);
  const kept = v128.load32_splat(constants, 16);
  for (let at: usize = 0; at < bytes; at += 16) {
    const gradient = flushed(v128.load(gradients + at), 1e-15);
    const mean = f32x4.add(f32x4.mul(meanDecay, v128.load(means + at)), f32x4.mul(f32x4.sub(one, meanDecay), gradient));
    const square = f32x4.mul(f32x4.mul(gradient, gradient), f32x4.sub(one, varianceDecay));
    const variance = f32x4.add(f32x4.mul(varianceDecay, v128.load(variances + at)), square);
    const change = f32x4.div(f32x4.mul(stepSize, mean), f32x4.add(f32x4.sqrt(variance), epsilon));
    v128.store(weights + at, f32x4.sub(f32x4.mul(kept, v128.load(weights + at)), change));
    v128.store(means + at, flushed(mean, 1e-30));
    v128.store(variances + at, flushed(variance, 1e-30));
  }
}

/** Subnormal numbers are very slow, so values that small are flushed to zero. NaN is kept. */
function flushed(values: v128, least: f32): v128 {
  return v128.andnot(values, f32x4.lt(f32x4.abs(values), f32x4.splat(least)));
}
