// AssemblyScript: the layer that joins each protein with each term, without the array of all their pairs.
// `proteins` has a row of `units` floats for each protein. `terms` and `weights` have a row for each unit, and
// scores a row for each protein; those rows are `stride` bytes, a multiple of 16.

/** Adds to each score the sum over units of weight x relu(protein + term). */
export function pairScores(
  proteins: usize,
  count: usize,
  units: usize,
  terms: usize,
  weights: usize,
  stride: usize,
  scores: usize,
): void {
  const zero = f32x4.splat(0);
  for (let protein: usize = 0; protein < count; protein++) {
    const out = scores + protein * stride;
    for (let unit: usize = 0; unit < units; unit++) {
      const own = v128.load32_splat(proteins + (protein * units + unit) * 4);
      const term = terms + unit * stride;
      const weight = weights + unit * stride;
      for (let at: usize = 0; at < stride; at += 16) {
        const active = f32x4.pmax(zero, f32x4.add(own, v128.load(term + at)));
        v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.mul(active, v128.load(weight + at))));
      }
    }
  }
}

/** Adds the three gradients, given that of the scores. */
export function pairGradients(
  proteins: usize,
  count: usize,
  units: usize,
  terms: usize,
  weights: usize,
  stride: usize,
  scores: usize,
  ofProteins: usize,
  ofTerms: usize,
  ofWeights: usize,
): void {
  const zero = f32x4.splat(0);
  for (let protein: usize = 0; protein < count; protein++) {
    const upstream = scores + protein * stride;
    for (let unit: usize = 0; unit < units; unit++) {
      const place = (protein * units + unit) * 4;
      const own = v128.load32_splat(proteins + place);
      const row = unit * stride;
      let total = zero;
      for (let at: usize = 0; at < stride; at += 16) {
        const cell = row + at;
        const joined = f32x4.add(own, v128.load(terms + cell));
        const passed = v128.and(v128.load(upstream + at), f32x4.gt(joined, zero));
        const back = f32x4.mul(passed, v128.load(weights + cell));
        v128.store(ofWeights + cell, f32x4.add(v128.load(ofWeights + cell), f32x4.mul(passed, joined)));
        v128.store(ofTerms + cell, f32x4.add(v128.load(ofTerms + cell), back));
        total = f32x4.add(total, back);
      }
      const low = f32x4.extract_lane(total, 0) + f32x4.extract_lane(total, 1);
      store<f32>(ofProteins + place, low + f32x4.extract_lane(total, 2) + f32x4.extract_lane(total, 3));
    }
  }
}
