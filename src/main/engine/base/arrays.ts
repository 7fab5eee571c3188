/** Many lists of integers in two flat arrays: list i is items[starts[i]] up to items[starts[i + 1]]. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

interface TypedArrayType<T> {
  BYTES_PER_ELEMENT: number;
  new (buffer: SharedArrayBuffer): T;
}

/** A typed array that worker threads receive without a copy. */
export function sharedArray<T>(type: TypedArrayType<T>, length: number): T {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}

export function toLists(lists: readonly ArrayLike<number>[]): Lists {
  const starts = sharedArray<Int32Array>(Int32Array, lists.length + 1);
  for (let i = 0; i < lists.length; i++) starts[i + 1] = starts[i] + lists[i].length;
  const items = sharedArray<Int32Array>(Int32Array, starts[lists.length]);
  for (let i = 0; i < lists.length; i++) items.set(lists[i], starts[i]);
  return { starts, items };
}

export function listAt(lists: Lists, index: number): Int32Array {
  return lists.items.subarray(lists.starts[index], lists.starts[index + 1]);
}

export const NONE: readonly never[] = [];

/** For thousands of tiny lists, where `push` would reserve room for 16 more items in each. */
export function appended<T>(list: readonly T[], item: T): readonly T[] {
  return list.length === 0 ? [item] : list.toSpliced(list.length, 0, item);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

/** Cuts items into consecutive runs whose weights sum to at most `limit`; a heavier item stands alone. */
export function chunksByWeight<T>(items: readonly T[], limit: number, weigh: (item: T) => number): T[][] {
  const runs: T[][] = [];
  let weight = Number.POSITIVE_INFINITY;
  for (const item of items) {
    if (weight + weigh(item) > limit) {
      runs.push([]);
      weight = 0;
    }
    runs[runs.length - 1].push(item);
    weight += weigh(item);
  }
  return runs;
}

/** End to end. A shared array reaches worker threads without a copy. */
export function joined(parts: Float32Array[], isShared = false): Float32Array {
  const length = sum(parts.map((part) => part.length));
  const whole = isShared ? sharedArray<Float32Array>(Float32Array, length) : new Float32Array(length);
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** Numbers things in the order that they are first seen. */
export class Numbering<Item> {
  readonly items: Item[] = [];
  private readonly numbers = new Map<Item, number>();

  constructor(first: Iterable<Item> = []) {
    for (const item of first) this.numberOf(item);
  }

  readonly numberOf = (item: Item): number => {
    if (!this.numbers.has(item)) this.numbers.set(item, this.items.push(item) - 1);
    return this.numbers.get(item) as number;
  };
}

/** The position of `value` in an ascending array, or -1. */
export function findSorted(sorted: ArrayLike<number>, value: number): number {
  const position = lowerBound(sorted, value);
  return sorted[position] === value ? position : -1;
}

/** How many entries of an ascending array are below `value`. */
export function lowerBound(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function bytesOf(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

/** The values at these positions. A plain loop, because a typed array's own `filter` and `from` are many times slower. */
export function pick<Column extends { [index: number]: number }>(
  values: ArrayLike<number>,
  positions: ArrayLike<number>,
  type: new (length: number) => Column,
): Column {
  const picked = new type(positions.length);
  for (let i = 0; i < positions.length; i++) (picked as { [index: number]: number })[i] = values[positions[i]];
  return picked;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}
