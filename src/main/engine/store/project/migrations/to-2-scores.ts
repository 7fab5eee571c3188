// Format 1's blobs had no heading, and these columns.

import { SUPPORT } from '../../../../contract/evidence.ts';
import { totalInformation } from '../../../ontology/term-counts.ts';
import { type Db, rawRows, readMeta } from '../../database.ts';
import { OntologyTables } from '../../ontology-tables.ts';
import { type Column, packColumns, readColumns } from '../columns.ts';
import { loadTermFacts } from '../term-facts.ts';

const PREDICTIONS = 'terms:i32 predicted:f32 mask:i32 network:f16 context:f16 likelihood:f16 cascade:f16';
const SUGGESTIONS = 'terms:i32 predicted:f32 reconciled:f32 identity:f32';
const RECONCILED = 'reconciled:f32';

/** Blobs name their columns, and typed evidence takes the place of a bit mask over each protein's hits. */
export function migrateScoresTo2(db: Db): void {
  const run = readMeta<{ source: string; trainingProteins: number }>(db, 'run');
  const identitiesOf = db
    .prepare<[number], number>('SELECT 1.0 * identities / length FROM hit WHERE protein = ? ORDER BY rank')
    .pluck();
  const select = db
    .prepare<[number], Buffer[]>(
      `SELECT terms, scores, suggestions FROM predictions JOIN reconciled USING (protein) JOIN summary USING (protein)
       WHERE protein = ?`,
    )
    .raw();
  const updates = ['predictions SET terms', 'reconciled SET scores', 'summary SET suggestions'].map((target) =>
    db.prepare(`UPDATE ${target} = ? WHERE protein = ?`),
  );
  // Format 1's donors held experiments only.
  const level = run?.source === 'scores' ? SUPPORT.tool : SUPPORT.experiment;
  for (const [protein] of rawRows<[number]>(db, 'SELECT protein FROM summary')) {
    const [predictions, reconciled, suggestions] = select.get(protein) as Buffer[];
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
    const tables = [
      { ...kept, ...bySource, support, identity },
      readColumns(RECONCILED, reconciled),
      readColumns(SUGGESTIONS, suggestions),
    ];
    for (const [i, update] of updates.entries()) update.run(packColumns(tables[i]), protein);
  }
  db.exec(`
    CREATE TABLE evidence (
      protein INTEGER, rank INTEGER, kind TEXT NOT NULL, donor INTEGER NOT NULL, bits REAL, expect REAL,
      identities INTEGER, length INTEGER, query_start INTEGER, query_end INTEGER,
      donor_start INTEGER, donor_end INTEGER, donor_length INTEGER, cigar TEXT, PRIMARY KEY (protein, rank)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO evidence SELECT protein, rank, 'alignment', donor, bits, expect, identities, length, query_start,
      query_end, donor_start, donor_end, donor_length, cigar FROM hit WHERE cigar != '';
    INSERT INTO evidence (protein, rank, kind, donor) SELECT protein, rank, 'neighbour', donor FROM hit WHERE cigar = '';
    DROP TABLE hit;
    CREATE INDEX evidence_by_donor ON evidence (donor);
    ALTER TABLE term_fact ADD information REAL NOT NULL DEFAULT 0;`);
  const { graph } = new OntologyTables(db).ontology;
  const { counts } = loadTermFacts(db, graph.aspects.length, run?.trainingProteins ?? 0);
  const update = db.prepare('UPDATE term_fact SET information = ? WHERE term = ?');
  for (const [term, bits] of totalInformation(graph, counts).entries()) if (bits > 0) update.run(bits, term);
}
