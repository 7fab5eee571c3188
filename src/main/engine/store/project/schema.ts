import type { FileFormat } from '../database.ts';
import { DONOR_TABLES } from './donors.ts';
import { EVIDENCE_TABLE } from './evidence.ts';
import { STATE_TABLE } from './journal.ts';
import { migrateProjectTo2 } from './migrations/to-2.ts';
import { GO_PART_TABLE } from './ontology.ts';

export const PROJECT_FORMAT: FileFormat = {
  name: 'project',
  id: 0x4f6e7450,
  // A protein's scores fill a few small pages, where they would leave much of a large one empty.
  pageSize: 2048,
  advice: (file) =>
    `"ontoscribe salvage ${file} --out decisions.tsv" saves the decisions that can be read. Make the project again, and merge them into it.`,
  migrations: [migrateProjectTo2],
  schema: `
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    ${GO_PART_TABLE}
    CREATE TABLE term_vector (id INTEGER PRIMARY KEY, vector BLOB NOT NULL) STRICT;
    CREATE TABLE retired_id (go_id TEXT PRIMARY KEY, term INTEGER, proposed TEXT NOT NULL) STRICT, WITHOUT ROWID;
    ${DONOR_TABLES}
    CREATE TABLE donor_embedding (id INTEGER PRIMARY KEY, embedding BLOB NOT NULL) STRICT;
    CREATE TABLE exemplar (term INTEGER, donor INTEGER, PRIMARY KEY (term, donor)) STRICT, WITHOUT ROWID;
    CREATE TABLE protein (
      id INTEGER PRIMARY KEY, fasta_id TEXT NOT NULL, name TEXT NOT NULL, export_id TEXT NOT NULL,
      symbol TEXT NOT NULL, gene_id TEXT NOT NULL, length INTEGER NOT NULL, flags TEXT NOT NULL, set_aside TEXT
    ) STRICT;
    CREATE TABLE protein_text (
      id INTEGER PRIMARY KEY, description TEXT NOT NULL, sequence TEXT NOT NULL, details TEXT NOT NULL
    ) STRICT;
    CREATE TABLE contig (
      id INTEGER PRIMARY KEY, name TEXT NOT NULL, length INTEGER NOT NULL, circular INTEGER NOT NULL,
      other_genes TEXT NOT NULL, bases BLOB
    ) STRICT;
    CREATE TABLE finding (
      protein INTEGER NOT NULL, source TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL,
      entry TEXT NOT NULL, start INTEGER, end INTEGER
    ) STRICT;
    CREATE INDEX finding_by_protein ON finding (protein);
    CREATE TABLE claim (
      protein INTEGER NOT NULL, term INTEGER NOT NULL, source TEXT NOT NULL, score REAL, negated INTEGER NOT NULL,
      suggested INTEGER NOT NULL, xref TEXT NOT NULL, detail TEXT NOT NULL
    ) STRICT;
    CREATE INDEX claim_by_protein ON claim (protein);
    CREATE TABLE summary (
      protein INTEGER PRIMARY KEY, hits INTEGER NOT NULL, edges INTEGER NOT NULL, violated_edges INTEGER NOT NULL,
      suggestions BLOB NOT NULL
    ) STRICT;
    CREATE TABLE predictions (protein INTEGER PRIMARY KEY, embedding BLOB NOT NULL, terms BLOB NOT NULL) STRICT;
    CREATE TABLE reconciled (protein INTEGER PRIMARY KEY, scores BLOB NOT NULL) STRICT;
    ${EVIDENCE_TABLE}
    CREATE TABLE known (protein INTEGER, term INTEGER, PRIMARY KEY (protein, term)) STRICT, WITHOUT ROWID;
    CREATE TABLE action (
      id INTEGER PRIMARY KEY, kind TEXT NOT NULL, target INTEGER, label TEXT NOT NULL, curator TEXT NOT NULL,
      time TEXT NOT NULL, change TEXT
    ) STRICT;
    CREATE TABLE decision (
      id INTEGER PRIMARY KEY, action INTEGER NOT NULL, protein INTEGER NOT NULL, term INTEGER NOT NULL,
      verdict TEXT NOT NULL, review TEXT NOT NULL, curator TEXT NOT NULL, orcid TEXT NOT NULL, time TEXT NOT NULL,
      comment TEXT NOT NULL, evidence TEXT, reference TEXT, with_from TEXT,
      uid TEXT NOT NULL, supersedes TEXT NOT NULL, merged INTEGER NOT NULL, details TEXT,
      fasta_id TEXT NOT NULL, go_id TEXT NOT NULL, checksum TEXT NOT NULL
    ) STRICT;
    CREATE TABLE earlier_evidence (action INTEGER NOT NULL, origin TEXT NOT NULL, rows TEXT NOT NULL) STRICT;
    ${STATE_TABLE}`,
};
