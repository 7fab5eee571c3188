import { bytesOf } from '../base/arrays.ts';
import type { Suggestions } from '../curation/suggestions.ts';
import type { ProteinScores } from '../reconcile/protein-scores.ts';
import { type FileFormat, META_SCHEMA } from './database.ts';
import { DONOR_SCHEMA } from './donor-tables.ts';
import { ONTOLOGY_SCHEMA } from './ontology-tables.ts';

export const PROJECT_FORMAT: FileFormat = {
  name: 'project',
  id: 0x4f6e7450,
  version: 1,
  schema: `${META_SCHEMA}${ONTOLOGY_SCHEMA}${DONOR_SCHEMA}
    CREATE TABLE term_fact (term INTEGER PRIMARY KEY, frequency REAL NOT NULL, forbidden INTEGER NOT NULL) STRICT;
    CREATE TABLE protein (
      id INTEGER PRIMARY KEY, fasta_id TEXT NOT NULL, name TEXT NOT NULL, export_id TEXT NOT NULL,
      symbol TEXT NOT NULL, length INTEGER NOT NULL, flags TEXT NOT NULL, set_aside TEXT
    ) STRICT;
    CREATE TABLE protein_text (id INTEGER PRIMARY KEY, description TEXT NOT NULL, sequence TEXT NOT NULL) STRICT;
    CREATE TABLE summary (
      protein INTEGER PRIMARY KEY, hits INTEGER NOT NULL, edges INTEGER NOT NULL, violated_edges INTEGER NOT NULL,
      suggestions BLOB NOT NULL
    ) STRICT;
    CREATE TABLE scores (protein INTEGER PRIMARY KEY, embedding BLOB NOT NULL, terms BLOB NOT NULL) STRICT;
    CREATE TABLE hit (
      protein INTEGER, rank INTEGER, donor INTEGER NOT NULL, bits REAL NOT NULL, expect REAL NOT NULL,
      identities INTEGER NOT NULL, length INTEGER NOT NULL, query_start INTEGER NOT NULL, query_end INTEGER NOT NULL,
      donor_start INTEGER NOT NULL, donor_end INTEGER NOT NULL, donor_length INTEGER NOT NULL, cigar TEXT NOT NULL,
      PRIMARY KEY (protein, rank)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE known (protein INTEGER, term INTEGER, PRIMARY KEY (protein, term)) STRICT, WITHOUT ROWID;
    CREATE TABLE action (
      id INTEGER PRIMARY KEY, kind TEXT NOT NULL, target INTEGER, label TEXT NOT NULL, curator TEXT NOT NULL, time TEXT NOT NULL
    ) STRICT;
    CREATE TABLE decision (
      id INTEGER PRIMARY KEY, action INTEGER NOT NULL, protein INTEGER NOT NULL, term INTEGER NOT NULL,
      verdict TEXT NOT NULL, review TEXT NOT NULL, curator TEXT NOT NULL, orcid TEXT NOT NULL, time TEXT NOT NULL,
      comment TEXT NOT NULL, evidence TEXT, reference TEXT, with_from TEXT
    ) STRICT;`,
};

/** What made a project. Two runs are the same if their fingerprints are. */
export interface Run {
  fingerprint: string;
  fastaName: string;
  taxon: number;
  organism: string;
  lineage: number[];
  method: 'isotonic';
  referenceName: string;
  isSample: boolean;
  backend: string;
  version: string;
  /** YYYY-MM-DD. */
  date: string;
  notes: string[];
}

// Per-protein tables are stored as equally long columns of 32-bit little-endian values, end to end.

export function packScores({ terms, predicted, reconciled, network, support }: ProteinScores): Buffer {
  return Buffer.concat([terms, predicted, reconciled, network, support].map(bytesOf));
}

export function unpackScores(blob: Uint8Array): ProteinScores {
  const { integers, floats } = columnsOf(blob, 5);
  return { terms: integers(0), predicted: floats(1), reconciled: floats(2), network: floats(3), support: integers(4) };
}

export function packSuggestions({ terms, predicted, reconciled, identity }: Suggestions): Buffer {
  return Buffer.concat([terms, predicted, reconciled, identity].map(bytesOf));
}

export function unpackSuggestions(blob: Uint8Array): Suggestions {
  const { integers, floats } = columnsOf(blob, 4);
  return { terms: integers(0), predicted: floats(1), reconciled: floats(2), identity: floats(3) };
}

function columnsOf(
  blob: Uint8Array,
  count: number,
): { integers(i: number): Int32Array; floats(i: number): Float32Array } {
  // A copy, because the blob need not be aligned.
  const { buffer } = new Uint8Array(blob);
  const rows = blob.length / 4 / count;
  return {
    integers: (i) => new Int32Array(buffer, i * rows * 4, rows),
    floats: (i) => new Float32Array(buffer, i * rows * 4, rows),
  };
}
