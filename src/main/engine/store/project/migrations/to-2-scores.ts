// Format 1's blobs had no heading, and these columns.

import { SUPPORT } from '../../../../contract/evidence.ts';
import type { Predictions } from '../../../reconcile/protein-scores.ts';
import { type Db, rawRows, readMeta } from '../../database.ts';
import { type Column, readColumns } from '../columns.ts';
import { packChanges, packPredictions } from '../results.ts';

const PREDICTIONS = 'terms:i32 predicted:f32 mask:i32 network:f16 context:f16 likelihood:f16 cascade:f16';
const RECONCILED = 'reconciled:f32';

/** Scores are compressed and name their columns, and typed evidence takes the place of a bit mask over each protein's hits. */
export function migrateScoresTo2(db: Db): void {
  const run = readMeta<{ source: string }>(db, 'run');
  const identitiesOf = db
    .prepare<[number], number>('SELECT 1.0 * identities / length FROM hit WHERE protein = ? ORDER BY rank')
    .pluck();
  const select = db
    .prepare<[number], Buffer[]>(
      'SELECT terms, scores FROM predictions JOIN reconciled USING (protein) WHERE protein = ?',
    )
    .raw();
  const updatePredictions = db.prepare('UPDATE predictions SET terms = ? WHERE protein = ?');
  const updateReconciled = db.prepare('UPDATE reconciled SET scores = ? WHERE protein = ?');
  // Format 1's donors held experiments only.
  const level = run?.source === 'scores' ? SUPPORT.tool : SUPPORT.experiment;
  for (const [protein] of rawRows<[number]>(db, 'SELECT protein FROM summary')) {
    const [predictions, reconciled] = select.get(protein) as Buffer[];
    const { mask, network, context, ...kept } = readColumns(PREDICTIONS, predictions);
    const identities = identitiesOf.all(protein);
    const [support, identity] = [new Uint8Array(mask.length), new Float16Array(mask.length)];
    for (let i = 0; i < mask.length; i++) {
      if (mask[i] === 0) continue;
      support[i] = level;
      identity[i] = identities.reduce((best, own, rank) => ((mask[i] >> rank) & 1 ? Math.max(best, own) : best), 0);
    }
    const bySource: Record<string, Column> =
      run?.source === 'sequence' ? { network, networkWithHomologs: context } : {};
    const own = { ...kept, bySource, support, identity } as Predictions;
    const scores = readColumns(RECONCILED, reconciled).reconciled as Float32Array;
    updatePredictions.run(packPredictions(own), protein);
    updateReconciled.run(packChanges(own.predicted, scores), protein);
  }
}
