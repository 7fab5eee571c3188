import { copyFileSync, rmSync } from 'node:fs';
import { explainFileError, UserError } from '../../base/errors.ts';
import { currentVersion, type Db, openDatabase, readMeta, versionOf, writeMeta } from '../database.ts';
import { copyDonors, ProjectDonors } from './donors.ts';
import { removeJournal } from './journal.ts';
import { openProjectDatabase } from './open.ts';
import { Reservation } from './reservation.ts';
import type { Run } from './run.ts';
import { PROJECT_FORMAT } from './schema.ts';

const RESULT_TABLES = ['summary', 'predictions', 'reconciled', 'evidence'];

/** Of a project or of a shard. */
export function runOf(file: string): Run | undefined {
  const db = openProjectDatabase(file);
  try {
    const run = readMeta<Run>(db, 'run');
    if (run?.shard && versionOf(db) < currentVersion(PROJECT_FORMAT))
      throw new UserError('file', `${file}: is a shard from an older Ontoscribe. Delete it, and make it again.`);
    return run;
  } finally {
    db.close();
  }
}

/** Each shard lists all the proteins, and holds the results of its own. */
export function joinShards([first, ...others]: string[], file: string): void {
  const draft = `${file}.merging`;
  using reservation = new Reservation(file);
  try {
    removeJournal(draft);
    copyFileSync(first, draft);
    const db = openDatabase(draft, PROJECT_FORMAT);
    try {
      for (const shard of others) {
        db.prepare('ATTACH ? AS shard').run(shard);
        for (const table of RESULT_TABLES) db.exec(`INSERT INTO main.${table} SELECT * FROM shard.${table}`);
        db.exec('DETACH shard');
        copyDonorsOf(shard, db);
      }
      writeMeta(db, 'run', { ...readMeta<Run>(db, 'run'), shard: undefined });
    } finally {
      db.close();
    }
    reservation.publish(draft);
  } catch (error) {
    rmSync(draft, { force: true });
    throw explainFileError(file, error);
  }
}

function copyDonorsOf(shard: string, into: Db): void {
  const db = openProjectDatabase(shard);
  try {
    const donors = new ProjectDonors(db);
    into.transaction(() => copyDonors(into, donors, donors.ids(), donors.stretches()))();
  } finally {
    db.close();
  }
}
