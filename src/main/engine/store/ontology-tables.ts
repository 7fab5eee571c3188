import { Ontology, type TermText } from '../ontology/ontology.ts';
import { type Db, insertRows, rawRows, readMeta, writeMeta } from './database.ts';

/** The same in a reference and a project. `is_a`, `part_of` and `subsets` are space-separated lists. */
export const ONTOLOGY_TABLES = ['term', 'term_text', 'retired_id'];
export const ONTOLOGY_SCHEMA = `
  CREATE TABLE term (
    id INTEGER PRIMARY KEY, go_id TEXT NOT NULL, aspect INTEGER NOT NULL,
    is_a TEXT NOT NULL, part_of TEXT NOT NULL, subsets TEXT NOT NULL
  ) STRICT;
  CREATE TABLE term_text (id INTEGER PRIMARY KEY, name TEXT NOT NULL, definition TEXT NOT NULL) STRICT;
  CREATE TABLE retired_id (go_id TEXT PRIMARY KEY, term INTEGER) STRICT, WITHOUT ROWID;`;

export function writeOntology(db: Db, ontology: Ontology, texts: TermText[]): void {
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
  insertRows(db, 'retired_id', ontology.retired);
  writeMeta(db, 'goVersion', ontology.version);
}

export function loadOntology(db: Db): Ontology {
  const words = (list: string): string[] => (list === '' ? [] : list.split(' '));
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
