import { chunks } from '../../../base/arrays.ts';
import type { AlignmentEvidence, Evidence } from '../../../predict/evidence.ts';
import { type Db, insertRows, rawRows } from '../../database.ts';
import type { DonorRow, DonorSource } from '../../donor-tables.ts';
import { copyDonors, DONOR_TABLES } from '../donors.ts';
import { EVIDENCE_TABLE, packEvidence } from '../evidence.ts';

const PROTEINS_AT_ONCE = 128;
const SELECT_HITS = `SELECT donor, bits, expect, identities, length, query_start AS queryStart, query_end AS queryEnd,
  donor_start AS targetStart, donor_end AS targetEnd, donor_length AS targetLength, cigar
  FROM hit WHERE protein = ? ORDER BY rank`;
const SELECT_DONOR = `SELECT fasta_id, xref, name, organism, '', '',
  (SELECT json_group_array(json_array(term, relation, evidence, negated)) FROM donor_annotation WHERE donor = id)
  FROM old_donor WHERE id = ?`;

/** Hits and donors are compressed. A hit without a path is a neighbour. */
export function migrateEvidenceTo2(db: Db): void {
  db.exec(`ALTER TABLE donor RENAME TO old_donor; ${DONOR_TABLES} ${EVIDENCE_TABLE}`);
  const selectHits = db.prepare<[number], Omit<AlignmentEvidence, 'kind'>>(SELECT_HITS);
  const selectDonor = db.prepare<[number], DonorRow>(SELECT_DONOR).raw();
  const selectSequence = db.prepare<[number], string>('SELECT sequence FROM donor_sequence WHERE id = ?').pluck();
  const source: Omit<DonorSource, 'allExemplars'> = {
    row: (id) => selectDonor.get(id) as DonorRow,
    sequence: (id) => selectSequence.get(id) ?? '',
  };
  const evidenceOf = (protein: number): Evidence[] =>
    selectHits.all(protein).map((hit) => (hit.cigar ? { kind: 'alignment', ...hit } : { kind: 'neighbour', ...hit }));
  for (const proteins of chunks(rawRows<[number]>(db, 'SELECT protein FROM summary').flat(), PROTEINS_AT_ONCE)) {
    const packed = proteins.map((protein) => packEvidence(evidenceOf(protein)));
    insertRows(
      db,
      'evidence',
      packed.map(({ hits, alignments }, i) => [proteins[i], hits, alignments]),
    );
    copyDonors(
      db,
      source,
      packed.flatMap(({ donors }) => donors),
      packed.flatMap(({ stretches }) => stretches),
    );
  }
  copyDonors(db, source, rawRows<[number]>(db, 'SELECT id FROM old_donor').flat());
  db.exec('DROP TABLE hit; DROP TABLE old_donor; DROP TABLE donor_annotation; DROP TABLE donor_sequence;');
}
