import type { Db } from '../../database.ts';
import { migrateDecisionsTo2 } from './to-2-decisions.ts';
import { migrateProteinsTo2 } from './to-2-proteins.ts';
import { migrateScoresTo2 } from './to-2-scores.ts';

export function migrateProjectTo2(db: Db): void {
  migrateProteinsTo2(db);
  migrateScoresTo2(db);
  migrateDecisionsTo2(db);
}
