import type { FileFormat } from '../database.ts';
import { REFERENCE_MIGRATIONS } from './migrations.ts';

export const REFERENCE_FORMAT: FileFormat = {
  name: 'reference',
  id: 0x4f6e7452,
  migrations: REFERENCE_MIGRATIONS.map(({ store }) => store),
  schema: `
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    CREATE TABLE term (
      id INTEGER PRIMARY KEY, go_id TEXT NOT NULL, aspect INTEGER NOT NULL,
      is_a TEXT NOT NULL, part_of TEXT NOT NULL, subsets TEXT NOT NULL
    ) STRICT;
    CREATE TABLE term_text (
      id INTEGER PRIMARY KEY, name TEXT NOT NULL, definition TEXT NOT NULL, ec TEXT NOT NULL
    ) STRICT;
    CREATE TABLE term_vector (id INTEGER PRIMARY KEY, vector BLOB NOT NULL) STRICT;
    CREATE TABLE retired_id (go_id TEXT PRIMARY KEY, term INTEGER, proposed TEXT NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE donor (
      id INTEGER PRIMARY KEY, fasta_id TEXT NOT NULL, xref TEXT NOT NULL, name TEXT NOT NULL, organism TEXT NOT NULL,
      gene TEXT NOT NULL, ec TEXT NOT NULL, annotations TEXT NOT NULL
    ) STRICT;
    CREATE TABLE donor_sequence (id INTEGER PRIMARY KEY, sequence TEXT NOT NULL) STRICT;
    CREATE TABLE donor_embedding (id INTEGER PRIMARY KEY, embedding BLOB NOT NULL) STRICT;
    CREATE TABLE exemplar (term INTEGER, donor INTEGER, PRIMARY KEY (term, donor)) STRICT, WITHOUT ROWID;
    CREATE TABLE taxon (
      id INTEGER PRIMARY KEY, parent INTEGER, name TEXT NOT NULL, lineage TEXT, genetic_code INTEGER,
      merged INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE taxon_constraint (term INTEGER NOT NULL, kind TEXT NOT NULL, taxa TEXT NOT NULL) STRICT;`,
};
