import type { ErrorCode, Failure } from '../../contract/events.ts';

/** A problem that the user can mend. Shown as its message alone, without a stack trace. */
export class UserError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function inputError(file: string, line: number | undefined, cause: string): UserError {
  return new UserError('bad-input', `${file}${line ? `, line ${line}` : ''}: ${cause}`);
}

/** Quotes a piece of a user's file, short and free of terminal control characters. */
export function quote(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return `"${shown.replace(/\p{Cc}/gu, ' ')}"`;
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'is a folder, not a file',
  EACCES: 'permission denied',
  // Windows does not replace or remove a file that some program has open.
  EPERM: process.platform === 'win32' ? 'is read-only, or open in another program' : 'permission denied',
  EBUSY: 'is open in another program',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EFBIG: 'the disk has no room for a file this large',
  SQLITE_IOERR_WRITE: 'could not be written; the disk may be full',
  EDQUOT: 'the disk quota is used up',
  Z_BUF_ERROR: 'the gzip data ends early; copy or download the file again',
  Z_DATA_ERROR: 'the gzip data is damaged; copy or download the file again',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text; save it as plain text in UTF-8',
  SQLITE_FULL: 'the disk is full',
  SQLITE_BUSY: 'is being written by another program; try again when that has finished',
  SQLITE_READONLY: 'is read-only',
  SQLITE_READONLY_DIRECTORY: 'its folder is read-only',
  SQLITE_CANTOPEN: 'cannot be opened; check the folder and its permissions',
  SQLITE_CORRUPT: 'is damaged',
  SQLITE_NOTADB: 'is not an Ontoscribe file',
};

/** Turns a known system error into a message that names the file. Other errors pass through. */
export function explainFileError(file: string, error: unknown): unknown {
  const problem = FILE_PROBLEMS[errorCode(error) ?? ''];
  return problem ? new UserError('file', `${file}: ${problem}`) : error;
}

/** The form in which an error reaches the user; plain data, so that it survives any process boundary. */
export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'internal', message: String(error) };
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const known = explainFileError('path' in error ? String(error.path) : 'A file', error);
  return known instanceof UserError ? toFailure(known) : { code: 'internal', message: error.message };
}
