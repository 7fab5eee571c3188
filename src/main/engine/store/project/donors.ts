// A project's copies of the donors that it cites, under the reference's numbers. Those that were first cited together
// share a compressed block: they are mostly homologs, which compress well and are read together.

import type { Statement } from 'better-sqlite3';
import { chunks } from '../../base/arrays.ts';
import { type Db, insertRows, rawRows } from '../database.ts';
import { DonorReader, type DonorRow, type DonorSource } from '../donor-tables.ts';
import { compressJson } from './compression.ts';

/** A `place` is a block's id times this, plus a position in the block. */
const BLOCK_SIZE = 128;
/** Its position in a `DonorRow`. Symbols are proposed from all donors' genes, so those are kept outside the blocks too. */
const GENE = 4;

export const DONOR_TABLES = `
  CREATE TABLE donor_block (id INTEGER PRIMARY KEY, items BLOB NOT NULL) STRICT;
  CREATE TABLE donor (id INTEGER PRIMARY KEY, gene TEXT NOT NULL, place INTEGER NOT NULL) STRICT;
  CREATE TABLE donor_stretch (
    donor INTEGER, start INTEGER, end INTEGER NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (donor, start)
  ) STRICT, WITHOUT ROWID;`;

/** Of a donor's residues, from 0 and without its end. Only those that alignments span are kept. */
export type Stretch = [donor: number, start: number, end: number];

/** Copies what the project lacks of these. Call it inside a transaction. */
export function copyDonors(
  db: Db,
  source: Omit<DonorSource, 'allExemplars'>,
  donors: number[],
  stretches: Stretch[] = [],
): void {
  const insertBlock = db.prepare('INSERT INTO donor_block VALUES (NULL, ?)');
  const add = (table: string, entries: { key: unknown[]; item: unknown }[]): void => {
    const rows = chunks(entries, BLOCK_SIZE).flatMap((some) => {
      const block = Number(insertBlock.run(compressJson(some.map(({ item }) => item))).lastInsertRowid);
      return some.map(({ key }, position) => [...key, block * BLOCK_SIZE + position]);
    });
    insertRows(db, table, rows);
  };
  const selectDonor = db.prepare('SELECT 1 FROM donor WHERE id = ?').pluck();
  const lacking = [...new Set(donors)].filter((donor) => !selectDonor.get(donor));
  add(
    'donor',
    lacking.map((donor) => {
      const item = source.row(donor);
      return { key: [donor, item[GENE]], item };
    }),
  );
  const selectStretches = db.prepare<[number], Stretch>('SELECT * FROM donor_stretch WHERE donor = ?').raw();
  const uncovered = [...Map.groupBy(stretches, ([donor]) => donor)].flatMap(([donor, wanted]) =>
    without(wanted, selectStretches.all(donor)),
  );
  add(
    'donor_stretch',
    uncovered.map((key) => ({ key, item: source.sequence(key[0]).slice(key[1], key[2]) })),
  );
}

/** The parts of one donor that are wanted and not held. */
function without(wanted: Stretch[], held: Stretch[]): Stretch[] {
  const isLacking = new Uint8Array(1 + wanted.reduce((last, [, , end]) => Math.max(last, end), 0));
  for (const [, start, end] of wanted) isLacking.fill(1, start, end);
  for (const [, start, end] of held) isLacking.fill(0, start, end);
  const parts: Stretch[] = [];
  for (let start = isLacking.indexOf(1); start >= 0;) {
    const end = isLacking.indexOf(0, start);
    parts.push([wanted[0][0], start, end]);
    start = isLacking.indexOf(1, end);
  }
  return parts;
}

export class ProjectDonors extends DonorReader {
  private readonly selectBlock: Statement<[number], Buffer>;
  private readonly selectPlace: Statement<[number], number>;
  private readonly selectStretches: Statement<[number], [start: number, place: number]>;
  private readonly blocks = new Map<number, unknown[]>();

  constructor(db: Db) {
    super(db);
    this.selectBlock = db.prepare<[number], Buffer>('SELECT expand(items) FROM donor_block WHERE id = ?').pluck();
    this.selectPlace = db.prepare<[number], number>('SELECT place FROM donor WHERE id = ?').pluck();
    this.selectStretches = db
      .prepare<[number], [number, number]>('SELECT start, place FROM donor_stretch WHERE donor = ? ORDER BY start')
      .raw();
  }

  row(id: number): DonorRow {
    return this.itemAt(this.selectPlace.get(id) as number) as DonorRow;
  }

  /** Every aligned residue is in its place. The others are X, or are left off at the end. */
  sequence(id: number): string {
    return this.selectStretches
      .all(id)
      .reduce((before, [start, place]) => before.padEnd(start, 'X') + this.itemAt(place), '');
  }

  /** Of the donors that have one. */
  geneNames(): [donor: number, gene: string][] {
    return rawRows(this.db, "SELECT id, gene FROM donor WHERE gene != ''");
  }

  /** In the order in which they were cited, as are the stretches. */
  ids(): number[] {
    return rawRows<[number]>(this.db, 'SELECT id FROM donor ORDER BY place').flat();
  }

  stretches(): Stretch[] {
    return rawRows(this.db, 'SELECT donor, start, end FROM donor_stretch ORDER BY place');
  }

  private itemAt(place: number): unknown {
    const id = Math.floor(place / BLOCK_SIZE);
    const block = this.blocks.get(id) ?? JSON.parse(String(this.selectBlock.get(id)));
    this.blocks.set(id, block);
    return block[place % BLOCK_SIZE];
  }
}
