// GO, as references and projects hold it. `is_a`, `part_of`, `subsets`, `ec` and `proposed` are space-separated lists.

import { bytesOf, range } from '../base/arrays.ts';
import { Ontology, type Term, type TermText } from '../ontology/ontology.ts';
import type { TermVectors } from '../similarity/vectors.ts';
import { type Db, insertRows, rawRows, readMeta, writeMeta } from './database.ts';

/** A release of GO, from a file or from a store. */
export interface GoRelease {
  ontology: Ontology;
  texts: TermText[];
  /** For an obsolete id with no single replacement, the live terms that GO proposes. */
  proposed: Map<string, number[]>;
  /** A byte for each number, since only a vector's direction is used. */
  vectors?: Uint8Array[];
}

export function quantiseVectors({ width, values }: TermVectors): Uint8Array[] {
  return range(values.length / width).map((term) => {
    const own = values.subarray(term * width, (term + 1) * width);
    const scale = 127 / own.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-20);
    return bytesOf(new Int8Array(own.map((value) => Math.round(value * scale))));
  });
}

export function writeOntology(db: Db, go: GoRelease): void {
  const { ontology, texts } = go;
  const terms = ontology.terms.map(({ id, aspect, isA, partOf, subsets }, term) => [
    term,
    id,
    aspect,
    isA.join(' '),
    partOf.join(' '),
    subsets.join(' '),
  ]);
  insertRows(db, 'term', terms);
  insertRows(
    db,
    'term_text',
    texts.map(({ name, definition, ec }, term) => [term, name, definition, ec.join(' ')]),
  );
  writeOntologyExtras(db, go);
}

/** All but the live terms and their texts. */
export function writeOntologyExtras(db: Db, { ontology, proposed, vectors = [] }: GoRelease): void {
  insertRows(db, 'term_vector', vectors.entries());
  insertRows(
    db,
    'retired_id',
    ontology.retired.entries().map(([id, term]) => [id, term, proposed.get(id)?.join(' ') ?? '']),
  );
  writeMeta(db, 'goVersion', ontology.version);
}

const words = (list: string): string[] => (list === '' ? [] : list.split(' '));

/** Reads each part when it is first needed. */
export class OntologyTables {
  protected readonly db: Db;
  #ontology: Ontology | undefined;
  #names: string[] | undefined;

  constructor(db: Db) {
    this.db = db;
  }

  get ontology(): Ontology {
    if (this.#ontology) return this.#ontology;
    const retired = new Map(rawRows<[string, number | null]>(this.db, 'SELECT go_id, term FROM retired_id'));
    this.#ontology = new Ontology(readMeta(this.db, 'goVersion') ?? '', this.readTerms(), retired);
    return this.#ontology;
  }

  get names(): string[] {
    this.#names ??= this.readNames();
    return this.#names;
  }

  definition(term: number): string {
    return this.db.prepare<[number], string>('SELECT definition FROM term_text WHERE id = ?').pluck().get(term) ?? '';
  }

  texts(): TermText[] {
    return rawRows<string[]>(this.db, 'SELECT name, definition, ec FROM term_text ORDER BY id').map(
      ([name, definition, ec]) => ({ name, definition, ec: words(ec) }),
    );
  }

  proposed(): Map<string, number[]> {
    const rows = rawRows<[string, string]>(this.db, "SELECT go_id, proposed FROM retired_id WHERE proposed != ''");
    return new Map(rows.map(([id, terms]) => [id, words(terms).map(Number)]));
  }

  vectors(): TermVectors | undefined {
    const rows = this.#vectorRows();
    if (rows.length === 0) return undefined;
    const { buffer, byteOffset, length } = Buffer.concat(rows);
    return { width: rows[0].length, values: new Float32Array(new Int8Array(buffer, byteOffset, length)) };
  }

  release(): GoRelease {
    return { ontology: this.ontology, texts: this.texts(), proposed: this.proposed(), vectors: this.#vectorRows() };
  }

  protected readTerms(): Term[] {
    const sql = 'SELECT go_id, aspect, is_a, part_of, subsets FROM term ORDER BY id';
    return rawRows<[string, number, string, string, string]>(this.db, sql).map(([id, aspect, isA, partOf, subsets]) => {
      return { id, aspect, isA: words(isA).map(Number), partOf: words(partOf).map(Number), subsets: words(subsets) };
    });
  }

  protected readNames(): string[] {
    return this.db.prepare<[], string>('SELECT name FROM term_text ORDER BY id').pluck().all();
  }

  #vectorRows(): Uint8Array[] {
    return this.db.prepare<[], Uint8Array>('SELECT vector FROM term_vector ORDER BY id').pluck().all();
  }
}
