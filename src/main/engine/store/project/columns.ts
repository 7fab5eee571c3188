// A table in one blob: a line of `name:type` words, then the equally long little-endian columns end to end.
import { bytesOf } from '../../base/arrays.ts';
import { compress, unreadable } from './compression.ts';

const TYPES = { f64: Float64Array, i32: Int32Array, f32: Float32Array, f16: Float16Array, u8: Uint8Array };
type TypeName = keyof typeof TYPES;
export type Column = Float64Array | Int32Array | Float32Array | Float16Array | Uint8Array;
const TYPE_NAMES = new Map<unknown, string>(Object.entries(TYPES).map(([name, type]) => [type, name]));
const NEWLINE = 10;

interface Layout {
  columns: [name: string, type: (typeof TYPES)[TypeName]][];
  rowBytes: number;
  /** In a compressed table, one byte of each value of a column follows the other. Offsets are for one row. */
  planes: { offset: number; width: number; byte: number; isNoise: boolean }[];
}

/** A project has only a few different headings. */
const layouts = new Map<string, Layout>();

/** Widest first, which keeps every column aligned. */
function arrange(table: Record<string, Column>, noise: Record<string, number> = {}): [heading: string, bytes: Buffer] {
  const columns = Object.entries(table).sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const words = columns.map(([name, values]) => [name, TYPE_NAMES.get(values.constructor), noise[name] ?? []]);
  return [
    words.map((word) => word.flat().join(':')).join(' '),
    Buffer.concat(columns.map(([, each]) => bytesOf(each))),
  ];
}

export function packColumns(table: Record<string, Column>): Buffer {
  const [heading, bytes] = arrange(table);
  return Buffer.concat([Buffer.from(`${heading}\n`), bytes]);
}

export function unpackColumns(blob: Buffer): Record<string, Column> {
  const end = blob.indexOf(NEWLINE);
  return readColumns(blob.toString('latin1', 0, end), blob.subarray(end + 1));
}

export function readColumns(heading: string, bytes: Uint8Array): Record<string, Column> {
  // A copy, because the blob need not be aligned.
  return viewColumns(layoutOf(heading), new Uint8Array(bytes));
}

/**
 * The high bytes of numbers resemble each other, and compress well once they lie together. `noise` says how many
 * low bytes of a column are random: they would only spoil the compression of the rest.
 */
export function compressColumns(table: Record<string, Column>, noise: Record<string, number>): Buffer {
  const [heading, bytes] = arrange(table, noise);
  const { planes, rowBytes } = layoutOf(heading);
  const rows = bytes.length / rowBytes;
  const shuffled = Buffer.allocUnsafe(heading.length + 1 + bytes.length);
  let at = shuffled.write(`${heading}\n`);
  for (const { offset, width, byte } of planes)
    for (let row = 0, from = offset * rows + byte; row < rows; row++, from += width) shuffled[at++] = bytes[from];
  const noiseStart = shuffled.length - rows * planes.filter(({ isNoise }) => isNoise).length;
  return compress(shuffled.subarray(0, noiseStart), shuffled.subarray(noiseStart));
}

/** Of what `compressColumns` made, after `expand`. */
export function unshuffleColumns(blob: Buffer): Record<string, Column> {
  let at = blob.indexOf(NEWLINE) + 1;
  const layout = layoutOf(blob.toString('latin1', 0, at - 1));
  const bytes = new Uint8Array(blob.length - at);
  const rows = Math.floor(bytes.length / layout.rowBytes);
  for (const { offset, width, byte } of layout.planes)
    for (let row = 0, to = offset * rows + byte; row < rows; row++, to += width) bytes[to] = blob[at++];
  return viewColumns(layout, bytes);
}

function viewColumns(
  { columns, rowBytes }: Layout,
  { buffer, length }: Uint8Array<ArrayBuffer>,
): Record<string, Column> {
  const rows = length / rowBytes;
  if (!Number.isInteger(rows)) throw unreadable();
  const table: Record<string, Column> = {};
  let offset = 0;
  for (const [name, type] of columns) {
    table[name] = new type(buffer, offset, rows);
    offset += rows * type.BYTES_PER_ELEMENT;
  }
  return table;
}

function layoutOf(heading: string): Layout {
  const known = layouts.get(heading);
  if (known) return known;
  const layout: Layout = { columns: [], rowBytes: 0, planes: [] };
  for (const [name, typeName, noise = 0] of heading.split(' ').map((word) => word.split(':'))) {
    const type = TYPES[typeName as TypeName];
    if (!type) throw unreadable();
    const width = type.BYTES_PER_ELEMENT;
    for (let byte = 0; byte < width; byte++)
      layout.planes.push({ offset: layout.rowBytes, width, byte, isNoise: byte < Number(noise) });
    layout.columns.push([name, type]);
    layout.rowBytes += width;
  }
  layout.planes.sort((a, b) => Number(a.isNoise) - Number(b.isNoise));
  layouts.set(heading, layout);
  return layout;
}
