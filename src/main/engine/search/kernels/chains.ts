// Extends one query's seed matches without gaps, and chains the collinear segments of each target.
const X_DROP = 20;
const MIN_SEGMENT_SCORE = 36;
const LINK_COST = 20;
const MIN_CHAIN_SCORE = 46;
/** Repetitive pairs yield thousands of segments; only the strongest are worth chaining. */
export const MAX_SEGMENTS = 48;

// A segment's fields. Positions are in the packed query, and a target's segments are linked by NEXT.
const DIAGONAL: usize = 0;
const START: usize = 4;
const END: usize = 8;
const SCORE: usize = 12;
const NEXT: usize = 16;
const CHAIN_SCORE: usize = 20;
const PREVIOUS: usize = 24;
export const SEGMENT_BYTES: usize = 28;

const ordered = memory.data(48 * 4, 4);
/** Reads that are stored here cannot be optimised away. */
const fetched = memory.data(4, 4);

/** Writes the best segment through a seed to `to`. Padding scores below the drop limit, which ends both loops. */
function extend(codes: usize, residues: usize, scores: usize, seed: i32, diagonal: i32, to: usize): i32 {
  const target = residues + <usize>diagonal;
  let best = 0;
  let start = seed;
  let end = seed;
  // `gained` is all ones or zero. A branch in its place would be mispredicted half the time.
  for (let i = seed, score = 0; score > best - X_DROP; i++) {
    score += load<i8>(scores + ((<usize>load<u8>(codes + <usize>i)) << 8) + <usize>load<u8>(target + <usize>i));
    const gained = (best - score) >> 31;
    best += (score - best) & gained;
    end += (i + 1 - end) & gained;
  }
  for (let i = seed - 1, score = best; score > best - X_DROP; i--) {
    score += load<i8>(scores + ((<usize>load<u8>(codes + <usize>i)) << 8) + <usize>load<u8>(target + <usize>i));
    const gained = (best - score) >> 31;
    best += (score - best) & gained;
    start += (i - start) & gained;
  }
  store<i32>(to, diagonal, DIAGONAL);
  store<i32>(to, start, START);
  store<i32>(to, end, END);
  store<i32>(to, best, SCORE);
  return best;
}

function covers(first: usize, diagonal: i32, position: i32): bool {
  for (let segment = first; segment !== 0; segment = load<usize>(segment, NEXT)) {
    if (load<i32>(segment, DIAGONAL) !== diagonal) continue;
    if (load<i32>(segment, START) <= position && position < load<i32>(segment, END)) return true;
  }
  return false;
}

/** The weakest segment of a full list, or 0 if the list has room. */
function weakestIfFull(first: usize): usize {
  let weakest = first;
  let count = 0;
  for (let segment = first; segment !== 0; segment = load<usize>(segment, NEXT)) {
    if (load<i32>(segment, SCORE) <= load<i32>(weakest, SCORE)) weakest = segment;
    count++;
  }
  return count < MAX_SEGMENTS ? 0 : weakest;
}

function comesBefore(a: usize, b: usize): bool {
  const gap = load<i32>(a, START) - load<i32>(b, START);
  return gap < 0 || (gap === 0 && load<i32>(a, DIAGONAL) <= load<i32>(b, DIAGONAL));
}

/** Links each segment to the best chain that it can continue, and returns the last segment of the best of all. */
function link(first: usize): usize {
  let end = ordered;
  for (let segment = first; segment !== 0; segment = load<usize>(segment, NEXT)) {
    let at = end;
    for (; at > ordered && comesBefore(segment, load<usize>(at - 4)); at -= 4) store<usize>(at, load<usize>(at - 4));
    store<usize>(at, segment);
    end += 4;
  }
  let last = load<usize>(ordered);
  for (let at = ordered; at < end; at += 4) {
    const segment = load<usize>(at);
    const start = load<i32>(segment, START);
    const score = load<i32>(segment, SCORE);
    store<i32>(segment, score, CHAIN_SCORE);
    store<usize>(segment, 0, PREVIOUS);
    for (let before = ordered; before < at; before += 4) {
      const other = load<usize>(before);
      const shift = load<i32>(segment, DIAGONAL) - load<i32>(other, DIAGONAL);
      const overlap = max(0, load<i32>(other, END) - start - min(0, shift));
      const fresh = 1 - <f64>overlap / <f64>(load<i32>(segment, END) - start);
      if (fresh <= 0) continue;
      const linked = load<i32>(other, CHAIN_SCORE) + <i32>(<f64>score * fresh) - LINK_COST - (abs(shift) >> 1);
      if (linked <= load<i32>(segment, CHAIN_SCORE)) continue;
      store<i32>(segment, linked, CHAIN_SCORE);
      store<usize>(segment, other, PREVIOUS);
    }
    if (load<i32>(segment, CHAIN_SCORE) > load<i32>(last, CHAIN_SCORE)) last = segment;
  }
  return last;
}

function writeChain(last: usize, target: i32, to: usize): void {
  let low = load<i32>(last, DIAGONAL);
  let high = low;
  let start = 0;
  for (let segment = last; segment !== 0; segment = load<usize>(segment, PREVIOUS)) {
    low = min(low, load<i32>(segment, DIAGONAL));
    high = max(high, load<i32>(segment, DIAGONAL));
    start = load<i32>(segment, START);
  }
  store<i32>(to, target);
  store<i32>(to, load<i32>(last, CHAIN_SCORE), 4);
  store<i32>(to, low, 8);
  store<i32>(to, high, 12);
  store<i32>(to, start, 16);
  store<i32>(to, load<i32>(last, END), 20);
}

/**
 * Takes `count` pairs of a query and a target position, and returns how many chains it has written, six numbers each.
 * `owners` has the target of each 32 positions. `firsts` has a zero for each target, and is left so.
 */
export function chainMatches(
  codes: usize,
  residues: usize,
  scores: usize,
  owners: usize,
  pairs: usize,
  count: usize,
  firsts: usize,
  segments: usize,
  chains: usize,
): usize {
  const pairsEnd = pairs + count * 8;
  // These reads miss the cache. In a loop of their own, the processor waits for many at once.
  for (let pair = pairs; pair < pairsEnd; pair += 8) {
    const position = load<usize>(pair, 4);
    const owner = load<u32>(owners + (position >> 5) * 4);
    store<u32>(fetched, owner + load<u8>(residues + position - 16) + load<u8>(residues + position, 24));
  }
  // The targets that have segments are listed in the place of the pairs already read.
  let targetsEnd = pairs;
  let free = segments;
  for (let pair = pairs; pair < pairsEnd; pair += 8) {
    const position = load<i32>(pair);
    const diagonal = load<i32>(pair, 4) - position;
    const target = load<usize>(owners + (load<usize>(pair, 4) >> 5) * 4);
    const first = load<usize>(firsts + target * 4);
    if (covers(first, diagonal, position)) continue;
    const score = extend(codes, residues, scores, position, diagonal, free);
    if (score < MIN_SEGMENT_SCORE) continue;
    const weakest = weakestIfFull(first);
    if (weakest !== 0) {
      if (load<i32>(weakest, SCORE) < score) v128.store(weakest, v128.load(free));
      continue;
    }
    if (first === 0) {
      store<usize>(targetsEnd, target);
      targetsEnd += 4;
    }
    store<usize>(free, first, NEXT);
    store<usize>(firsts + target * 4, free);
    free += SEGMENT_BYTES;
  }
  let written: usize = 0;
  for (let at = pairs; at < targetsEnd; at += 4) {
    const target = load<usize>(at);
    const last = link(load<usize>(firsts + target * 4));
    store<usize>(firsts + target * 4, 0);
    if (load<i32>(last, CHAIN_SCORE) >= MIN_CHAIN_SCORE) writeChain(last, <i32>target, chains + 24 * written++);
  }
  return written;
}
