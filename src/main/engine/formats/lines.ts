import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { explainFileError, inputError } from '../base/errors.ts';

const MAX_LINE_LENGTH = 16_000_000;
const CHUNK_BYTES = 1 << 18;

/** A file's bytes, unpacked if they are gzip, whatever the file is called. `-` is standard input. */
export async function* readBytes(file: string): AsyncGenerator<Buffer> {
  const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  try {
    const rest: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
    const first = await rest.next();
    if (first.done) return;
    const whole = async function* (): AsyncGenerator<Buffer> {
      yield first.value;
      yield* rest;
    };
    const isGzip = first.value[0] === 0x1f && first.value[1] === 0x8b;
    yield* isGzip ? pipeline(Readable.from(whole()), createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : whole();
  } catch (error) {
    throw explainFileError(file, error);
  } finally {
    stream.destroy();
  }
}

export interface Source {
  /** How messages name it. */
  name: string;
  bytes: AsyncIterable<Uint8Array>;
  signal?: AbortSignal;
}

export function fileSource(file: string, signal?: AbortSignal): Source {
  return { name: file, bytes: readBytes(file), signal };
}

/** Streams UTF-8 text line by line, with any line ending. Numbers start at 1. */
export async function forEachLine(source: Source, visit: (line: string, number: number) => void): Promise<void> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let pending = '';
  let number = 0;
  const emit = (text: string): void => {
    for (const line of text.split(text.includes('\r') ? /\r*\n|\r/ : '\n')) visit(line, ++number);
  };
  try {
    for await (const bytes of source.bytes) {
      source.signal?.throwIfAborted();
      if (bytes.includes(0)) throw inputError(source.name, undefined, 'is not plain text; save it as UTF-8 text');
      pending += decoder.decode(bytes, { stream: true });
      // A carriage return at the very end may yet be followed by its line feed.
      const feed = pending.lastIndexOf('\n');
      const end = feed >= 0 ? feed : pending.lastIndexOf('\r', pending.length - 3);
      if (end >= 0) {
        emit(pending.slice(0, end).replace(/\r{1,2}$/, ''));
        pending = pending.slice(end + 1);
      }
      if (pending.length > MAX_LINE_LENGTH) {
        throw inputError(source.name, number + 1, 'the line is longer than the limit of 16 million characters');
      }
    }
    pending += decoder.decode();
    if (pending !== '') emit(pending);
  } catch (error) {
    throw explainFileError(source.name, error);
  }
}

/** A copy that does not keep alive the large chunk of text which it was sliced from. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
