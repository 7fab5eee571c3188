import type { Db } from '../../database.ts';

/** A protein's gene model becomes one JSON value. */
export function migrateProteinsTo2(db: Db): void {
  db.exec(`
    ALTER TABLE protein_text RENAME loci TO details;
    UPDATE protein_text SET details = json_patch('{}', json_object('gene', gene, 'loci', json(details)));
    ALTER TABLE protein_text DROP gene;
    CREATE TABLE contig (
      id INTEGER PRIMARY KEY, name TEXT NOT NULL, length INTEGER NOT NULL, circular INTEGER NOT NULL,
      other_genes TEXT NOT NULL, bases BLOB
    ) STRICT;
    CREATE TABLE finding (
      protein INTEGER NOT NULL, source TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL,
      entry TEXT NOT NULL, start INTEGER, end INTEGER
    ) STRICT;
    CREATE INDEX finding_by_protein ON finding (protein);`);
}
