import { sharedArray } from '../base/arrays.ts';
import { kernels, layOut } from './kernel-module.ts';
import { AMINO_ACIDS, BACKGROUND, MATRIX, PADDING, queryCode, SCORING_LETTER, UNKNOWN } from './scoring.ts';

/** Wider than any seed window reaches, so that a sequence never sees its neighbours. */
export const SPACING = 32;

/**
 * Sequences end to end in shared memory, each with `SPACING` padding letters on both sides.
 * Sequence i starts at starts[i] and ends `SPACING` before starts[i + 1].
 */
export interface Sequences {
  residues: Uint8Array;
  starts: Int32Array;
}

/** The first `preferred` targets have a hit list of their own, so that the others cannot push them out. */
export interface Targets extends Sequences {
  preferred: number;
}

/** Sequences ready to be searched for: `codes` lies parallel to `residues`. */
export interface Queries extends Sequences {
  codes: Uint8Array;
}

/** The sequences from `first` up to, but not including, `end`. */
export interface Span {
  first: number;
  end: number;
}

const LETTER_OF_CHARACTER = new Uint8Array(128).fill(UNKNOWN);
for (const [letter, character] of [...AMINO_ACIDS].entries()) LETTER_OF_CHARACTER[character.charCodeAt(0)] = letter;
// Selenocysteine and pyrrolysine align like the residues that they derive from.
LETTER_OF_CHARACTER['U'.charCodeAt(0)] = AMINO_ACIDS.indexOf('C');
LETTER_OF_CHARACTER['O'.charCodeAt(0)] = AMINO_ACIDS.indexOf('K');

export function packSequences(sequences: readonly string[]): Sequences {
  const starts = sharedArray<Int32Array>(Int32Array, sequences.length + 1);
  starts[0] = SPACING;
  for (let i = 0; i < sequences.length; i++) starts[i + 1] = starts[i] + sequences[i].length + SPACING;
  const residues = sharedArray<Uint8Array>(Uint8Array, starts[sequences.length]).fill(PADDING);
  sequences.forEach((sequence, i) => {
    for (let at = 0; at < sequence.length; at++)
      residues[starts[i] + at] = LETTER_OF_CHARACTER[sequence.charCodeAt(at)];
  });
  return { residues, starts };
}

export function countOf({ starts }: Sequences): number {
  return starts.length - 1;
}

export function sequenceAt(sequences: Sequences, index: number, array = sequences.residues): Uint8Array {
  return array.subarray(sequences.starts[index], sequences.starts[index + 1] - SPACING);
}

/** Cuts sequences into at most `parts` spans of about equal size. */
export function splitEvenly(sequences: Sequences, parts: number): Span[] {
  const spans: Span[] = [];
  const total = sequences.residues.length;
  let first = 0;
  for (let end = 1; end <= countOf(sequences); end++) {
    if (sequences.starts[end] * parts < total * (spans.length + 1)) continue;
    spans.push({ first, end });
    first = end;
  }
  return spans;
}

/** For each run of `SPACING` positions in a span, the one sequence that can have residues there, counted from its first. */
export function ownersByPosition({ starts }: Sequences, { first, end }: Span): Int32Array {
  const origin = starts[first] - SPACING;
  const owners = new Int32Array(((starts[end] - origin) >> 5) + 1);
  for (let i = first; i < end; i++)
    owners.fill(i - first, (starts[i] - origin) >> 5, ((starts[i + 1] - origin) >> 5) + 1);
  return owners;
}

const UNGAPPED_LAMBDA = 0.3176;
const REPEAT_POSTERIOR = 0.9;
const LIKELIHOOD_RATIOS = Float32Array.from({ length: 21 * 21 }, (_, index) =>
  Math.exp(UNGAPPED_LAMBDA * MATRIX[Math.floor(index / 21) * 32 + (index % 21)]),
);

/** Marks tandem repeats in place, and writes query codes if there is room for them. */
export function maskSequences({ sequences, span }: { sequences: Sequences | Queries; span: Span }): void {
  for (let i = span.first; i < span.end; i++) {
    const letters = sequenceAt(sequences, i);
    const at = layOut({
      ratios: LIKELIHOOD_RATIOS.byteLength,
      letters: letters.length,
      work: 88 * (letters.length + 48),
    });
    new Float32Array(at.buffer, at.ratios, LIKELIHOOD_RATIOS.length).set(LIKELIHOOD_RATIOS);
    const masked = new Uint8Array(at.buffer, at.letters, letters.length);
    masked.set(letters);
    kernels().maskRepeats(at.letters, letters.length, at.ratios, at.work, REPEAT_POSTERIOR);
    letters.set(masked);
    if ('codes' in sequences) writeCodes(letters, sequenceAt(sequences, i, sequences.codes));
  }
}

const NEIGHBOURS = 20;
const BACKGROUND_SCORES = BACKGROUND.map((_, a) =>
  BACKGROUND.reduce((total, share, b) => total + share * MATRIX[a * 32 + b], 0),
);

/** A residue that is common around it earns less for a match, so that shared bias is not homology. */
function writeCodes(residues: Uint8Array, codes: Uint8Array): void {
  const letters = residues.map((residue) => SCORING_LETTER[residue]);
  for (let i = 0; i < letters.length; i++) {
    const letter = letters[i];
    const from = Math.max(0, i - NEIGHBOURS);
    const to = Math.min(letters.length, i + NEIGHBOURS + 1);
    let local = -MATRIX[letter * 32 + letter];
    for (let j = from; j < to; j++) local += MATRIX[letter * 32 + letters[j]];
    const bias = letter === UNKNOWN ? 0 : Math.round(BACKGROUND_SCORES[letter] - local / Math.max(1, to - from - 1));
    codes[i] = queryCode(letter, Math.max(-4, Math.min(3, bias)));
  }
}
