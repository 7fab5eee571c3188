import { statSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { errorCode, explainFileError, UserError } from '../base/errors.ts';
import { connect } from './sqlite.ts';

export type Db = Database.Database;

export interface FileFormat {
  name: string;
  /** SQLite's `application_id`, which tells our files from other databases. */
  id: number;
  schema: string;
  pageSize?: number;
  /** What to do about a damaged file. */
  advice?(file: string): string;
  /** Step i takes a file from version i + 1 to the next. A released step never changes. */
  migrations: ((db: Db) => void)[];
}

export function currentVersion(format: FileFormat): number {
  return format.migrations.length + 1;
}

export function versionOf(db: Db): number {
  return Number(db.pragma('user_version', { simple: true }));
}

/** Runs the steps that the file lacks. */
export function migrate(db: Db, format: FileFormat): void {
  for (const step of format.migrations.slice(versionOf(db) - 1)) step(db);
}

export function createDatabase(file: string, format: FileFormat): Db {
  try {
    const db = connect(file);
    db.pragma(`page_size = ${format.pageSize ?? 8192}`);
    db.exec(
      `BEGIN; PRAGMA application_id = ${format.id}; PRAGMA user_version = ${currentVersion(format)}; ${format.schema} COMMIT;`,
    );
    return db;
  } catch (error) {
    throw explainFileError(file, error);
  }
}

/** Opens for writing where the file allows it: even a reader may have to roll back a killed writer's journal. */
export function openDatabase(file: string, format: FileFormat, readonly = false): Db {
  let db: Db | undefined;
  try {
    if (statSync(file).isDirectory())
      throw new UserError('file', `${file}: is a folder, not an Ontoscribe ${format.name}`);
    db = connect(file, { readonly, fileMustExist: true });
    nameInErrors(db, file, format);
    db.pragma('trusted_schema = OFF');
    if (db.pragma('application_id', { simple: true }) !== format.id) {
      throw new UserError('file', `${file}: is not an Ontoscribe ${format.name}`);
    }
    checkVersion(file, versionOf(db), currentVersion(format));
    // A trigger or a view would be someone else's code, running when we read or write.
    if (db.prepare("SELECT 1 FROM sqlite_schema WHERE type IN ('trigger', 'view') OR sql LIKE 'CREATE VIRTUAL%'").get())
      throw new UserError(
        'file',
        `${file}: holds a trigger, view or virtual table, which no Ontoscribe ${format.name} has`,
      );
    return db;
  } catch (error) {
    db?.close();
    throw explainDatabaseError(file, format, error);
  }
}

const isDamage = (error: unknown): boolean => errorCode(error)?.startsWith('SQLITE_CORRUPT') ?? false;

export function explainDatabaseError(file: string, format: FileFormat, error: unknown): unknown {
  if (!isDamage(error)) return explainFileError(file, error);
  return new UserError('file', `${file}: is damaged. ${format.advice?.(file) ?? ''}`.trim());
}

/** Any query may meet a bad page, and SQLite's errors do not say in which file. */
function nameInErrors(db: Db, file: string, format: FileFormat): void {
  const naming = <Target extends object>(target: Target, methods: (keyof Target)[]): Target => {
    for (const name of methods) {
      const method = (target[name] as (...args: unknown[]) => unknown).bind(target);
      const named = (...args: unknown[]): unknown => {
        try {
          return method(...args);
        } catch (error) {
          throw isDamage(error) ? explainDatabaseError(file, format, error) : error;
        }
      };
      Object.assign(target, { [name]: named });
    }
    return target;
  };
  const prepare = db.prepare.bind(db);
  Object.assign(db, { prepare: (sql: string) => naming(prepare(sql), ['get', 'all', 'run']) });
  naming(db, ['prepare', 'exec']);
}

export function checkVersion(file: string, found: number, known: number): void {
  if (found <= known) return;
  throw new UserError(
    'newer-format',
    `${file}: was made by a newer Ontoscribe (format ${found}). Update Ontoscribe to open it.`,
  );
}

export function readMeta<T>(db: Db, key: string): T | undefined {
  const value = db.prepare<[string], string>('SELECT value FROM meta WHERE key = ?').pluck().get(key);
  return value === undefined ? undefined : JSON.parse(value);
}

export function writeMeta(db: Db, key: string, value: unknown): void {
  db.prepare('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, JSON.stringify(value));
}

export function insertRows(db: Db, table: string, rows: Iterable<unknown[]>): void {
  let insert: Database.Statement | undefined;
  for (const row of rows) {
    insert ??= db.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?').join(', ')})`);
    insert.run(row);
  }
}

/** Rows as arrays, which is several times faster than as objects. */
export function rawRows<Row extends unknown[]>(db: Db, sql: string): Row[] {
  return db.prepare<[], Row>(sql).raw().all();
}
