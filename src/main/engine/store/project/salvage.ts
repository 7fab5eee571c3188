import { errorCode, UserError } from '../../base/errors.ts';
import type { Decision } from '../../curation/decisions.ts';
import type { Db } from '../database.ts';
import { connect } from '../sqlite.ts';
import { type DecisionRow, decisionOf } from './decision-log.ts';
import { openProjectDatabase } from './open.ts';

/** Far more rows than a few bad pages can hold. */
const MAX_SKIPPED = 50_000;

export interface Salvage {
  decisions: { decision: Decision; protein: string; goId: string; checksum: string }[];
  /** Whether all of the log could be read. */
  isWhole: boolean;
}

/** Reads a project's decisions row by row, in either format, and goes round what is damaged. */
export function salvageDecisions(file: string): Salvage {
  const db = openDamaged(file);
  try {
    let isWhole = true;
    const rowsOf = <Row extends [number, ...unknown[]]>(table: string): Row[] => {
      const select = db.prepare<[number], Row>(`SELECT * FROM ${table} WHERE id > ? ORDER BY id`).raw();
      const rows: Row[] = [];
      for (let skipped = 0; skipped < MAX_SKIPPED; skipped++) {
        try {
          for (const row of select.iterate((rows.at(-1)?.[0] ?? -1) + skipped)) {
            rows.push(row);
            skipped = 0;
          }
          break;
        } catch {
          isWhole = false;
        }
      }
      return rows;
    };
    const lastStep = new Map(rowsOf<[number, string, number]>('action').map(([, kind, target]) => [target, kind]));
    // An undo has decisions of its own, except that of a merge, and those of format 1.
    const held = rowsOf<DecisionRow>('decision').filter((row) => row[15] === 0 || lastStep.get(row[1]) !== 'undo');
    const [proteins, terms] = ['protein', 'term'].map(
      (table) => new Map(held.some((row) => !row[17]) ? rowsOf<[number, string]>(table) : []),
    );
    const decisions = held.flatMap((row) => {
      const [protein = proteins.get(row[2]), goId = terms.get(row[3]), checksum = ''] = row.slice(17) as string[];
      return protein && goId ? { decision: decisionOf(row), protein, goId, checksum } : [];
    });
    return { decisions, isWhole };
  } catch (error) {
    if (!errorCode(error)?.startsWith('SQLITE')) throw error;
    throw new UserError(
      'file',
      `${file}: its list of tables is damaged, so nothing can be read. The window keeps recent copies of the decisions: see File › Show copies of the decisions.`,
    );
  } finally {
    db.close();
  }
}

function openDamaged(file: string): Db {
  try {
    return openProjectDatabase(file);
  } catch (error) {
    if (!(error instanceof UserError && error.message.includes('is damaged'))) throw error;
    const db = connect(file, { readonly: true }).unsafeMode();
    // With this, SQLite reads a file that is cut short.
    db.pragma('writable_schema = ON');
    return db;
  }
}
