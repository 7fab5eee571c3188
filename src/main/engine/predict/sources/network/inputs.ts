import { MASK_BIT, UNKNOWN } from '../../../search/scoring.ts';

export const TRIMERS = 20 ** 3;
/** Past a sequence's end, and wherever a residue is unknown. Its embedding is zero. */
export const NO_TRIMER = TRIMERS;

export function trimersOf(residues: Uint8Array): Int32Array {
  const trimers = new Int32Array(Math.max(0, residues.length - 2));
  for (let i = 0; i < trimers.length; i++) {
    const a = residues[i] & ~MASK_BIT;
    const b = residues[i + 1] & ~MASK_BIT;
    const c = residues[i + 2] & ~MASK_BIT;
    trimers[i] = a >= UNKNOWN || b >= UNKNOWN || c >= UNKNOWN ? NO_TRIMER : (a * 20 + b) * 20 + c;
  }
  return trimers;
}

/** Sorting signals lie at the ends, where pooling over the whole protein would lose them. */
const REGIONS = [
  [0, undefined],
  [1, 20],
  [20, 60],
  [-30, undefined],
];
const PAIRS_AT = REGIONS.length * 20;
const LENGTH_AT = PAIRS_AT + 400;
const LENGTH_KNOTS = 8;
export const COMPOSITION_SIZE = LENGTH_AT + LENGTH_KNOTS;

/** Residue shares by region, residue-pair shares and the length, each roughly centred. */
export function writeComposition(residues: Uint8Array, out: Float32Array): void {
  const letters = residues.map((residue) => residue & ~MASK_BIT);
  REGIONS.forEach(([from, to], region) => {
    const part = letters.subarray(from, to);
    for (const letter of part) if (letter < UNKNOWN) out[region * 20 + letter] += 20 / part.length;
  });
  for (let i = 1; i < letters.length; i++) {
    if (letters[i - 1] < UNKNOWN && letters[i] < UNKNOWN)
      out[PAIRS_AT + letters[i - 1] * 20 + letters[i]] += 400 / letters.length;
  }
  for (let i = 0; i < LENGTH_AT; i++) out[i] = (Math.sqrt(out[i]) - 0.85) * (i < 20 ? 3 : i < PAIRS_AT ? 1 : 0.4);
  for (let knot = 0; knot < LENGTH_KNOTS; knot++) {
    out[LENGTH_AT + knot] = Math.tanh(2 * (Math.log2(letters.length) - 6.5 - 0.6 * knot));
  }
}
