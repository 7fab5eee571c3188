import { listAt } from '../base/arrays.ts';
import { kernels } from './kernel-module.ts';
import { CODE_SCORES } from './scoring.ts';
import { findSeedMatches } from './seed-matches.ts';
import { ownersByPosition, type Queries, SPACING, type Span, type Targets } from './sequences.ts';

const MAX_CHAINS = 64;
const CHAIN_NUMBERS = 6;

/** Collinear ungapped segments between a query and one target. A diagonal is target minus query position. */
export interface Chain {
  target: number;
  score: number;
  lowDiagonal: number;
  highDiagonal: number;
  queryStart: number;
  queryEnd: number;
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
  const search = (span: Span): Chain[][] => {
    const chains = chainSpan(job, span);
    if (chains) return chains;
    const count = span.end - span.first;
    if (count === 1) throw new Error('A protein has too many repeated matches in the reference to be searched.');
    const middle = span.first + (count >> 1);
    return [...search({ first: span.first, end: middle }), ...search({ first: middle, end: span.end })];
  };
  return packChains(search({ first: 0, end: job.queries.starts.length - 1 }));
}

/** Undefined if the span has more seed matches than fit in memory. */
function chainSpan({ queries, targets, block, hiding }: ChainJob, span: Span): Chain[][] | undefined {
  const { chainMatches, MAX_SEGMENTS, SEGMENT_BYTES } = kernels();
  const owners = ownersByPosition(targets, block);
  const targetCount = block.end - block.first;
  const matches = findSeedMatches(queries, span, targets, block, {
    scores: CODE_SCORES.length,
    owners: owners.byteLength,
    firsts: 4 * targetCount,
    segments: (targetCount * MAX_SEGMENTS.value + 1) * SEGMENT_BYTES.value,
    chains: 4 * CHAIN_NUMBERS * targetCount,
  });
  if (!matches) return undefined;
  const { at } = matches;
  new Int8Array(at.buffer, at.scores).set(CODE_SCORES);
  const words = new Int32Array(at.buffer);
  words.set(owners, at.owners / 4);
  words.fill(0, at.firsts / 4, at.firsts / 4 + targetCount);
  const found = words.subarray(at.chains / 4);
  return Array.from({ length: span.end - span.first }, (_, i) => {
    const query = span.first + i;
    const pairs = listAt(matches, i);
    words.set(pairs, at.pairs / 4);
    const { codes, scores, firsts, segments } = at;
    const count = chainMatches(
      codes,
      at.targets,
      scores,
      at.owners,
      at.pairs,
      pairs.length / 2,
      firsts,
      segments,
      at.chains,
    );
    const queryOrigin = queries.starts[query] - queries.starts[span.first] + SPACING;
    const chains: Chain[] = [];
    for (let k = 0; k < count; k++) {
      const chain = chainAt(found, k * CHAIN_NUMBERS);
      chain.target += block.first;
      if (hiding && hiding.queries[query] === hiding.targets[chain.target]) continue;
      const offset = targets.starts[chain.target] - targets.starts[block.first] + SPACING - queryOrigin;
      chain.lowDiagonal -= offset;
      chain.highDiagonal -= offset;
      chain.queryStart -= queryOrigin;
      chain.queryEnd -= queryOrigin;
      chains.push(chain);
    }
    return bestChains(chains, targets).flat();
  });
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

/** Layout: one start offset for each query and one for the end, then six numbers for each chain. */
export function packChains(byQuery: Chain[][]): Int32Array {
  const size = byQuery.reduce((total, chains) => total + 1 + CHAIN_NUMBERS * chains.length, 1);
  const packed = new Int32Array(new SharedArrayBuffer(4 * size));
  let at = byQuery.length + 1;
  byQuery.forEach((chains, query) => {
    packed[query] = at;
    for (const { target, score, lowDiagonal, highDiagonal, queryStart, queryEnd } of chains) {
      packed.set([target, score, lowDiagonal, highDiagonal, queryStart, queryEnd], at);
      at += CHAIN_NUMBERS;
    }
  });
  packed[byQuery.length] = at;
  return packed;
}

export function unpackChains(packed: Int32Array, query: number): Chain[] {
  const chains: Chain[] = [];
  for (let at = packed[query]; at < packed[query + 1]; at += CHAIN_NUMBERS) chains.push(chainAt(packed, at));
  return chains;
}

function chainAt(packed: Int32Array, at: number): Chain {
  return {
    target: packed[at],
    score: packed[at + 1],
    lowDiagonal: packed[at + 2],
    highDiagonal: packed[at + 3],
    queryStart: packed[at + 4],
    queryEnd: packed[at + 5],
  };
}
