// A compressed blob is a CRC of the rest, the length of a Zstandard frame, that frame, and bytes too random to compress.
import { crc32, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Db } from '../database.ts';

const CRC_BYTES = 4;
const HEAD_BYTES = 8;

export const unreadable = (): Error => Object.assign(new Error('Unreadable blob'), { code: 'SQLITE_CORRUPT' });

export function compress(bytes: Uint8Array | string, noise: Uint8Array = new Uint8Array()): Buffer {
  const frame = zstdCompressSync(bytes);
  const blob = Buffer.concat([Buffer.alloc(HEAD_BYTES), frame, noise]);
  blob.writeUInt32LE(frame.length, CRC_BYTES);
  blob.writeUInt32LE(crc32(blob.subarray(CRC_BYTES)));
  return blob;
}

export const compressJson = (value: unknown): Buffer => compress(JSON.stringify(value));

export function expand(blob: Buffer): Buffer {
  if (blob.length < HEAD_BYTES || blob.readUInt32LE() !== crc32(blob.subarray(CRC_BYTES))) throw unreadable();
  const end = HEAD_BYTES + blob.readUInt32LE(CRC_BYTES);
  const bytes = zstdDecompressSync(blob.subarray(HEAD_BYTES, end));
  return end === blob.length ? bytes : Buffer.concat([bytes, blob.subarray(end)]);
}

/** Inside a query, a damaged blob is reported as a damaged page is, with the file's name. */
export function registerExpand(db: Db): void {
  db.function('expand', (blob) => expand(blob as Buffer));
}
