/** A residue's letter is its position here. Rare and ambiguous residues all become `UNKNOWN`. */
export const AMINO_ACIDS = 'ARNDCQEGHILKMFPSTWYV';
export const UNKNOWN = 20;
/** Fills the space between sequences, and scores too low for any alignment to cross it. */
export const PADDING = 21;
/** Set on a letter that lies in a tandem repeat; it then scores as `UNKNOWN`. */
export const MASK_BIT = 0x80;

export const GAP_OPEN = 11;
const PADDING_SCORE = -64;

/** Henikoff and Henikoff (1992), in half bits. */
const BLOSUM62 = `
   4 -1 -2 -2  0 -1 -1  0 -2 -1 -1 -1 -1 -2 -1  1  0 -3 -2  0
  -1  5  0 -2 -3  1  0 -2  0 -3 -2  2 -1 -3 -2 -1 -1 -3 -2 -3
  -2  0  6  1 -3  0  0  0  1 -3 -3  0 -2 -3 -2  1  0 -4 -2 -3
  -2 -2  1  6 -3  0  2 -1 -1 -3 -4 -1 -3 -3 -1  0 -1 -4 -3 -3
   0 -3 -3 -3  9 -3 -4 -3 -3 -1 -1 -3 -1 -2 -3 -1 -1 -2 -2 -1
  -1  1  0  0 -3  5  2 -2  0 -3 -2  1  0 -3 -1  0 -1 -2 -1 -2
  -1  0  0  2 -4  2  5 -2  0 -3 -3  1 -2 -3 -1  0 -1 -3 -2 -2
   0 -2  0 -1 -3 -2 -2  6 -2 -4 -4 -2 -3 -3 -2  0 -2 -2 -3 -3
  -2  0  1 -1 -3  0  0 -2  8 -3 -3 -1 -2 -1 -2 -1 -2 -2  2 -3
  -1 -3 -3 -3 -1 -3 -3 -4 -3  4  2 -3  1  0 -3 -2 -1 -3 -1  3
  -1 -2 -3 -4 -1 -2 -3 -4 -3  2  4 -2  2  0 -3 -2 -1 -2 -1  1
  -1  2  0 -1 -3  1  1 -2 -1 -3 -2  5 -1 -3 -1  0 -1 -3 -2 -2
  -1 -1 -2 -3 -1  0 -2 -3 -2  1  2 -1  5  0 -2 -1 -1 -1 -1  1
  -2 -3 -3 -3 -2 -3 -3 -3 -1  0  0 -3  0  6 -4 -2 -2  1  3 -1
  -1 -2 -2 -1 -3 -1 -1 -2 -2 -3 -3 -1 -2 -4  7 -1 -1 -4 -3 -2
   1 -1  1  0 -1  0  0  0 -1 -2 -2  0 -1 -2 -1  4  1 -3 -2 -2
   0 -1  0 -1 -1 -1 -1 -2 -2 -1 -1 -1 -1 -2 -1  1  5 -2 -2  0
  -3 -3 -4 -4 -2 -2 -3 -2 -2 -3 -2 -3 -1  1 -4 -3 -2 11  2 -3
  -2 -2 -2 -3 -2 -1 -2 -3  2 -1 -1 -2 -1  3 -3 -2 -2  2  7 -1
   0 -3 -3 -3 -1 -2 -2 -3 -3  3  1 -2  1 -1 -2 -2  0 -3 -1  4`
  .trim()
  .split(/\s+/)
  .map(Number);

/** The background frequencies behind BLOSUM62. */
export const BACKGROUND = [
  0.074, 0.052, 0.045, 0.054, 0.025, 0.034, 0.054, 0.074, 0.026, 0.068, 0.099, 0.058, 0.025, 0.047, 0.039, 0.057, 0.051,
  0.013, 0.032, 0.073,
];

/** The score of letter a against letter b is at `a * 32 + b`. */
export const MATRIX = Int8Array.from({ length: 32 * 32 }, (_, index) => {
  const [a, b] = [index >> 5, index & 31];
  if (a >= PADDING || b >= PADDING) return PADDING_SCORE;
  return a === UNKNOWN || b === UNKNOWN ? -1 : BLOSUM62[a * 20 + b];
});

/** The letter that a stored residue scores as. */
export const SCORING_LETTER = Uint8Array.from({ length: 256 }, (_, stored) => (stored & MASK_BIT ? UNKNOWN : stored));

/** A query position's code holds its scoring letter and its composition bias, from -4 to 3. */
export function queryCode(letter: number, bias: number): number {
  return letter * 8 + bias + 4;
}

export const QUERY_CODES = (PADDING + 1) * 8;

/** The score of a query code against a stored residue is at `code * 256 + residue`. */
export const CODE_SCORES = Int8Array.from({ length: QUERY_CODES * 256 }, (_, index) => {
  const code = index >> 8;
  return MATRIX[(code >> 3) * 32 + (SCORING_LETTER[index & 255] & 31)] + (code & 7) - 4;
});

/** Karlin-Altschul parameters of BLOSUM62 with gaps costing 11 + length. */
const LAMBDA = 0.267;
const K = 0.041;
/** An alignment cannot start near a sequence's end, which shortens the search space. */
const EDGE = 100;

export function bitScore(score: number): number {
  return (LAMBDA * score - Math.log(K)) / Math.LN2;
}

export function rawScore(bits: number): number {
  return Math.round((bits * Math.LN2 + Math.log(K)) / LAMBDA);
}

export function expectValue(score: number, queryLength: number, residues: number, sequences: number): number {
  const query = Math.max(queryLength - EDGE, queryLength / 8);
  const reference = Math.max(residues - EDGE * sequences, residues / 8);
  return query * reference * 2 ** -bitScore(score);
}
