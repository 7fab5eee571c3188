// A compressed blob is the length of a Zstandard frame, that frame, and then bytes that are too random to compress.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Db } from '../database.ts';

const LENGTH_BYTES = 4;
const OPTIONS = { params: { [constants.ZSTD_c_checksumFlag]: 1 } };

export const unreadable = (): Error => Object.assign(new Error('Unreadable blob'), { code: 'SQLITE_CORRUPT' });

export function compress(bytes: Uint8Array | string, noise: Uint8Array = new Uint8Array()): Buffer {
  const frame = zstdCompressSync(bytes, OPTIONS);
  const blob = Buffer.concat([Buffer.alloc(LENGTH_BYTES), frame, noise]);
  blob.writeUInt32LE(frame.length);
  return blob;
}

export const compressJson = (value: unknown): Buffer => compress(JSON.stringify(value));

export function expand(blob: Buffer): Buffer {
  try {
    const end = LENGTH_BYTES + blob.readUInt32LE();
    const bytes = zstdDecompressSync(blob.subarray(LENGTH_BYTES, end));
    return end === blob.length ? bytes : Buffer.concat([bytes, blob.subarray(end)]);
  } catch {
    throw unreadable();
  }
}

/** Inside a query, a damaged blob is reported as a damaged page is, with the file's name. */
export function registerExpand(db: Db): void {
  db.function('expand', (blob) => expand(blob as Buffer));
}
