import { bytesOf } from '../base/arrays.ts';
import type { Annotation } from '../ontology/annotation-set.ts';
import { type Db, insertRows } from './database.ts';

/** Reference proteins. A project copies those that it needs, under the same numbers. */
export const DONOR_SCHEMA = `
  CREATE TABLE donor (
    id INTEGER PRIMARY KEY, fasta_id TEXT NOT NULL, xref TEXT NOT NULL, name TEXT NOT NULL, organism TEXT NOT NULL
  ) STRICT;
  CREATE TABLE donor_sequence (id INTEGER PRIMARY KEY, sequence TEXT NOT NULL) STRICT;
  CREATE TABLE donor_embedding (id INTEGER PRIMARY KEY, embedding BLOB NOT NULL) STRICT;
  CREATE TABLE donor_annotation (
    donor INTEGER, term INTEGER, relation TEXT, evidence TEXT, negated INTEGER,
    PRIMARY KEY (donor, term, relation, evidence, negated)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE exemplar (term INTEGER, donor INTEGER, PRIMARY KEY (term, donor)) STRICT, WITHOUT ROWID;`;

export interface Donor {
  fastaId: string;
  /** As With/From names it, such as `UniProtKB:P12345`. */
  xref: string;
  name: string;
  organism: string;
  annotations: Annotation[];
}

export function writeDonors(db: Db, donors: (Donor & { sequence: string })[]): void {
  insertRows(
    db,
    'donor',
    donors.map((donor, id) => [id, donor.fastaId, donor.xref, donor.name, donor.organism]),
  );
  insertRows(
    db,
    'donor_sequence',
    donors.map((donor, id) => [id, donor.sequence]),
  );
  const annotations = donors.values().flatMap((donor, id) => {
    return donor.annotations.map((each) => [id, each.term, each.relation, each.evidence, Number(each.isNegated)]);
  });
  insertRows(db, 'donor_annotation', annotations);
}

/** Exemplars are a few carriers of each term, among which a call without homologs finds its nearest. */
export function writeExemplars(db: Db, byTerm: Map<number, number[]>, embeddings: Map<number, Uint8Array>): void {
  insertRows(
    db,
    'exemplar',
    byTerm.entries().flatMap(([term, donors]) => donors.map((donor) => [term, donor])),
  );
  insertRows(
    db,
    'donor_embedding',
    embeddings.entries().map(([donor, embedding]) => [donor, bytesOf(embedding)]),
  );
}

export interface DonorReader {
  donor(id: number): Donor;
  sequence(id: number): string;
  exemplars(term: number): { donor: number; embedding: Uint8Array }[];
}

export function donorReader(db: Db): DonorReader {
  const details = db.prepare<[number], Omit<Donor, 'annotations'>>(
    'SELECT fasta_id AS fastaId, xref, name, organism FROM donor WHERE id = ?',
  );
  const annotations = db
    .prepare<[number], [number, string, string, number]>(
      'SELECT term, relation, evidence, negated FROM donor_annotation WHERE donor = ?',
    )
    .raw();
  const sequence = db.prepare<[number], string>('SELECT sequence FROM donor_sequence WHERE id = ?').pluck();
  const exemplars = db.prepare<[number], { donor: number; embedding: Uint8Array }>(
    'SELECT donor, embedding FROM exemplar JOIN donor_embedding ON id = donor WHERE term = ? ORDER BY donor',
  );
  const cache = new Map<number, Donor>();
  return {
    sequence: (id) => sequence.get(id) ?? '',
    exemplars: (term) => exemplars.all(term),
    donor(id) {
      const donor = cache.get(id) ?? {
        ...(details.get(id) as Omit<Donor, 'annotations'>),
        annotations: annotations
          .all(id)
          .map(([term, relation, evidence, negated]) => ({ term, relation, evidence, isNegated: negated === 1 })),
      };
      cache.set(id, donor);
      return donor;
    },
  };
}

export function loadDonorIds(db: Db): string[] {
  return db.prepare<[], string>('SELECT fasta_id FROM donor ORDER BY id').pluck().all();
}

export function loadDonorSequences(db: Db): IteratorObject<[id: string, sequence: string]> {
  const sql = 'SELECT fasta_id, sequence FROM donor JOIN donor_sequence USING (id) ORDER BY id';
  return Iterator.from(db.prepare<[], [string, string]>(sql).raw().iterate());
}
