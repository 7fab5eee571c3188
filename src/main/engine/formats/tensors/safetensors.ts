import { open } from 'node:fs/promises';
import { z } from 'zod';
import { bytesOf, sharedArray } from '../../base/arrays.ts';
import { explainFileError, inputError } from '../../base/errors.ts';
import { writeOutput } from '../../base/output.ts';

const ARRAY_TYPES = { F32: Float32Array, F16: Float16Array, I32: Int32Array, U8: Uint8Array };

export interface StoredTensor<Data = Float32Array | Float16Array | Int32Array | Uint8Array> {
  shape: number[];
  data: Data;
}

const MAX_READ = 2 ** 30;

const count = z.int().nonnegative();
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(count),
  data_offsets: z.tuple([count, count]),
});

export function writeSafetensors(file: string, tensors: Record<string, StoredTensor>): Promise<void> {
  return writeOutput({ path: file, replace: true }, safetensorsBytes(tensors), new AbortController().signal);
}

export function writeArrays(file: string, arrays: Record<string, StoredTensor['data']>): Promise<void> {
  return writeSafetensors(
    file,
    Object.fromEntries(Object.entries(arrays).map(([name, data]) => [name, { shape: [data.length], data }])),
  );
}

export async function readArrays(file: string): Promise<Record<string, StoredTensor['data']>> {
  return Object.fromEntries(Object.entries(await readSafetensors(file)).map(([name, { data }]) => [name, data]));
}

export function safetensorsBytes(tensors: Record<string, StoredTensor>): Buffer[] {
  // The format allows no padding between tensors, so the widest go first to stay aligned.
  const ordered = Object.entries(tensors).sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: Record<string, z.infer<typeof Entry>> = {};
  let offset = 0;
  for (const [name, { shape, data }] of ordered) {
    const dtype = Object.entries(ARRAY_TYPES).find(([, type]) => data instanceof type)?.[0] as string;
    header[name] = { dtype, shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const prefix = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  prefix.writeBigUInt64LE(BigInt(prefix.length - 8));
  json.copy(prefix, 8);
  return [prefix, ...ordered.map(([, { data }]) => bytesOf(data))];
}

/** The tensors lie in shared memory, so worker threads receive them without a copy. F16 is widened, and other types are left out. */
export async function readSafetensors(file: string): Promise<Record<string, StoredTensor>> {
  const bytes = await readShared(file);
  try {
    const dataStart = 8 + Number(bytes.readBigUInt64LE());
    const { __metadata__, ...header } = JSON.parse(bytes.toString('utf8', 8, dataStart));
    const tensors = Object.entries(z.record(z.string(), Entry).parse(header)).flatMap(
      ([name, entry]): [string, StoredTensor][] => {
        const type = ARRAY_TYPES[entry.dtype as keyof typeof ARRAY_TYPES];
        if (!type) return [];
        const length = entry.shape.reduce((product, size) => product * size, 1);
        const data = new type(bytes.buffer as ArrayBuffer, dataStart + entry.data_offsets[0], length);
        if (!(data instanceof Float16Array)) return [[name, { shape: entry.shape, data }]];
        const widened = sharedArray<Float32Array>(Float32Array, length);
        widened.set(data);
        return [[name, { shape: entry.shape, data: widened }]];
      },
    );
    return Object.fromEntries(tensors);
  } catch {
    throw inputError(file, undefined, 'is damaged or not a safetensors file');
  }
}

async function readShared(file: string): Promise<Buffer> {
  try {
    await using handle = await open(file);
    const bytes = Buffer.from(new SharedArrayBuffer((await handle.stat()).size));
    // One read returns at most 2 GiB.
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await handle.read(bytes.subarray(at, at + MAX_READ), { position: at });
      if (bytesRead === 0) throw inputError(file, undefined, 'became shorter while it was read');
      at += bytesRead;
    }
    return bytes;
  } catch (error) {
    throw explainFileError(file, error);
  }
}
