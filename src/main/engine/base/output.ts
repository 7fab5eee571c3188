import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, openSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { explainFileError, UserError } from './errors.ts';
import { refuseProtected } from './protected-files.ts';
import { rename } from './rename.ts';
import { temporaryPath } from './temporary.ts';

export interface Output {
  /** `-` is standard output. */
  path: string;
  /** The user has agreed to replace an existing file. */
  replace?: boolean;
}

type Text = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes beside the destination and renames, so that a reader never sees half a file. */
export async function writeOutput(output: Output, text: Text, signal: AbortSignal): Promise<void> {
  const { path } = output;
  if (path === '-' || path === '/dev/stdout') return pipeline(text, process.stdout, { signal, end: false });
  const draft = temporaryPath(dirname(path), `.${basename(path)}`);
  try {
    if (isStream(path)) return await pipeline(text, createWriteStream(path, { flags: 'a' }), { signal });
    refuseProtected(path, signal);
    mkdirSync(dirname(path), { recursive: true });
    const file = createWriteStream(draft, { fd: openSync(draft, 'wx'), flush: true, highWaterMark: 1 << 20 });
    if (path.endsWith('.gz')) await pipeline(text, createGzip(), file, { signal });
    else await pipeline(text, file, { signal });
    // Again, because the text may have been made from a file that was opened only now.
    refuseProtected(path, signal);
    if (wouldReplace(output) && (await hashFile(path)) !== (await hashFile(draft))) throw alreadyExists(path);
    rename(draft, path);
  } catch (error) {
    throw explainFileError(path, error);
  } finally {
    if (statSync(dirname(draft), { throwIfNoEntry: false })?.isDirectory()) rmSync(draft, { force: true });
  }
}

/** Lets long work refuse an occupied destination before it starts. */
export function checkOutput(output: Output): void {
  refuseProtected(output.path);
  if (wouldReplace(output)) throw alreadyExists(output.path);
}

export async function hashFile(path: string, algorithm = 'sha256'): Promise<string> {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest('hex');
}

function wouldReplace({ path, replace }: Output): boolean {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new UserError('file', `${path}: is a folder, not a file`);
  return !replace && !isStream(path) && (existing?.size ?? 0) > 0;
}

/** A pipe, a device or an open descriptor. Renaming over one would remove it, and nothing may be kept beside it. */
export function isStream(path: string): boolean {
  if (/^(-|\/dev\/std(out|err)|\/(dev|proc\/self)\/fd\/\d+)$/.test(path)) return true;
  const existing = statSync(path, { throwIfNoEntry: false });
  return existing !== undefined && !existing.isFile() && !existing.isDirectory();
}

function alreadyExists(path: string): UserError {
  return new UserError('exists', `${path} already exists. Choose another name, or give --force to replace it.`);
}
