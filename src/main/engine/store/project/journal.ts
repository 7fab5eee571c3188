// SQLite replays a killed writer's journal into whatever file has that name by then, such as a restored backup.
// So every commit first renews a random mark, which puts the old mark at the head of its journal.

import { closeSync, openSync, readSync, rmSync } from 'node:fs';
import { errorCode } from '../../base/errors.ts';
import type { Db } from '../database.ts';

const NEW_MARK = `'ontoscribe-state:' || hex(randomblob(16))`;
const MARK = /ontoscribe-state:([0-9A-F]{32})/;
/** Enough for a journal's header and its first page. */
const HEAD_BYTES = 1 << 17;

/** One row: the present mark, and the one before it. */
export const STATE_TABLE = `CREATE TABLE state (marks TEXT NOT NULL) STRICT;
  INSERT INTO state VALUES (${NEW_MARK} || hex(zeroblob(16)));`;

/** Must be a transaction's first write. */
export function renewMark(db: Db): void {
  db.exec(`UPDATE state SET marks = ${NEW_MARK} || substr(marks, 18, 32)`);
}

/** Call it before a new file takes this name. */
export function removeJournal(file: string): void {
  rmSync(`${file}-journal`, { force: true });
}

export function removeForeignJournal(file: string): void {
  const head = (): Buffer => readPart(`${file}-journal`, 0, HEAD_BYTES);
  const journal = head();
  if (journal.length < 28) return;
  const [sectorSize, pageSize] = [journal.readUInt32BE(20), journal.readUInt32BE(24)];
  const mark = MARK.exec(journal.toString('latin1', sectorSize, sectorSize + 4 + pageSize))?.[1];
  if (!mark) return;
  const page = readPart(file, (journal.readUInt32BE(sectorSize) - 1) * pageSize, pageSize);
  // A live writer may have gone on to another commit meanwhile.
  if (!page.includes(mark) && head().includes(mark)) removeJournal(file);
}

function readPart(file: string, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  try {
    const handle = openSync(file, 'r');
    try {
      return bytes.subarray(0, readSync(handle, bytes, 0, length, position));
    } finally {
      closeSync(handle);
    }
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return Buffer.alloc(0);
    throw error;
  }
}
