import { kernels, layOut } from './kernel-module.ts';
import { CODE_SCORES, GAP_OPEN, MASK_BIT, MATRIX, PADDING, SCORING_LETTER, UNKNOWN } from './scoring.ts';

export interface Query {
  residues: Uint8Array;
  codes: Uint8Array;
}

/** The cells searched: these query positions, on these diagonals (target minus query position). */
export interface Band {
  queryStart: number;
  queryEnd: number;
  lowDiagonal: number;
  highDiagonal: number;
}

/** Positions count from 0, and ends are exclusive. */
export interface Alignment extends Band {
  score: number;
  targetStart: number;
  targetEnd: number;
  identities: number;
  /** Columns of the alignment, gaps included. */
  length: number;
  /** M pairs two residues, I is a residue of the query alone, D one of the target alone. */
  cigar: string;
}

/** Leaves room for one more match, and for the kernel's lane offsets, below the 16-bit limit. */
const MAX_SHORT_SCORE = 32_700;

/** The best local alignment within a band, or undefined if nothing scores above zero. */
export function alignInBand(query: Query, target: Uint8Array, band: Band, scoreBytes = 2): Alignment | undefined {
  const low = band.lowDiagonal;
  const width = Math.ceil((band.highDiagonal - low + 1) / 8) * 8;
  const firstRow = Math.max(0, band.queryStart, 1 - low - width);
  const rows = Math.min(query.codes.length, band.queryEnd, target.length - low) - firstRow;
  if (rows <= 0) return undefined;
  const firstColumn = firstRow + low;
  const columns = Math.ceil((rows + width) / 16) * 16;
  const at = layOut({
    matrix: MATRIX.length,
    query: rows,
    target: columns,
    profile: 21 * columns,
    gaps: width * scoreBytes + 16,
    cells: (rows + 1) * width * scoreBytes,
  });
  const bytes = new Uint8Array(at.buffer);
  bytes.set(MATRIX, at.matrix);
  bytes.set(query.codes.subarray(firstRow, firstRow + rows), at.query);
  bytes.fill(PADDING, at.target, at.target + columns);
  const lastColumn = Math.min(target.length, firstColumn + columns);
  for (let j = Math.max(0, firstColumn); j < lastColumn; j++)
    bytes[at.target + j - firstColumn] = SCORING_LETTER[target[j]];
  kernels().buildProfile(at.target, columns, at.matrix, at.profile);
  const bestRow = kernels().fillBand(at.query, rows, at.profile, columns, width, at.cells, at.gaps, scoreBytes);
  if (bestRow < 0) return undefined;

  const cells = new (scoreBytes === 2 ? Int16Array : Int32Array)(at.buffer, at.cells, (rows + 1) * width);
  const rowStart = (bestRow + 1) * width;
  let bestLane = 0;
  for (let lane = 1; lane < width; lane++) if (cells[rowStart + lane] > cells[rowStart + bestLane]) bestLane = lane;
  if (scoreBytes === 2 && cells[rowStart + bestLane] > MAX_SHORT_SCORE) return alignInBand(query, target, band, 4);
  return traceBack(query, target, { cells, width, firstRow, low }, firstRow + bestRow, bestLane);
}

interface FilledBand {
  cells: Int16Array | Int32Array;
  width: number;
  firstRow: number;
  low: number;
}

/** Only scores are stored, so a gap is recovered by finding the cell that it must have come from. */
function traceBack(query: Query, target: Uint8Array, band: FilledBand, endRow: number, endLane: number): Alignment {
  const { cells, width, firstRow, low } = band;
  const { codes, residues } = query;
  let [row, lane, lowLane, highLane] = [endRow, endLane, endLane, endLane];
  let cell = (row - firstRow + 1) * width + lane;
  const score = cells[cell];
  let [cigar, run, identities, deleted] = ['', 0, 0, 0];
  while (cells[cell] > 0) {
    const residue = target[row + low + lane];
    if (cells[cell] === cells[cell - width] + CODE_SCORES[(codes[row] << 8) | residue]) {
      const letter = residue & ~MASK_BIT;
      if (letter === (residues[row] & ~MASK_BIT) && letter !== UNKNOWN) identities++;
      run++;
      row--;
      cell -= width;
      continue;
    }
    let length = 1;
    const isSource = (from: number): boolean => cells[from] - GAP_OPEN - length === cells[cell];
    while (!(length <= lane && isSource(cell - length))) {
      if (lane + length < width && isSource(cell - length * (width - 1))) {
        row -= length;
        length = -length;
        break;
      }
      if (++length > width) throw new Error('The alignment has no path back to its start.');
    }
    cigar = `${Math.abs(length)}${length > 0 ? 'D' : 'I'}${run > 0 ? `${run}M` : ''}${cigar}`;
    run = 0;
    deleted += Math.max(0, length);
    lane -= length;
    cell = (row - firstRow + 1) * width + lane;
    lowLane = Math.min(lowLane, lane);
    highLane = Math.max(highLane, lane);
  }
  return {
    score,
    queryStart: row + 1,
    queryEnd: endRow + 1,
    targetStart: row + 1 + low + lane,
    targetEnd: endRow + 1 + low + endLane,
    lowDiagonal: low + lowLane,
    highDiagonal: low + highLane,
    identities,
    length: endRow - row + deleted,
    cigar: `${run}M${cigar}`,
  };
}
