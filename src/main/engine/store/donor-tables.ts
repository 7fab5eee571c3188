// Annotated proteins, as references and projects hold them. A project copies those that it cites, under the same numbers.

import type { Statement } from 'better-sqlite3';
import { bytesOf } from '../base/arrays.ts';
import type { Annotation } from '../ontology/annotation-set.ts';
import { type Db, insertRows, rawRows } from './database.ts';

export interface Donor {
  fastaId: string;
  /** As With/From names it, such as `UniProtKB:P12345`. */
  xref: string;
  name: string;
  gene: string;
  ec: string[];
  organism: string;
  annotations: Annotation[];
}

/** A few carriers of each term, among which a call without homologs finds its nearest. */
export interface Exemplars {
  carriers: [term: number, donor: number][];
  embeddings: [donor: number, embedding: Uint8Array][];
}

/** As it is stored. `annotations` is the JSON of a list of `StoredAnnotation`. */
export type DonorRow = [
  fastaId: string,
  xref: string,
  name: string,
  organism: string,
  gene: string,
  ec: string,
  annotations: string,
];
type StoredAnnotation = [term: number, relation: string, evidence: string, negated: number];

/** Where a project's donors come from. */
export interface DonorSource {
  row(id: number): DonorRow;
  /** Empty where there is none. */
  sequence(id: number): string;
  allExemplars(): Exemplars;
}

export function donorRow({ fastaId, xref, name, gene, ec, organism, annotations }: Donor): DonorRow {
  const stored = annotations.map(
    ({ term, relation, evidence, isNegated }): StoredAnnotation => [term, relation, evidence, Number(isNegated)],
  );
  return [fastaId, xref, name, organism, gene, ec.join(' '), JSON.stringify(stored)];
}

export function writeDonors(db: Db, donors: IteratorObject<[id: number, donor: Donor]>): void {
  insertRows(
    db,
    'donor',
    donors.map(([id, donor]) => [id, ...donorRow(donor)]),
  );
}

export function writeExemplars(db: Db, { carriers, embeddings }: Exemplars): void {
  insertRows(db, 'exemplar', carriers);
  insertRows(
    db,
    'donor_embedding',
    embeddings.map(([donor, embedding]) => [donor, bytesOf(embedding)]),
  );
}

export abstract class DonorReader implements DonorSource {
  protected readonly db: Db;
  readonly #selectExemplars: Statement<[number], { donor: number; embedding: Uint8Array }>;
  readonly #cache = new Map<number, Donor>();

  constructor(db: Db) {
    this.db = db;
    this.#selectExemplars = db.prepare(
      'SELECT donor, embedding FROM exemplar JOIN donor_embedding ON id = donor WHERE term = ? ORDER BY donor',
    );
  }

  abstract row(id: number): DonorRow;
  abstract sequence(id: number): string;

  donor(id: number): Donor {
    const cached = this.#cache.get(id);
    if (cached) return cached;
    const [fastaId, xref, name, organism, gene, ec, stored] = this.row(id);
    const annotations = (JSON.parse(stored) as StoredAnnotation[]).map(([term, relation, evidence, negated]) => {
      return { term, relation, evidence, isNegated: negated === 1 };
    });
    const donor = { fastaId, xref, name, organism, gene, ec: ec ? ec.split(' ') : [], annotations };
    this.#cache.set(id, donor);
    return donor;
  }

  exemplars(term: number): { donor: number; embedding: Uint8Array }[] {
    return this.#selectExemplars.all(term);
  }

  allExemplars(): Exemplars {
    return {
      carriers: rawRows(this.db, 'SELECT term, donor FROM exemplar'),
      embeddings: rawRows(this.db, 'SELECT id, embedding FROM donor_embedding'),
    };
  }
}

/** A row for each donor, as a reference has. */
export class DonorTables extends DonorReader {
  readonly #selectDonor: Statement<[number], DonorRow>;
  readonly #selectSequence: Statement<[number], string>;

  constructor(db: Db) {
    super(db);
    this.#selectDonor = db
      .prepare<[number], DonorRow>(
        'SELECT fasta_id, xref, name, organism, gene, ec, annotations FROM donor WHERE id = ?',
      )
      .raw();
    this.#selectSequence = db.prepare<[number], string>('SELECT sequence FROM donor_sequence WHERE id = ?').pluck();
  }

  row(id: number): DonorRow {
    return this.#selectDonor.get(id) as DonorRow;
  }

  sequence(id: number): string {
    return this.#selectSequence.get(id) ?? '';
  }

  /** By number. */
  fastaIds(): string[] {
    return this.db.prepare<[], string>('SELECT fasta_id FROM donor ORDER BY id').pluck().all();
  }

  sequences(): IteratorObject<[fastaId: string, sequence: string]> {
    const sql = 'SELECT fasta_id, sequence FROM donor JOIN donor_sequence USING (id) ORDER BY id';
    return Iterator.from(this.db.prepare<[], [string, string]>(sql).raw().iterate());
  }
}
