import type { Db } from '../../database.ts';
import { migrateDecisionsTo2 } from './to-2-decisions.ts';
import { migrateEvidenceTo2 } from './to-2-evidence.ts';
import { migrateOntologyTo2 } from './to-2-ontology.ts';
import { migrateProteinsTo2 } from './to-2-proteins.ts';
import { migrateScoresTo2 } from './to-2-scores.ts';

export function migrateProjectTo2(db: Db): void {
  migrateProteinsTo2(db);
  migrateOntologyTo2(db);
  migrateScoresTo2(db);
  migrateEvidenceTo2(db);
  migrateDecisionsTo2(db);
}
