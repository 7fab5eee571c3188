import type { MethodMeasures, MethodName } from '../../../contract/methods.ts';
import type { PrecisionTable } from '../../../contract/precision.ts';
import type { ProjectSource } from '../../../contract/review.ts';
import { bytesOf } from '../../base/arrays.ts';
import type { Suggestions } from '../../curation/suggestions.ts';
import type { Predictions } from '../../reconcile/protein-scores.ts';
import { type FileFormat, META_SCHEMA } from '../database.ts';
import { DONOR_SCHEMA } from '../donor-tables.ts';
import { ONTOLOGY_SCHEMA } from '../ontology-tables.ts';

export const PROJECT_FORMAT: FileFormat = {
  name: 'project',
  id: 0x4f6e7450,
  version: 1,
  schema: `${META_SCHEMA}${ONTOLOGY_SCHEMA}${DONOR_SCHEMA}
    CREATE TABLE term_fact (
      term INTEGER PRIMARY KEY, frequency REAL NOT NULL, forbidden INTEGER NOT NULL,
      carriers INTEGER NOT NULL, with_all_parents INTEGER NOT NULL, with_any_child INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE protein (
      id INTEGER PRIMARY KEY, fasta_id TEXT NOT NULL, name TEXT NOT NULL, export_id TEXT NOT NULL,
      symbol TEXT NOT NULL, gene_id TEXT NOT NULL, length INTEGER NOT NULL, flags TEXT NOT NULL, set_aside TEXT
    ) STRICT;
    CREATE TABLE protein_text (
      id INTEGER PRIMARY KEY, description TEXT NOT NULL, sequence TEXT NOT NULL, gene TEXT, loci TEXT NOT NULL
    ) STRICT;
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
  source: ProjectSource;
  /** Set in a file that holds only a part of the run: which of how many, from 1. */
  shard?: [index: number, count: number];
  /** As measured on the species left out of the reference. */
  precision?: PrecisionTable;
  method: MethodName;
  methods: MethodMeasures;
  /** The number of proteins behind the counts in `term_fact`. */
  trainingProteins: number;
  referenceName: string;
  isSample: boolean;
  backend: string;
  version: string;
  /** YYYY-MM-DD. */
  date: string;
  notes: string[];
}

// Per-protein tables are stored as equally long columns of little-endian values, end to end, widest first.
const PREDICTION_COLUMNS = {
  terms: Int32Array,
  predicted: Float32Array,
  support: Int32Array,
  network: Float16Array,
  context: Float16Array,
  likelihood: Float16Array,
  cascade: Float16Array,
};
const SUGGESTION_COLUMNS = {
  terms: Int32Array,
  predicted: Float32Array,
  reconciled: Float32Array,
  identity: Float32Array,
};

type ColumnType = {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): ArrayBufferView;
};

export interface BlobLayout<Table> {
  pack(table: Table): Buffer;
  /** Null is an empty table. */
  unpack(blob: Uint8Array | null): Table;
}

function blobLayout<Table>(types: Record<keyof Table, ColumnType>): BlobLayout<Table> {
  const columns = Object.entries(types) as [keyof Table, ColumnType][];
  const rowBytes = columns.reduce((total, [, type]) => total + type.BYTES_PER_ELEMENT, 0);
  return {
    pack: (table) => Buffer.concat(columns.map(([name]) => bytesOf(table[name] as ArrayBufferView))),
    unpack(blob) {
      // A copy, because the blob need not be aligned.
      const { buffer } = new Uint8Array(blob ?? []);
      const rows = buffer.byteLength / rowBytes;
      const table: Partial<Record<keyof Table, ArrayBufferView>> = {};
      let offset = 0;
      for (const [name, type] of columns) {
        table[name] = new type(buffer, offset, rows);
        offset += rows * type.BYTES_PER_ELEMENT;
      }
      return table as Table;
    },
  };
}

export const PREDICTIONS = blobLayout<Predictions>(PREDICTION_COLUMNS);
export const SUGGESTIONS = blobLayout<Suggestions>(SUGGESTION_COLUMNS);
export const RECONCILED = blobLayout<{ reconciled: Float32Array }>({ reconciled: Float32Array });
