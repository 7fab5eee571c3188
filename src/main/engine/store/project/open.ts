import { join } from 'node:path';
import { errorCode, explainFileError } from '../../base/errors.ts';
import { temporaryFolder } from '../../base/temporary.ts';
import { currentVersion, type Db, migrate, openDatabase, versionOf } from '../database.ts';
import { registerExpand } from './compression.ts';
import { removeForeignJournal } from './journal.ts';
import { PROJECT_FORMAT } from './schema.ts';

export interface OpenedProject extends Disposable {
  db: Db;
  /** The file itself has just been brought to the current format. */
  wasMigrated: boolean;
}

/** As it is, in whatever format. */
export function openProjectDatabase(file: string): Db {
  try {
    removeForeignJournal(file);
  } catch (error) {
    throw explainFileError(file, error);
  }
  const db = openDatabase(file, PROJECT_FORMAT);
  registerExpand(db);
  return db;
}

/**
 * Opens a project in the current format. An older one is migrated in one transaction, so a kill leaves it whole.
 * Where it is only to be read, or cannot be written, a temporary copy is migrated and the file stays as it is.
 */
export function openProjectFile(file: string, access: 'read' | 'write'): OpenedProject {
  using resources = new DisposableStack();
  const open = (path: string): Db => resources.adopt(openProjectDatabase(path), (db) => db.close());
  let db = open(file);
  const isOld = versionOf(db) < currentVersion(PROJECT_FORMAT);
  let wasMigrated: boolean;
  try {
    wasMigrated = isOld && access === 'write' && migrateUnlessReadOnly(db);
    if (isOld && !wasMigrated) {
      const copy = join(resources.use(temporaryFolder()).path, 'project');
      db.prepare('VACUUM INTO ?').run(copy);
      db.close();
      db = open(copy);
      migrateUnlessReadOnly(db);
      db.pragma('query_only = ON');
    }
  } catch (error) {
    throw explainFileError(file, error);
  }
  const kept = resources.move();
  return { db, wasMigrated, [Symbol.dispose]: () => kept.dispose() };
}

function migrateUnlessReadOnly(db: Db): boolean {
  const steps = db.transaction(() => {
    migrate(db, PROJECT_FORMAT);
    db.pragma(`user_version = ${currentVersion(PROJECT_FORMAT)}`);
  });
  try {
    steps.immediate();
    return true;
  } catch (error) {
    if (errorCode(error)?.startsWith('SQLITE_READONLY')) return false;
    throw error;
  }
}
