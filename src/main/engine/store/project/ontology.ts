// A project's copy of GO. It is read whole or not at all, so it is kept in a few compressed parts.

import { chunks, range } from '../../base/arrays.ts';
import type { Term, TermText } from '../../ontology/ontology.ts';
import { type Db, insertRows } from '../database.ts';
import { type GoRelease, OntologyTables, writeOntologyExtras } from '../ontology-tables.ts';
import { compressJson } from './compression.ts';

const DEFINITIONS_IN_A_PART = 256;

export const GO_PART_TABLE = 'CREATE TABLE go_part (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;';

type TermColumns = [ids: string[], aspects: number[], isA: number[][], partOf: number[][], subsets: string[][]];

export function writeProjectOntology(db: Db, go: GoRelease): void {
  const { texts, ontology } = go;
  const definitions = chunks(texts, DEFINITIONS_IN_A_PART).map((some, part) => [
    `definitions ${part}`,
    some.map(({ definition }) => definition),
  ]);
  const parts = [
    [
      'terms',
      (['id', 'aspect', 'isA', 'partOf', 'subsets'] as const).map((key) => ontology.terms.map((term) => term[key])),
    ],
    ['names', texts.map(({ name }) => name)],
    ['ec', texts.map(({ ec }) => ec)],
    ...definitions,
  ];
  insertRows(
    db,
    'go_part',
    parts.map(([name, value]) => [name, compressJson(value)]),
  );
  writeOntologyExtras(db, go);
}

export function readGoPart(db: Db, name: string): Buffer {
  return db.prepare<[string], Buffer>('SELECT expand(value) FROM go_part WHERE name = ?').pluck().get(name) as Buffer;
}

export class ProjectOntology extends OntologyTables {
  private knownEcNumbers: string[][] | undefined;

  override definition(term: number): string {
    return this.definitions(Math.floor(term / DEFINITIONS_IN_A_PART))[term % DEFINITIONS_IN_A_PART];
  }

  override texts(): TermText[] {
    const { names } = this;
    const definitions = range(Math.ceil(names.length / DEFINITIONS_IN_A_PART)).flatMap((part) =>
      this.definitions(part),
    );
    return this.ecNumbers.map((ec, term) => ({ name: names[term], definition: definitions[term], ec }));
  }

  /** By term. */
  get ecNumbers(): string[][] {
    this.knownEcNumbers ??= this.part<string[][]>('ec');
    return this.knownEcNumbers;
  }

  protected override readTerms(): Term[] {
    const [ids, aspects, isA, partOf, subsets] = this.part<TermColumns>('terms');
    return ids.map((id, i) => ({ id, aspect: aspects[i], isA: isA[i], partOf: partOf[i], subsets: subsets[i] }));
  }

  protected override readNames(): string[] {
    return this.part('names');
  }

  private definitions(part: number): string[] {
    return this.part(`definitions ${part}`);
  }

  private part<Value>(name: string): Value {
    return JSON.parse(readGoPart(this.db, name).toString());
  }
}
