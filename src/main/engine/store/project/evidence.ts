// How a protein's evidence is stored: its donors and bits, which are read often, and apart from them the alignments.

import type { Statement } from 'better-sqlite3';
import { sum } from '../../base/arrays.ts';
import type { Evidence } from '../../predict/evidence.ts';
import { type Db, rawRows } from '../database.ts';
import { compressJson } from './compression.ts';
import type { Stretch } from './donors.ts';

export const EVIDENCE_TABLE =
  'CREATE TABLE evidence (protein INTEGER PRIMARY KEY, hits BLOB NOT NULL, alignments BLOB NOT NULL) STRICT;';

/** A donor as I32, then the bits as F32, which are NaN for a neighbour. */
const HIT_BYTES = 8;
const donorAt = (hits: Buffer, rank: number): number => hits.readInt32LE(rank * HIT_BYTES);
const bitsAt = (hits: Buffer, rank: number): number => hits.readFloatLE(rank * HIT_BYTES + 4);

const PATH = [
  'identities',
  'length',
  'queryStart',
  'queryEnd',
  'targetStart',
  'targetEnd',
  'targetLength',
  'cigar',
] as const;
/** `space` is the log of the E-value, plus the bits: alike for all of a protein's hits. It is null for an E-value of 0. */
type StoredAlignment = [space: number | null, ...path: (number | string)[]];

export interface PackedEvidence {
  hits: Uint8Array;
  alignments: Uint8Array;
  /** What the project has to hold of the reference. */
  donors: number[];
  stretches: Stretch[];
}

export function packEvidence(evidence: Evidence[]): PackedEvidence {
  const hits = Buffer.alloc(evidence.length * HIT_BYTES);
  const alignments = evidence.map((each, rank): StoredAlignment | null => {
    hits.writeInt32LE(each.donor, rank * HIT_BYTES);
    hits.writeFloatLE(each.kind === 'alignment' ? each.bits : Number.NaN, rank * HIT_BYTES + 4);
    if (each.kind !== 'alignment') return null;
    return [Number((Math.log2(each.expect) + each.bits).toFixed(5)), ...PATH.map((field) => each[field])];
  });
  return {
    hits,
    alignments: compressJson(alignments),
    donors: evidence.map(({ donor }) => donor),
    stretches: evidence.flatMap((each): Stretch[] =>
      each.kind === 'alignment' ? [[each.donor, each.targetStart, each.targetEnd]] : [],
    ),
  };
}

/** All hits of the project. A donor's are `last.get(donor)`, then `previous[hit]` until that is negative. */
interface HitsByDonor {
  last: Map<number, number>;
  previous: Int32Array;
  proteins: Int32Array;
  bits: Float32Array;
}

export class EvidenceTable {
  private readonly db: Db;
  private readonly selectHits: Statement<[number], Buffer>;
  private readonly selectAlignments: Statement<[number], Buffer>;
  private byDonor: HitsByDonor | undefined;

  constructor(db: Db) {
    this.db = db;
    [this.selectHits, this.selectAlignments] = ['hits', 'expand(alignments)'].map((column) =>
      db.prepare<[number], Buffer>(`SELECT ${column} FROM evidence WHERE protein = ?`).pluck(),
    );
  }

  donorsOf(protein: number): number[] {
    const hits = this.selectHits.get(protein);
    const donors: number[] = [];
    for (let rank = 0; hits && rank < hits.length / HIT_BYTES; rank++) donors.push(donorAt(hits, rank));
    return donors;
  }

  of(protein: number): Evidence[] {
    const hits = this.selectHits.get(protein);
    if (!hits?.length) return [];
    const alignments: (StoredAlignment | null)[] = JSON.parse(String(this.selectAlignments.get(protein)));
    return alignments.map((stored, rank): Evidence => {
      const [donor, bits] = [donorAt(hits, rank), bitsAt(hits, rank)];
      if (!stored) return { kind: 'neighbour', donor };
      const expect = stored[0] === null ? 0 : 2 ** (stored[0] - bits);
      const hit: Record<string, unknown> = { kind: 'alignment', donor, bits, expect };
      for (let i = 0; i < PATH.length; i++) hit[PATH[i]] = stored[i + 1];
      return hit as unknown as Evidence;
    });
  }

  /** Each hit on one of these donors. */
  on(donors: number[]): { protein: number; bits: number }[] {
    this.byDonor ??= this.indexByDonor();
    const { last, previous, proteins, bits } = this.byDonor;
    const found: { protein: number; bits: number }[] = [];
    for (const donor of donors)
      for (let hit = last.get(donor) ?? -1; hit >= 0; hit = previous[hit])
        found.push({ protein: proteins[hit], bits: bits[hit] });
    return found;
  }

  private indexByDonor(): HitsByDonor {
    const rows = rawRows<[number, Buffer]>(this.db, 'SELECT protein, hits FROM evidence');
    const count = sum(rows.map(([, hits]) => hits.length / HIT_BYTES));
    const [previous, proteins, bits] = [new Int32Array(count), new Int32Array(count), new Float32Array(count)];
    const last = new Map<number, number>();
    let hit = 0;
    for (const [protein, hits] of rows)
      for (let rank = 0; rank < hits.length / HIT_BYTES; rank++, hit++) {
        previous[hit] = last.get(donorAt(hits, rank)) ?? -1;
        proteins[hit] = protein;
        bits[hit] = bitsAt(hits, rank);
        last.set(donorAt(hits, rank), hit);
      }
    return { last, previous, proteins, bits };
  }
}
