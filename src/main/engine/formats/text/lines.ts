import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { createGunzip, type Gunzip } from 'node:zlib';
import { explainFileError, inputError } from '../../base/errors.ts';
import { noteInput } from '../../base/protected-files.ts';

const MAX_LINE_BYTES = 400_000_000;
const PIECE_BYTES = 1 << 24;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];
/** Real sequence and annotation files shrink by well under a hundred times. */
const MAX_UNPACKING = 300;
const CHUNK_BYTES = 1 << 18;

/** A file's bytes, unpacked if they are gzip, whatever the file is called. `-` is standard input. */
export async function* readBytes(file: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  if (signal) addAbortSignal(signal, stream);
  try {
    const rest: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
    const first = await rest.next();
    if (first.done) return;
    if (first.value[0] === 0x1f && first.value[1] === 0x8b) return yield* unpack(file, first.value, rest);
    yield first.value;
    yield* rest;
  } catch (error) {
    throw explainFileError(file, error);
  } finally {
    stream.destroy();
  }
}

/** zlib takes zero bytes after a member for the end of the file, so it is started again after them. */
async function* unpack(file: string, first: Buffer, rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  const next = async (): Promise<Buffer | undefined> => (await rest.next()).value;
  let [packed, unpacked] = [0, 0];
  let unread: Buffer | undefined = first;
  while (unread) {
    const start = unread.findIndex((byte) => byte !== 0);
    if (start < 0) {
      unread = await next();
      continue;
    }
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
    const feeding: Promise<Buffer | undefined> = feed(gunzip, unread.subarray(start), next);
    feeding.catch((error) => gunzip.destroy(error));
    for await (const bytes of gunzip) {
      unpacked += bytes.length;
      if (unpacked > MAX_UNPACKING * (packed + gunzip.bytesWritten + CHUNK_BYTES))
        throw inputError(
          file,
          undefined,
          `unpacks to more than ${MAX_UNPACKING} times its size, which is past the limit`,
        );
      yield bytes;
    }
    packed += gunzip.bytesWritten;
    unread = await feeding;
  }
}

/** Returns the bytes that zlib left unread, if it stopped before the end. */
async function feed(
  gunzip: Gunzip,
  first: Buffer,
  next: () => Promise<Buffer | undefined>,
): Promise<Buffer | undefined> {
  let fed = 0;
  for (let chunk: Buffer | undefined = first; chunk && !gunzip.destroyed; chunk = await next()) {
    fed += chunk.length;
    await new Promise((resolve) => gunzip.write(chunk, resolve));
    if (gunzip.bytesWritten < fed) return chunk.subarray(gunzip.bytesWritten - fed);
  }
  gunzip.end();
}

export interface Source {
  /** How messages name it. */
  name: string;
  bytes: AsyncIterable<Uint8Array>;
  signal?: AbortSignal;
}

export function fileSource(file: string, signal?: AbortSignal): Source {
  if (signal) noteInput(file, signal);
  return { name: file, bytes: readBytes(file, signal), signal };
}

export interface LineOptions {
  /** For files whose free text hardly matters: a byte that is not UTF-8 becomes U+FFFD. */
  allowsBadBytes?: boolean;
  /** Some tools write a whole chromosome on one line. It then comes in pieces, all with the same number. */
  splitsLongLines?: boolean;
}

/** Streams UTF-8 text line by line, with any line ending. Numbers start at 1. */
export async function forEachLine(
  source: Source,
  visit: (line: string, number: number) => void,
  options: LineOptions = {},
): Promise<void> {
  const decoder = new TextDecoder('utf-8', { fatal: !options.allowsBadBytes });
  let pending: Uint8Array[] = [];
  let pendingBytes = 0;
  let number = 0;
  const emit = (bytes: Buffer): void => {
    const text = decoder.decode(bytes);
    const lines = text.split(text.includes('\r') ? /\r{0,2}\n|\r/ : '\n');
    if (lines.at(-1) === '') lines.pop();
    for (const line of lines) visit(line, ++number);
  };
  try {
    for await (const bytes of source.bytes) {
      source.signal?.throwIfAborted();
      if (bytes.includes(0)) throw inputError(source.name, undefined, 'is not plain text; save it as UTF-8 text');
      // A carriage return at the very end may yet be followed by its line feed.
      const end = bytes.lastIndexOf(LINE_FEED) + 1 || bytes.subarray(0, -2).lastIndexOf(CARRIAGE_RETURN) + 1;
      if (end > 0) {
        emit(Buffer.concat([...pending, bytes.subarray(0, end)]));
        [pending, pendingBytes] = [[], 0];
      }
      if (options.splitsLongLines && pendingBytes > PIECE_BYTES) {
        visit(decoder.decode(Buffer.concat(pending)), number + 1);
        [pending, pendingBytes] = [[], 0];
      }
      pending.push(bytes.subarray(end));
      pendingBytes += bytes.length - end;
      if (pendingBytes > MAX_LINE_BYTES)
        throw inputError(source.name, number + 1, 'the line is longer than the limit of 400 MB');
    }
    emit(Buffer.concat(pending));
  } catch (error) {
    throw explainFileError(source.name, error);
  }
}

/** A copy that does not keep alive the large chunk of text which it was sliced from. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
