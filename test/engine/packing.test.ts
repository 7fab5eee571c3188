// What a project stores comes back as it went in.
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { packColumns, unpackColumns } from '../../src/main/engine/store/project/columns.ts';
import { expand, registerExpand } from '../../src/main/engine/store/project/compression.ts';
import { copyDonors, ProjectDonors } from '../../src/main/engine/store/project/donors.ts';
import { EvidenceTable, packEvidence } from '../../src/main/engine/store/project/evidence.ts';
import { packChanges, packPredictions, unpackScores } from '../../src/main/engine/store/project/results.ts';
import { PROJECT_FORMAT } from '../../src/main/engine/store/project/schema.ts';
import { randomProtein } from '../support/world.ts';

const random = seededRandom(1);

function emptyProject() {
  const db = new Database(':memory:').exec(PROJECT_FORMAT.schema);
  registerExpand(db);
  return db;
}

function randomScores(length) {
  const column = (type, value) => type.from({ length }, (_, i) => value(i));
  const logOdds = () => column(Float16Array, () => (random() < 0.2 ? Number.NaN : 40 * random() - 20));
  const predicted = column(Float32Array, (i) => (i % 7 === 6 ? Number.NaN : random()));
  return {
    terms: column(Int32Array, (i) => i ** 2),
    predicted,
    reconciled: predicted.map((score) => (random() < 0.5 ? score : Math.round(4 * random()) / 4)),
    support: column(Uint8Array, (i) => i % 4),
    identity: column(Float16Array, random),
    likelihood: logOdds(),
    cascade: logOdds(),
    bySource: { network: logOdds(), unheardOf: logOdds() },
  };
}

test('a blob names its columns, so one more changes none of the others', () => {
  const table = { terms: Int32Array.of(3, 9, 27), predicted: Float32Array.of(0.5, 0.25, 1) };
  const wider = { flag: Uint8Array.of(1, 0, 1), ...table, extra: Float16Array.of(2, 4, 8) };
  expect(unpackColumns(packColumns(table))).toEqual(table);
  expect(unpackColumns(packColumns(wider))).toEqual(wider);
});

test.each([0, 1, 8, 300])('the scores of %i terms keep every bit', (length) => {
  const scores = randomScores(length);
  const { reconciled, ...predictions } = scores;
  const blobs = [expand(packPredictions(predictions)), packChanges(scores.predicted, reconciled)];
  expect(unpackScores(blobs)).toEqual(scores);
});

test('a changed byte in a blob is found', () => {
  const { reconciled, ...predictions } = randomScores(20);
  const blob = packPredictions(predictions);
  for (const at of [0, 20, blob.length - 1])
    expect(() => expand(Buffer.from(blob.with(at, blob[at] ^ 16)))).toThrow('Unreadable');
});

test('hits keep their paths, bits and E-values, however small', () => {
  const db = emptyProject();
  const path = { identities: 7, length: 12, queryStart: 0, queryEnd: 10, targetStart: 3, targetEnd: 15 };
  const hit = (donor, bits, own) => ({
    kind: 'alignment',
    donor,
    bits,
    expect: own,
    ...path,
    targetLength: 70_000,
    cigar: '4M2D6M',
  });
  const evidence = [hit(400_000, 40_123.456789, 0), hit(0, 900.123456, 1.234567e-261), { kind: 'neighbour', donor: 5 }];
  const { hits, alignments } = packEvidence(evidence);
  db.prepare('INSERT INTO evidence VALUES (0, ?, ?)').run(hits, alignments);
  const rounded = (each) => ({ ...each, bits: each.bits?.toFixed(2), expect: each.expect?.toPrecision(3) });
  expect(new EvidenceTable(db).of(0).map(rounded)).toEqual(evidence.map(rounded));
});

test('every aligned residue of a donor is kept, also where shards that align other parts are joined', () => {
  const sequences = Array.from({ length: 150 }, () => randomProtein(random, 300));
  const reference = { row: (id) => [`P${id}`, '', '', '', 'gene'], sequence: (id) => sequences[id] };
  const someStretch = () => {
    const start = Math.floor(280 * random());
    return [Math.floor(150 * random()), start, Math.min(300, start + 1 + Math.floor(90 * random()))];
  };
  const shards = [1, 2, 3].map(() => Array.from({ length: 300 }, someStretch));
  const whole = emptyProject();
  for (const stretches of shards) {
    const shard = emptyProject();
    for (const some of [stretches.slice(0, 200), stretches.slice(200)])
      copyDonors(
        shard,
        reference,
        some.map(([donor]) => donor),
        some,
      );
    const donors = new ProjectDonors(shard);
    copyDonors(whole, donors, donors.ids(), donors.stretches());
  }
  const read = (source) =>
    shards.flat().map(([id, start, end]) => [source.row(id), source.sequence(id).slice(start, end)]);
  expect(read(new ProjectDonors(whole))).toEqual(read(reference));
});
