import { open, writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { bytesOf } from '../base/arrays.ts';
import { explainFileError, inputError } from '../base/errors.ts';

const ARRAY_TYPES = { F32: Float32Array, I32: Int32Array, U8: Uint8Array };

export interface StoredTensor<Data = Float32Array | Int32Array | Uint8Array> {
  shape: number[];
  data: Data;
}

const count = z.int().nonnegative();
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(count),
  data_offsets: z.tuple([count, count]),
});

export function writeSafetensors(file: string, tensors: Record<string, StoredTensor>): Promise<void> {
  return writeFile(file, safetensorsBytes(tensors), { flush: true });
}

export function safetensorsBytes(tensors: Record<string, StoredTensor>): Buffer[] {
  // The format allows no padding between tensors, so the widest go first to stay aligned.
  const ordered = Object.entries(tensors).sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: Record<string, z.infer<typeof Entry>> = {};
  let offset = 0;
  for (const [name, { shape, data }] of ordered) {
    const dtype = data instanceof Float32Array ? 'F32' : data instanceof Int32Array ? 'I32' : 'U8';
    header[name] = { dtype, shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const prefix = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  prefix.writeBigUInt64LE(BigInt(prefix.length - 8));
  json.copy(prefix, 8);
  return [prefix, ...ordered.map(([, { data }]) => bytesOf(data))];
}

/** The tensors are views of one shared buffer, so worker threads receive them without a copy. Other types are left out. */
export async function readSafetensors(file: string): Promise<Record<string, StoredTensor>> {
  const bytes = await readShared(file);
  try {
    const dataStart = 8 + Number(bytes.readBigUInt64LE());
    const { __metadata__, ...header } = JSON.parse(bytes.toString('utf8', 8, dataStart));
    const tensors = Object.entries(z.record(z.string(), Entry).parse(header)).flatMap(([name, entry]) => {
      const type = ARRAY_TYPES[entry.dtype as keyof typeof ARRAY_TYPES];
      if (!type) return [];
      const length = entry.shape.reduce((product, size) => product * size, 1);
      const data = new type(bytes.buffer as ArrayBuffer, dataStart + entry.data_offsets[0], length);
      return [[name, { shape: entry.shape, data }]];
    });
    return Object.fromEntries(tensors);
  } catch {
    throw inputError(file, undefined, 'is damaged or not a safetensors file');
  }
}

async function readShared(file: string): Promise<Buffer> {
  try {
    await using handle = await open(file);
    const bytes = Buffer.from(new SharedArrayBuffer((await handle.stat()).size));
    await handle.readv([bytes]);
    return bytes;
  } catch (error) {
    throw explainFileError(file, error);
  }
}
