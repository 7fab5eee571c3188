import { range } from '../../../base/arrays.ts';
import { totalInformation } from '../../../ontology/term-counts.ts';
import { type Db, rawRows, readMeta } from '../../database.ts';
import { OntologyTables } from '../../ontology-tables.ts';
import { GO_PART_TABLE, writeProjectOntology } from '../ontology.ts';
import type { Run } from '../run.ts';
import { writeTermFacts } from '../term-facts.ts';

/** GO and the facts of its terms become compressed parts, and the terms gain their information. */
export function migrateOntologyTo2(db: Db): void {
  db.exec(`ALTER TABLE term_text ADD ec TEXT NOT NULL DEFAULT ''; ${GO_PART_TABLE}`);
  const go = new OntologyTables(db).release();
  const { graph, terms } = go.ontology;
  const columns = range(5).map(() => new Float64Array(terms.length));
  const sql = 'SELECT term, frequency, forbidden, carriers, with_all_parents, with_any_child FROM term_fact';
  for (const [term, ...values] of rawRows<number[]>(db, sql))
    for (const [i, value] of values.entries()) columns[i][term] = value;
  const [frequencies, forbidden, carriers, withAllParents, withAnyChild] = columns;
  const counts = { proteins: readMeta<Run>(db, 'run')?.trainingProteins ?? 0, carriers, withAllParents, withAnyChild };
  db.exec(`DROP TABLE term; DROP TABLE term_text; DROP TABLE term_fact;
    DELETE FROM term_vector; DELETE FROM retired_id;`);
  writeProjectOntology(db, go);
  writeTermFacts(db, {
    frequencies: new Float32Array(frequencies),
    forbidden: new Uint8Array(forbidden),
    information: totalInformation(graph, counts),
    counts,
  });
}
