// How a protein's evidence is stored: its donors, which every export reads, and apart from them the alignments.

import type { Statement } from 'better-sqlite3';
import { bytesOf } from '../../base/arrays.ts';
import type { Evidence } from '../../predict/evidence.ts';
import { type Db, rawRows } from '../database.ts';
import { compressJson } from './compression.ts';
import type { Stretch } from './donors.ts';

export const EVIDENCE_TABLE =
  'CREATE TABLE evidence (protein INTEGER PRIMARY KEY, donors BLOB NOT NULL, alignments BLOB NOT NULL) STRICT;';

/** Null stands for a neighbour. `searched` is the E-value over 2 ** -bits, as its log: the same for all of a protein's hits. */
type StoredAlignment =
  | [
      bits: number,
      searched: number | null,
      identities: number,
      length: number,
      queryStart: number,
      queryEnd: number,
      targetStart: number,
      targetEnd: number,
      targetLength: number,
      cigar: string,
    ]
  | null;

export interface PackedEvidence {
  donors: number[];
  alignments: Uint8Array;
  stretches: Stretch[];
}

export function packEvidence(evidence: Evidence[]): PackedEvidence {
  const alignments = evidence.map((each): StoredAlignment => {
    if (each.kind !== 'alignment') return null;
    const { bits, expect, identities, length, queryStart, queryEnd, targetStart, targetEnd, targetLength, cigar } =
      each;
    const searched = Number((Math.log2(expect) + bits).toFixed(6));
    return [
      Number(bits.toFixed(4)),
      searched,
      identities,
      length,
      queryStart,
      queryEnd,
      targetStart,
      targetEnd,
      targetLength,
      cigar,
    ];
  });
  return {
    donors: evidence.map(({ donor }) => donor),
    alignments: compressJson(alignments),
    stretches: evidence.flatMap((each): Stretch[] =>
      each.kind === 'alignment' ? [[each.donor, each.targetStart, each.targetEnd]] : [],
    ),
  };
}

export const packDonors = (donors: number[]): Buffer => bytesOf(Int32Array.from(donors));

function unpackDonors(blob: Buffer | undefined): number[] {
  const donors: number[] = [];
  for (let at = 0; blob && at < blob.length; at += 4) donors.push(blob.readInt32LE(at));
  return donors;
}

export class EvidenceTable {
  private readonly db: Db;
  private readonly selectDonors: Statement<[number], Buffer>;
  private readonly selectAlignments: Statement<[number], Buffer>;
  private allDonors: [protein: number, donors: number[]][] | undefined;

  constructor(db: Db) {
    this.db = db;
    [this.selectDonors, this.selectAlignments] = ['donors', 'expand(alignments)'].map((column) =>
      db.prepare<[number], Buffer>(`SELECT ${column} FROM evidence WHERE protein = ?`).pluck(),
    );
  }

  donorsOf(protein: number): number[] {
    return unpackDonors(this.selectDonors.get(protein));
  }

  of(protein: number): Evidence[] {
    const donors = this.donorsOf(protein);
    if (donors.length === 0) return [];
    const alignments: StoredAlignment[] = JSON.parse(String(this.selectAlignments.get(protein)));
    return alignments.map((stored, rank): Evidence => {
      const donor = donors[rank];
      if (!stored) return { kind: 'neighbour', donor };
      const [bits, searched, identities, length, queryStart, queryEnd, targetStart, targetEnd, targetLength, cigar] =
        stored;
      const expect = searched === null ? 0 : 2 ** (searched - bits);
      return {
        kind: 'alignment',
        donor,
        bits,
        expect,
        identities,
        length,
        queryStart,
        queryEnd,
        targetStart,
        targetEnd,
        targetLength,
        cigar,
      };
    });
  }

  /** The proteins that share donors with this one, itself included, and how many. */
  sharing(protein: number): [protein: number, donors: number][] {
    this.allDonors ??= rawRows<[number, Buffer]>(this.db, 'SELECT protein, donors FROM evidence').map(
      ([other, blob]) => [other, unpackDonors(blob)],
    );
    const own = new Set(this.donorsOf(protein));
    return this.allDonors
      .map(([other, donors]): [number, number] => [other, donors.filter((donor) => own.has(donor)).length])
      .filter(([, count]) => count > 0);
  }
}
