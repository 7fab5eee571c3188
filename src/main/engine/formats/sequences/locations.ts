// INSDC's feature locations, such as `complement(join(<1..40,90..120))`.
import type { Contig, Locus, Part } from './protein-record.ts';

/** In the order of translation. Empty for a location that reaches into another record. */
export function parseLocation(location: string): Part[] {
  if (location.includes(':')) return [];
  const open: { operator: string; parts: Part[] }[] = [{ operator: '', parts: [] }];
  for (const [token, operator, start, end] of location.matchAll(/(\w+)\(|\)|(\d+)(?:\.\.[<>]?(\d+))?/g)) {
    if (operator) open.push({ operator, parts: [] });
    else if (token !== ')')
      open.at(-1)?.parts.push({ start: Number(start), end: Number(end ?? start), isReverse: false });
    else if (open.length > 1) {
      const [{ operator: closed, parts }] = open.splice(-1);
      open.at(-1)?.parts.push(...(closed === 'complement' ? flipped(parts) : parts));
    }
  }
  return open[0].parts;
}

const flipped = (parts: Part[]): Part[] => parts.toReversed().map((part) => ({ ...part, isReverse: !part.isReverse }));

export type Ends = Pick<Locus, 'lacksStart' | 'lacksStop'>;

export function formatLocation(parts: Part[], { lacksStart, lacksStop }: Ends = {}): string {
  const ranges = parts.map(({ start, end, isReverse, contig }, i) => {
    const open = [i === 0 && lacksStart, i === parts.length - 1 && lacksStop];
    const [low, high] = isReverse ? open.reverse() : open;
    return `${contig ? `${contig}:` : ''}${low ? '<' : ''}${start}..${high ? '>' : ''}${end}`;
  });
  const joined = (items: string[]): string => (items.length > 1 ? `join(${items.join(',')})` : items[0]);
  if (parts.every((part) => part.isReverse)) return `complement(${joined(ranges.reverse())})`;
  return joined(ranges.map((range, i) => (parts[i].isReverse ? `complement(${range})` : range)));
}

export const partLength = ({ start, end }: Part): number => end - start + 1;

export const totalLength = (parts: Part[]): number => parts.reduce((total, part) => total + partLength(part), 0);

/** Negative where there is a gap between them. */
export const overlap = (a: Part, b: Part): number => Math.min(a.end, b.end) - Math.max(a.start, b.start) + 1;

/** From the lowest to the highest base, on the first part's strand. */
export function cover(parts: Part[]): Part {
  return {
    start: parts.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: parts.reduce((most, { end }) => Math.max(most, end), 0),
    isReverse: parts[0].isReverse,
  };
}

/** Adds bases at the 3' end. A part that touches the last one lengthens it. */
export function extended(parts: Part[], more: Part): Part[] {
  const last = parts[parts.length - 1];
  return overlap(last, more) >= 0 ? parts.with(-1, { ...last, ...cover([last, more]) }) : [...parts, more];
}

type Topology = Pick<Contig, 'length' | 'isCircular'>;

/** As GFF3 has it: a part that crosses the origin of a circle ends past the contig's length. */
export function overOrigin(parts: Part[], { length, isCircular }: Topology): Part[] {
  const [high, low] = parts[0]?.isReverse ? parts.toReversed() : parts;
  const crosses = isCircular && parts.length === 2 && high.end === length && low.start === 1;
  return crosses ? [{ ...high, end: length + low.end }] : parts;
}

/** As INSDC has it: a part that crosses the origin is two. */
export function splitAtOrigin(parts: Part[], { length, isCircular }: Topology): Part[] {
  return parts.flatMap((part) => {
    if (!isCircular || length === 0 || part.end <= length) return part;
    const wrapped = { ...part, start: Math.max(1, part.start - length), end: part.end - length };
    const halves = part.start > length ? [wrapped] : [{ ...part, end: length }, wrapped];
    return part.isReverse ? halves.reverse() : halves;
  });
}
