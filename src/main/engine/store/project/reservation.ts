import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, explainFileError, UserError } from '../../base/errors.ts';
import { isStream } from '../../base/output.ts';
import { rename } from '../../base/rename.ts';
import type { Db } from '../database.ts';
import { connect } from '../sqlite.ts';
import { removeJournal } from './journal.ts';

export function holdsData(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** The right to make the project of this name. It is a lock of the system's, and so ends if the process dies. */
export class Reservation {
  private readonly file: string;
  private readonly lockFile: string;
  private readonly lock: Db;

  constructor(file: string) {
    this.file = file;
    this.lockFile = `${file}.lock`;
    const taken = new UserError(
      'exists',
      `Another run is making ${file}. Wait for it, or choose another project name.`,
    );
    const identity = (): string => {
      const stats = statSync(this.lockFile, { throwIfNoEntry: false });
      return `${stats?.ino} ${stats?.birthtimeMs}`;
    };
    let lock: Db | undefined;
    try {
      if (isStream(file)) throw new UserError('file', `${file}: is a pipe or a device. A project needs a file.`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(this.lockFile, '', { flag: 'a' });
      const opened = identity();
      lock = connect(this.lockFile, { timeout: 0 });
      // Of runs that start together, exactly one gets this kind of lock.
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
      // A run that has just ended removes the file that we may have locked.
      if (identity() !== opened) throw taken;
    } catch (error) {
      lock?.close();
      throw errorCode(error) === 'SQLITE_BUSY' ? taken : explainFileError(file, error);
    }
    this.lock = lock;
    if (!holdsData(file)) return;
    this[Symbol.dispose]();
    throw new UserError('exists', `Another run has just made ${file}. Choose another project name.`);
  }

  /** Gives the finished draft the project's name. */
  publish(draft: string): void {
    if (holdsData(this.file))
      throw new UserError('exists', `${this.file} appeared during the run. The results are in ${draft}.`);
    removeJournal(this.file);
    rename(draft, this.file);
  }

  [Symbol.dispose](): void {
    // Windows cannot remove an open file. Elsewhere, removing it first leaves no moment in which it is there and free.
    if (process.platform === 'win32') this.lock.close();
    try {
      rmSync(this.lockFile, { force: true });
    } catch {
      // Another run has it open, or another user made it. An unlocked file holds nobody up.
    }
    this.lock.close();
  }
}
