import { listAt } from '../base/arrays.ts';
import { CODE_SCORES } from './scoring.ts';
import { findSeedMatches } from './seed-matches.ts';
import { ownersByPosition, type Queries, SPACING, type Span, type Targets } from './sequences.ts';

const X_DROP = 20;
const MIN_SEGMENT_SCORE = 36;
const MAX_SEGMENTS_PER_TARGET = 48;
const LINK_COST = 20;
const MIN_CHAIN_SCORE = 46;
const MAX_CHAINS = 64;

/** Collinear ungapped segments between a query and one target. A diagonal is target minus query position. */
export interface Chain {
  target: number;
  score: number;
  lowDiagonal: number;
  highDiagonal: number;
  queryStart: number;
  queryEnd: number;
}

/** Positions are in the packed arrays. */
interface Segment {
  diagonal: number;
  start: number;
  end: number;
  score: number;
}

/** What queries may not find. Training hides a protein's relatives this way. */
export interface Hiding {
  /** A query is not matched to targets in its own group. */
  queries: Int32Array;
  targets: Int32Array;
  /** For each query. */
  maxIdentities: Float32Array;
}

export interface ChainJob {
  queries: Queries;
  targets: Targets;
  block: Span;
  hiding?: Hiding;
}

/** Each query's best chains in one block of the reference, packed for transfer by `packChains`. */
export function findChains(job: ChainJob): Int32Array {
  const owners = ownersByPosition(job.targets, job.block);
  const search = (span: Span): Chain[][] => {
    const matches = findSeedMatches(job.queries, span, job.targets, job.block);
    const count = span.end - span.first;
    if (matches)
      return Array.from({ length: count }, (_, i) => chainQuery(job, owners, span.first + i, listAt(matches, i)));
    if (count === 1) throw new Error('A protein has too many repeated matches in the reference to be searched.');
    const middle = span.first + (count >> 1);
    return [...search({ first: span.first, end: middle }), ...search({ first: middle, end: span.end })];
  };
  return packChains(search({ first: 0, end: job.queries.starts.length - 1 }));
}

function chainQuery(
  { queries, targets, block, hiding }: ChainJob,
  owners: Int32Array,
  query: number,
  pairs: Int32Array,
): Chain[] {
  const origin = targets.starts[block.first] - SPACING;
  // These reads miss the cache. In a loop of their own, the processor waits for many at once.
  // The odd entries are never used: storing them makes it fetch the residues that the extension will read.
  const matched = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i += 2) {
    matched[i] = owners[(pairs[i + 1] - origin) >> 5];
    matched[i + 1] = targets.residues[pairs[i + 1] - 16] + targets.residues[pairs[i + 1] + 24];
  }
  const byTarget = new Map<number, Segment[]>();
  for (let i = 0; i < pairs.length; i += 2) {
    const position = pairs[i];
    const diagonal = pairs[i + 1] - position;
    const target = matched[i];
    if (hiding && hiding.queries[query] === hiding.targets[target]) continue;
    const segments = byTarget.get(target);
    if (segments && covers(segments, diagonal, position)) continue;
    const segment = extendUngapped(queries.codes, targets.residues, position, diagonal);
    if (!segment) continue;
    if (segments) keepSegment(segments, segment);
    else byTarget.set(target, [segment]);
  }
  const chains: Chain[] = [];
  for (const [target, segments] of byTarget) {
    if (segments.length === 1 && segments[0].score < MIN_CHAIN_SCORE) continue;
    const chain = bestChain(segments, target, queries.starts[query], targets.starts[target]);
    if (chain.score >= MIN_CHAIN_SCORE) chains.push(chain);
  }
  return bestChains(chains, targets).flat();
}

/**
 * Those of the preferred targets, and those of the others. The order is total, so the result does not depend on how
 * the reference was cut into blocks.
 */
export function bestChains(chains: Chain[], { preferred }: Targets): Chain[][] {
  chains.sort((a, b) => b.score - a.score || a.target - b.target);
  return [true, false].map((wanted) =>
    chains.filter(({ target }) => target < preferred === wanted).slice(0, MAX_CHAINS),
  );
}

function covers(segments: Segment[], diagonal: number, position: number): boolean {
  for (const segment of segments) {
    if (segment.diagonal === diagonal && segment.start <= position && position < segment.end) return true;
  }
  return false;
}

/** Padding scores below the drop limit, so neither loop can leave its sequence. */
function extendUngapped(codes: Uint8Array, residues: Uint8Array, seed: number, diagonal: number): Segment | undefined {
  let best = 0;
  let start = seed;
  let end = seed;
  // `gained` is all ones or zero. A branch in its place would be mispredicted half the time.
  for (let i = seed, score = 0; score > best - X_DROP; i++) {
    score += CODE_SCORES[(codes[i] << 8) | residues[i + diagonal]];
    const gained = (best - score) >> 31;
    best += (score - best) & gained;
    end += (i + 1 - end) & gained;
  }
  for (let i = seed - 1, score = best; score > best - X_DROP; i--) {
    score += CODE_SCORES[(codes[i] << 8) | residues[i + diagonal]];
    const gained = (best - score) >> 31;
    best += (score - best) & gained;
    start += (i - start) & gained;
  }
  return best >= MIN_SEGMENT_SCORE ? { diagonal, start, end, score: best } : undefined;
}

/** Repetitive pairs yield thousands of segments; only the strongest are worth chaining. */
function keepSegment(segments: Segment[], segment: Segment): void {
  if (segments.length < MAX_SEGMENTS_PER_TARGET) {
    segments.push(segment);
    return;
  }
  let weakest = 0;
  for (let i = 1; i < segments.length; i++) if (segments[i].score < segments[weakest].score) weakest = i;
  if (segments[weakest].score < segment.score) segments[weakest] = segment;
}

function bestChain(segments: Segment[], target: number, queryOrigin: number, targetOrigin: number): Chain {
  segments.sort((a, b) => a.start - b.start || a.diagonal - b.diagonal);
  const scores: number[] = [];
  const previous: number[] = [];
  let last = 0;
  segments.forEach((segment, i) => {
    scores.push(segment.score);
    previous.push(-1);
    for (let j = 0; j < i; j++) {
      const shift = segment.diagonal - segments[j].diagonal;
      const overlap = Math.max(0, segments[j].end - segment.start - Math.min(0, shift));
      const fresh = 1 - overlap / (segment.end - segment.start);
      const linked = scores[j] + Math.floor(segment.score * fresh) - LINK_COST - (Math.abs(shift) >> 1);
      if (fresh > 0 && linked > scores[i]) {
        scores[i] = linked;
        previous[i] = j;
      }
    }
    if (scores[i] > scores[last]) last = i;
  });
  const { diagonal, end } = segments[last];
  let [low, high, start] = [diagonal, diagonal, end];
  for (let i = last; i >= 0; i = previous[i]) {
    low = Math.min(low, segments[i].diagonal);
    high = Math.max(high, segments[i].diagonal);
    start = segments[i].start;
  }
  const offset = targetOrigin - queryOrigin;
  return {
    target,
    score: scores[last],
    lowDiagonal: low - offset,
    highDiagonal: high - offset,
    queryStart: start - queryOrigin,
    queryEnd: end - queryOrigin,
  };
}

/** Layout: one start offset for each query and one for the end, then six numbers for each chain. */
export function packChains(byQuery: Chain[][]): Int32Array {
  const size = byQuery.reduce((total, chains) => total + 1 + 6 * chains.length, 1);
  const packed = new Int32Array(new SharedArrayBuffer(4 * size));
  let at = byQuery.length + 1;
  byQuery.forEach((chains, query) => {
    packed[query] = at;
    for (const { target, score, lowDiagonal, highDiagonal, queryStart, queryEnd } of chains) {
      packed.set([target, score, lowDiagonal, highDiagonal, queryStart, queryEnd], at);
      at += 6;
    }
  });
  packed[byQuery.length] = at;
  return packed;
}

export function unpackChains(packed: Int32Array, query: number): Chain[] {
  const chains: Chain[] = [];
  for (let at = packed[query]; at < packed[query + 1]; at += 6) {
    chains.push({
      target: packed[at],
      score: packed[at + 1],
      lowDiagonal: packed[at + 2],
      highDiagonal: packed[at + 3],
      queryStart: packed[at + 4],
      queryEnd: packed[at + 5],
    });
  }
  return chains;
}
