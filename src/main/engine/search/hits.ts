import { type Alignment, alignInBand, type Band, type Query } from './banded-alignment.ts';
import { bestChains, type Chain, type Hiding, unpackChains } from './chains.ts';
import { bitScore, expectValue } from './scoring.ts';
import { countOf, type Queries, type Sequences, SPACING, type Span, sequenceAt, type Targets } from './sequences.ts';

/** Among the preferred targets, and as many among the others. */
export const MAX_HITS = 25;
const MAX_EXPECT = 1e-3;
const MAX_WEAK_EXPECT = 3;
const DIAGONAL_MARGIN = 24;
const END_MARGIN = 150;
const NEAR_EDGE = 12;
const WIDENING = 40;
const MAX_WIDENINGS = 8;
const MAX_BAND_CELLS = 100_000_000;
/** An alignment this good, but not significant, often continues outside its band. */
const PROMISING_SCORE = 75;
const MAX_FAILURES_IN_A_ROW = 12;

export interface Hit extends Omit<Alignment, 'score' | 'lowDiagonal' | 'highDiagonal'> {
  target: number;
  bits: number;
  expect: number;
  targetLength: number;
}

/** An alignment too weak to count as a homolog, but better than none. Its bits are discounted by its E-value. */
export interface WeakHit {
  target: number;
  bits: number;
}

export interface Found {
  /** Best first. */
  hits: Hit[];
  weakHits: WeakHit[];
  /** Whether a hit was left out for being above the limit of identity. */
  withheld: boolean;
}

export interface HitJob {
  queries: Queries;
  targets: Targets;
  hiding?: Hiding;
  /** From `findChains`, one for each block of the reference. */
  chains: Int32Array[];
  span: Span;
}

/** For each query in the span. */
export function findHits({ queries, targets, hiding, chains, span }: HitJob): Found[] {
  return Array.from({ length: span.end - span.first }, (_, offset) => {
    const index = span.first + offset;
    const query = { residues: sequenceAt(queries, index), codes: sequenceAt(queries, index, queries.codes) };
    const lists = bestChains(
      chains.flatMap((packed) => unpackChains(packed, index)),
      targets,
    ).map((own) => alignChains(query, targets, own, hiding?.maxIdentities[index] ?? 1));
    const hits = lists.flatMap((own) => own.hits).sort((a, b) => b.bits - a.bits || a.target - b.target);
    return {
      hits,
      withheld: lists.some((own) => own.withheld),
      weakHits: lists.flatMap((own) => own.weakHits).slice(0, Math.max(0, MAX_HITS - hits.length)),
    };
  });
}

function alignChains(query: Query, targets: Sequences, chains: Chain[], maxIdentity: number): Found {
  const residues = targets.residues.length - SPACING * targets.starts.length;
  const expect = (score: number): number => expectValue(score, query.codes.length, residues, countOf(targets));
  const isSignificant = (score: number): boolean => expect(score) <= MAX_EXPECT;
  const found: { target: number; alignment: Alignment }[] = [];
  const weakHits: WeakHit[] = [];
  let failures = 0;
  let withheld = false;
  for (const chain of chains) {
    if (found.length >= MAX_HITS && chain.score * 2 < found[MAX_HITS - 1].alignment.score) break;
    const alignment = alignChain(query, sequenceAt(targets, chain.target), chain, isSignificant);
    if (alignment && isSignificant(alignment.score)) {
      failures = 0;
      const spanned = alignment.queryEnd - alignment.queryStart;
      if (alignment.identities > maxIdentity * spanned) {
        withheld = true;
        continue;
      }
      const { score } = alignment;
      const after = found.findLastIndex((other) => (other.alignment.score - score || chain.target - other.target) > 0);
      found.splice(after + 1, 0, { target: chain.target, alignment });
      continue;
    }
    if (alignment && expect(alignment.score) <= MAX_WEAK_EXPECT)
      weakHits.push({ target: chain.target, bits: bitScore(alignment.score) / (1 + 3 * expect(alignment.score)) });
    if (++failures >= MAX_FAILURES_IN_A_ROW) break;
  }
  const hits = found.slice(0, MAX_HITS).map(({ target, alignment }) => {
    const { score, queryStart, queryEnd, targetStart, targetEnd, identities, length, cigar } = alignment;
    const targetLength = sequenceAt(targets, target).length;
    const place = { queryStart, queryEnd, targetStart, targetEnd };
    return { target, bits: bitScore(score), expect: expect(score), ...place, identities, length, targetLength, cigar };
  });
  return { hits, weakHits, withheld };
}

function alignChain(
  query: Query,
  target: Uint8Array,
  chain: Chain,
  isSignificant: (score: number) => boolean,
): Alignment | undefined {
  const band: Band = {
    queryStart: chain.queryStart - END_MARGIN,
    queryEnd: chain.queryEnd + END_MARGIN,
    lowDiagonal: chain.lowDiagonal - DIAGONAL_MARGIN,
    highDiagonal: chain.highDiagonal + DIAGONAL_MARGIN - 1,
  };
  // A band too large to hold is narrowed around the chain's middle diagonal.
  const excess = band.highDiagonal - band.lowDiagonal - Math.floor(MAX_BAND_CELLS / (band.queryEnd - band.queryStart));
  if (excess > 0) {
    band.lowDiagonal += excess >> 1;
    band.highDiagonal -= excess >> 1;
  }
  let alignment = alignInBand(query, target, band);
  for (let round = 0; alignment && round < MAX_WIDENINGS && excess <= 0; round++) {
    const isPromising = alignment.score >= PROMISING_SCORE;
    const retry = round === 0 && isPromising && !isSignificant(alignment.score);
    if (!isPromising || !widen(band, alignment, retry, query.codes.length)) break;
    const { score } = alignment;
    alignment = alignInBand(query, target, band);
    if (alignment?.score === score) break;
  }
  return alignment;
}

/** Moves each edge that the path comes near, or all of them. Returns whether any moved. */
function widen(band: Band, path: Alignment, everywhere: boolean, queryLength: number): boolean {
  const low = everywhere || path.lowDiagonal - band.lowDiagonal < NEAR_EDGE;
  const high = everywhere || band.highDiagonal - path.highDiagonal < NEAR_EDGE;
  const start = band.queryStart > 0 && (everywhere || path.queryStart - band.queryStart < END_MARGIN / 3);
  const end = band.queryEnd < queryLength && (everywhere || band.queryEnd - path.queryEnd < END_MARGIN / 3);
  if (low) band.lowDiagonal -= WIDENING;
  if (high) band.highDiagonal += WIDENING;
  if (start) band.queryStart -= Math.max(END_MARGIN, path.queryEnd - path.queryStart);
  if (end) band.queryEnd += Math.max(END_MARGIN, path.queryEnd - path.queryStart);
  return low || high || start || end;
}

export function cigarRuns(cigar: string): { length: number; operation: string }[] {
  return Array.from(cigar.matchAll(/(\d+)([MID])/g), ([, length, operation]) => ({
    length: Number(length),
    operation,
  }));
}

/** A line of BLAST's 12-column table. */
export function blastLine(query: string, target: string, hit: Hit): string {
  const gaps = cigarRuns(hit.cigar).filter((run) => run.operation !== 'M');
  const mismatches = hit.length - hit.identities - gaps.reduce((total, run) => total + run.length, 0);
  const identity = ((100 * hit.identities) / hit.length).toFixed(1);
  const place = [hit.queryStart + 1, hit.queryEnd, hit.targetStart + 1, hit.targetEnd];
  const expect = hit.expect < 1e-300 ? '0.0' : hit.expect.toExponential(2);
  return `${[query, target, identity, hit.length, mismatches, gaps.length, ...place, expect, hit.bits.toFixed(1)].join('\t')}\n`;
}
