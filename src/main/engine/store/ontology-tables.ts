import { bytesOf, range } from '../base/arrays.ts';
import { Ontology, type TermText } from '../ontology/ontology.ts';
import type { ReadOntology } from '../ontology/read-ontology.ts';
import type { TermVectors } from '../similarity/vectors.ts';
import { type Db, insertRows, rawRows, readMeta, writeMeta } from './database.ts';

/** The same in a reference and a project. `is_a`, `part_of`, `subsets` and `proposed` are space-separated lists. */
export const ONTOLOGY_TABLES = ['term', 'term_text', 'term_vector', 'retired_id'];
export const ONTOLOGY_SCHEMA = `
  CREATE TABLE term (
    id INTEGER PRIMARY KEY, go_id TEXT NOT NULL, aspect INTEGER NOT NULL,
    is_a TEXT NOT NULL, part_of TEXT NOT NULL, subsets TEXT NOT NULL
  ) STRICT;
  CREATE TABLE term_text (id INTEGER PRIMARY KEY, name TEXT NOT NULL, definition TEXT NOT NULL) STRICT;
  CREATE TABLE term_vector (id INTEGER PRIMARY KEY, vector BLOB NOT NULL) STRICT;
  CREATE TABLE retired_id (go_id TEXT PRIMARY KEY, term INTEGER, proposed TEXT NOT NULL) STRICT, WITHOUT ROWID;`;

export function writeOntology(db: Db, { ontology, texts, proposed }: Omit<ReadOntology, 'notes'>): void {
  const terms = ontology.terms.map((term, i) => [
    i,
    term.id,
    term.aspect,
    term.isA.join(' '),
    term.partOf.join(' '),
    term.subsets.join(' '),
  ]);
  insertRows(db, 'term', terms);
  insertRows(
    db,
    'term_text',
    texts.map((text, i) => [i, text.name, text.definition]),
  );
  insertRows(
    db,
    'retired_id',
    ontology.retired.entries().map(([id, term]) => [id, term, proposed.get(id)?.join(' ') ?? '']),
  );
  writeMeta(db, 'goVersion', ontology.version);
}

const words = (list: string): string[] => (list === '' ? [] : list.split(' '));

export function loadOntology(db: Db): Ontology {
  const rows = rawRows<[string, number, string, string, string]>(
    db,
    'SELECT go_id, aspect, is_a, part_of, subsets FROM term ORDER BY id',
  );
  const terms = rows.map(([id, aspect, isA, partOf, subsets]) => {
    return { id, aspect, isA: words(isA).map(Number), partOf: words(partOf).map(Number), subsets: words(subsets) };
  });
  const retired = new Map(rawRows<[string, number | null]>(db, 'SELECT go_id, term FROM retired_id'));
  return new Ontology(readMeta(db, 'goVersion') ?? '', terms, retired);
}

export function loadTermNames(db: Db): string[] {
  return db.prepare<[], string>('SELECT name FROM term_text ORDER BY id').pluck().all();
}

export function loadDefinition(db: Db, term: number): string {
  return db.prepare<[number], string>('SELECT definition FROM term_text WHERE id = ?').pluck().get(term) ?? '';
}

export function loadTermTexts(db: Db): TermText[] {
  return db.prepare<[], TermText>('SELECT name, definition FROM term_text ORDER BY id').all();
}

/** The live terms that GO proposes in place of an obsolete id. */
export function loadProposed(db: Db, goId: string): number[] {
  return words(
    db.prepare<[string], string>('SELECT proposed FROM retired_id WHERE go_id = ?').pluck().get(goId) ?? '',
  ).map(Number);
}

/** A byte for each number, since only a vector's direction is used. */
export function writeTermVectors(db: Db, { width, values }: TermVectors): void {
  const rows = range(values.length / width)
    .values()
    .map((term) => {
      const own = values.subarray(term * width, (term + 1) * width);
      const scale = 127 / own.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-20);
      return [term, bytesOf(new Int8Array(own.map((value) => Math.round(value * scale))))];
    });
  insertRows(db, 'term_vector', rows);
}

export function loadTermVectors(db: Db): TermVectors | undefined {
  const rows = rawRows<[Buffer]>(db, 'SELECT vector FROM term_vector ORDER BY id').flat();
  if (rows.length === 0) return undefined;
  const { buffer, byteOffset, length } = Buffer.concat(rows);
  return { width: rows[0].length, values: new Float32Array(new Int8Array(buffer, byteOffset, length)) };
}
