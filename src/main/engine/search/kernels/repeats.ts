// The tandem-repeat HMM of Frith (2011): one background state and one state for each period.
const PERIODS = 48;
const START_REPEAT: f32 = 0.005;
const END_REPEAT: f32 = 0.05;
const PERIOD_DECAY: f32 = 0.9;
const LETTERS: usize = 21;
const STATE_BYTES: usize = PERIODS * 4;

const entries = memory.data(PERIODS * 4, 16);
const states = memory.data(PERIODS * 4, 16);

function sumLanes(values: v128): f32 {
  return (
    f32x4.extract_lane(values, 0) +
    f32x4.extract_lane(values, 1) +
    f32x4.extract_lane(values, 2) +
    f32x4.extract_lane(values, 3)
  );
}

/** Lane k stands for period 48 - k, so that the lanes read the sequence forwards. */
function fillEntries(): void {
  let entry: f32 = (START_REPEAT * (1 - PERIOD_DECAY)) / (1 - Mathf.pow(PERIOD_DECAY, <f32>PERIODS));
  for (let lane = PERIODS - 1; lane >= 0; lane--) {
    store<f32>(entries + <usize>lane * 4, entry);
    entry *= PERIOD_DECAY;
  }
}

/**
 * Sets the top bit of each letter whose probability of lying in a repeat is at least `threshold`.
 * `ratios` holds 21 x 21 likelihood ratios; `work` has room for 22 x (length + 48) floats.
 */
export function maskRepeats(letters: usize, length: usize, ratios: usize, work: usize, threshold: f32): void {
  fillEntries();
  const stride = length * 4 + STATE_BYTES;
  const scales = work + LETTERS * stride;
  for (let letter: usize = 0; letter < LETTERS; letter++) {
    const row = work + letter * stride;
    memory.fill(row, 0, STATE_BYTES);
    for (let i: usize = 0; i < length; i++) {
      store<f32>(row + STATE_BYTES + i * 4, load<f32>(ratios + (letter * LETTERS + load<u8>(letters + i)) * 4));
    }
  }

  // Forward, rescaled at each step so that the background state stays at 1.
  memory.fill(states, 0, STATE_BYTES);
  let inRepeats: f32 = 0;
  for (let i: usize = 0; i < length; i++) {
    const scale: f32 = 1 / (1 - START_REPEAT + END_REPEAT * inRepeats);
    store<f32>(scales + i * 4, scale);
    const emissions = work + load<u8>(letters + i) * stride + i * 4;
    let total = f32x4.splat(0);
    for (let lane: usize = 0; lane < STATE_BYTES; lane += 16) {
      const reached = f32x4.add(
        v128.load(entries + lane),
        f32x4.mul(v128.load(states + lane), f32x4.splat(1 - END_REPEAT)),
      );
      const state = f32x4.mul(f32x4.mul(reached, v128.load(emissions + lane)), f32x4.splat(scale));
      v128.store(states + lane, state);
      total = f32x4.add(total, state);
    }
    inRepeats = sumLanes(total);
  }

  // Backward. With those scales, `background` is the posterior of the background state.
  const likelihood: f32 = 1 - START_REPEAT + END_REPEAT * inRepeats;
  let background: f32 = (1 - START_REPEAT) / likelihood;
  for (let lane: usize = 0; lane < STATE_BYTES; lane += 16)
    v128.store(states + lane, f32x4.splat(END_REPEAT / likelihood));
  for (let i = <isize>length - 1; i >= 0; i--) {
    const letter = load<u8>(letters + i);
    if (background + threshold <= 1) store<u8>(letters + i, letter | 0x80);
    const scale = load<f32>(scales + i * 4);
    const emissions = work + letter * stride + i * 4;
    const leave = f32x4.splat(END_REPEAT * background * scale);
    const stay = f32x4.splat((1 - END_REPEAT) * scale);
    let total = f32x4.splat(0);
    for (let lane: usize = 0; lane < STATE_BYTES; lane += 16) {
      const emitted = f32x4.mul(v128.load(states + lane), v128.load(emissions + lane));
      total = f32x4.add(total, f32x4.mul(emitted, v128.load(entries + lane)));
      v128.store(states + lane, f32x4.add(leave, f32x4.mul(emitted, stay)));
    }
    background = ((1 - START_REPEAT) * background + sumLanes(total)) * scale;
  }
}
