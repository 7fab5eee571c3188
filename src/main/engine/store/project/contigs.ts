// The contigs of a project made from gene models, for writing the genome out again.
import { deflateSync, inflateSync } from 'node:zlib';
import { Bases } from '../../formats/sequences/bases.ts';
import type { Contig } from '../../formats/sequences/protein-record.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

export function writeContigs(db: Db, contigs: Contig[]): void {
  const rows = contigs.values().map(({ name, length, isCircular, otherGenes, bases }, id) => {
    const packed = bases ? deflateSync(bases.slice(0, bases.length), { level: 1 }) : null;
    return [id, name, length, Number(isCircular), JSON.stringify(otherGenes), packed];
  });
  insertRows(db, 'contig', rows);
}

export function loadContigs(db: Db, withBases: boolean): Contig[] {
  const sql = `SELECT name, length, circular, other_genes, ${withBases ? 'bases' : 'NULL'} FROM contig ORDER BY id`;
  return rawRows<[string, number, number, string, Buffer | null]>(db, sql).map(
    ([name, length, circular, otherGenes, packed]) => {
      const bases = packed ? new Bases() : undefined;
      if (packed) bases?.add(inflateSync(packed).toString('latin1'));
      return { name, length, isCircular: circular === 1, otherGenes: JSON.parse(otherGenes), bases };
    },
  );
}
