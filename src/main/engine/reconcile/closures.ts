import type { Lists } from '../base/arrays.ts';

/** For each term of a parents-first graph, its ancestors without itself, each listed once. */
export function ancestorSets(parents: Lists): Lists {
  const size = parents.starts.length - 1;
  const starts = new Int32Array(size + 1);
  const listedFor = new Int32Array(size).fill(-1);
  const items: number[] = [];
  for (let term = 0; term < size; term++) {
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      const parent = parents.items[edge];
      for (let at = starts[parent]; at <= starts[parent + 1]; at++) {
        const ancestor = at < starts[parent + 1] ? items[at] : parent;
        if (listedFor[ancestor] !== term) items.push(ancestor);
        listedFor[ancestor] = term;
      }
    }
    starts[term + 1] = items.length;
  }
  return { starts, items: new Int32Array(items) };
}

/** List j of the result holds every i whose list holds j. */
export function transposed({ starts, items }: Lists): Lists {
  const size = starts.length - 1;
  const result = { starts: new Int32Array(size + 1), items: new Int32Array(items.length) };
  for (let at = 0; at < items.length; at++) result.starts[items[at] + 1]++;
  for (let term = 0; term < size; term++) result.starts[term + 1] += result.starts[term];
  const next = result.starts.slice();
  for (let term = 0; term < size; term++) {
    for (let at = starts[term]; at < starts[term + 1]; at++) result.items[next[items[at]]++] = term;
  }
  return result;
}

/** For each term, its own value plus those of the terms in its list. */
export function sumOver({ starts, items }: Lists, values: Float64Array): Float64Array {
  const sums = values.slice();
  for (let term = 0; term < sums.length; term++) {
    for (let at = starts[term]; at < starts[term + 1]; at++) sums[term] += values[items[at]];
  }
  return sums;
}
