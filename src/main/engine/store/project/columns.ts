// A protein's table in one blob: a line of `name:type` words, then the equally long little-endian columns end to end.
import { bytesOf, sum } from '../../base/arrays.ts';

const TYPES = { i32: Int32Array, f32: Float32Array, f16: Float16Array, u8: Uint8Array };
type TypeName = keyof typeof TYPES;
export type Column = Int32Array | Float32Array | Float16Array | Uint8Array;
const TYPE_NAMES = new Map<unknown, string>(Object.entries(TYPES).map(([name, type]) => [type, name]));
const NEWLINE = 10;

interface Layout {
  columns: [name: string, type: (typeof TYPES)[TypeName]][];
  rowBytes: number;
}

/** A project has only a few different headings. */
const layouts = new Map<string, Layout>();

export function packColumns(table: Record<string, Column>): Buffer {
  // Widest first, which keeps every column aligned.
  const columns = Object.entries(table).sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const heading = columns.map(([name, values]) => `${name}:${TYPE_NAMES.get(values.constructor)}`).join(' ');
  return Buffer.concat([Buffer.from(`${heading}\n`), ...columns.map(([, values]) => bytesOf(values))]);
}

export function unpackColumns(blob: Buffer): Record<string, Column> {
  const end = blob.indexOf(NEWLINE);
  return readColumns(blob.toString('latin1', 0, end), blob.subarray(end + 1));
}

export function readColumns(heading: string, bytes: Uint8Array): Record<string, Column> {
  const { columns, rowBytes } = layouts.get(heading) ?? parseHeading(heading);
  const rows = bytes.length / rowBytes;
  if (!Number.isInteger(rows)) throw Object.assign(new Error('Unreadable scores'), { code: 'SQLITE_CORRUPT' });
  // A copy, because the blob need not be aligned.
  const { buffer } = new Uint8Array(bytes);
  const table: Record<string, Column> = {};
  let offset = 0;
  for (const [name, type] of columns) {
    table[name] = new type(buffer, offset, rows);
    offset += rows * type.BYTES_PER_ELEMENT;
  }
  return table;
}

function parseHeading(heading: string): Layout {
  const columns = heading.split(' ').map((word): Layout['columns'][0] => {
    const [name, type] = word.split(':');
    return [name, TYPES[type as TypeName]];
  });
  const layout = { columns, rowBytes: sum(columns.map(([, type]) => type?.BYTES_PER_ELEMENT)) };
  layouts.set(heading, layout);
  return layout;
}
