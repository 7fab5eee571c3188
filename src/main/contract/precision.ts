/** By the identity of the closest homolog that carries the term. */
export const IDENTITY_BANDS = ['no homolog', 'below 30%', '30 to 50%', '50% and more'];
export const SCORE_BINS = 10;

/** By aspect, identity band and tenth of the reconciled score: the terms scored, and how many were on record. */
export type PrecisionTable = [terms: number, right: number][][][];

export function bandOf(identity: number): number {
  return identity === 0 ? 0 : identity < 0.3 ? 1 : identity < 0.5 ? 2 : 3;
}

export function binOf(score: number): number {
  return Math.min(SCORE_BINS - 1, Math.floor(score * SCORE_BINS));
}

/** With fewer terms than this, a share is noise. */
const MIN_TERMS = 30;

export function precisionOf(cells: [terms: number, right: number][]): number | undefined {
  const [terms, right] = cells.reduce((totals, cell) => [totals[0] + cell[0], totals[1] + cell[1]], [0, 0]);
  return terms < MIN_TERMS ? undefined : right / terms;
}
