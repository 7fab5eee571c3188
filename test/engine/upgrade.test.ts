import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { pairProteins } from '../../src/main/engine/service/upgrade/pairing.ts';
import { annotated, cited, openCopy } from '../support/workbench.ts';
import {
  GO,
  makeWorld,
  OBO,
  QUERIES,
  randomProtein,
  rowsOf,
  scratch,
  succeed,
  toFasta,
  write,
  writeReferenceFiles,
} from '../support/world.ts';

const world = makeWorld();
const reference = join(world, 'reference');
const open = (curator) => openCopy(join(world, 'genome.ontoscribe'), curator);
const [q0, q1, q2] = QUERIES.map(([, sequence]) => sequence);

/** Upgrades to these proteins, or to the same ones, and goes on in the new project. */
async function upgrade(app, records) {
  const project = join(app.folder, `next-${app.log().length}.ontoscribe`);
  const fasta = records && write(app.folder, 'next.fasta', toFasta(records));
  const preview = await app.upgrade({ reference, fasta });
  expect(await app.upgrade({ reference, fasta, project, apply: true, backend: 'wasm' })).toEqual(preview);
  app.open({ project });
  return preview;
}

test('on a changed protein, an acceptance returns whole, and a rejection, evidence and known terms stay', async () => {
  const app = open('Ann');
  app.single(0, 'translation', 'accept', { ...cited('IDA', 'PMID:22'), comment: 'figure 2' });
  app.single(0, 'atpBinding', 'reject');
  await app.addEvidence({ file: write(app.folder, 'tool.tsv', `q0\t${GO.ribosome}\t0.9\n`) });
  await app.loadKnown({ file: write(app.folder, 'known.tsv', `q0\t${GO.kinase}\n`) });
  expect(await upgrade(app, [['q0', q0.slice(12)]])).toMatchObject({ carried: 0, returned: 2, orphaned: 0 });
  expect(await app.exported('q0')).toEqual(['nucleolus', 'proteinKinase']);
  expect(app.found({ status: 'returned' })).toEqual(['q0 atpBinding returned', 'q0 translation returned']);
  expect(app.found({ source: 'tool.tsv' })).toEqual(['q0 ribosome undecided']);
  expect(app.nodes(0).find(({ name }) => name === 'kinase').isKnown).toBe(true);
  app.single(0, 'translation', 'accept');
  expect(await app.citations('q0')).toEqual(['translation IDA PMID:22']);
  expect(app.evidence({ protein: 0, term: app.term('translation') }).decisions).toMatchObject([
    { comment: 'figure 2' },
  ]);
});

test('a reused id takes nothing, and the new project keeps the whole report, also after another upgrade', async () => {
  const app = open('Ann');
  for (let i = 0; i < 245; i++) app.single(0, 'kinase', 'comment', { comment: `note ${i}` });
  app.single(0, 'translation', 'accept', cited('IDA', 'PMID:22'));
  await app.addEvidence({ file: write(app.folder, 'tool.tsv', `q0\t${GO.ribosome}\t0.9\n`) });
  await app.loadKnown({ file: write(app.folder, 'known.tsv', `q0\t${GO.kinase}\n`) });
  expect(await upgrade(app, [['q0', `${q1}K`]])).toMatchObject({ carried: 0, returned: 0, orphaned: 246 });
  expect(app.found({}).join()).not.toMatch(/translation|kinase/);
  app.single(0, 'hydrolase', 'accept');
  await upgrade(app);
  const report = rowsOf(await app.text('upgrade')).slice(1);
  expect(report).toHaveLength(248);
  expect(report.slice(-3).map((row) => [row[5], row[6], row[10]])).toEqual([
    ['accept', 'Ann', 'PMID:22'],
    ['evidence', 'tool.tsv', ''],
    ['known', '', ''],
  ]);
});

test('with nothing changed, the lineage, the settings and every row stay as they are', async () => {
  const app = openCopy(await annotated(world, 'by-hand', QUERIES, { lineage: [1, 131567, 2, 9606] }));
  app.single(4, 'hydrolase', 'accept');
  await app.setPolicy({ threshold: 0.3 });
  const before = await app.gaf();
  expect((await app.row('orphan', 'hydrolase'))[7].split('|')).toHaveLength(5);
  await upgrade(app);
  expect([await app.gaf(), app.info().threshold]).toEqual([before, 0.3]);
  expect(await app.exported('q0')).not.toContain('nucleolus');
});

test("a colleague's file from before the upgrade follows the proteins to their new ids", async () => {
  const [ann, ben] = [open('Ann'), open('Ben')];
  ben.single(0, 'atpBinding', 'reject');
  await upgrade(ann, [
    ['q0', q1],
    ['q1', q0],
  ]);
  await ann.merge(ben, 'mine');
  expect(ann.found({ status: 'rejected' })).toEqual(['q1 atpBinding rejected']);
});

test('when a term is made obsolete, what it rejected stays rejected, and its citation moves nowhere', async () => {
  const app = open();
  app.single(0, 'kinase', 'reject');
  app.single(3, 'kinase', 'accept', cited('IDA', 'PMID:22'));
  const folder = scratch();
  const build = writeReferenceFiles(folder);
  const obo = OBO.replace(`is_a: ${GO.kinase}`, `is_a: ${GO.catalytic}`);
  write(
    folder,
    'go.obo',
    obo.replace('name: kinase\n', `name: kinase\nis_obsolete: true\nconsider: ${GO.hydrolase}\n`),
  );
  succeed(folder, ...build, '--out', 'reference');
  const project = await annotated(folder, 'next', QUERIES);
  expect((await app.upgrade({ project, apply: true })).cases).toMatchObject([
    { kind: 'reject' },
    { citation: { reference: 'PMID:22' } },
  ]);
  app.open({ project });
  expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleolus']);
  app.single(3, 'hydrolase', 'accept');
  expect(await app.citations('q3')).toEqual([]);
});

describe('pairing', () => {
  const at = (start, contig = 'c1') => ({ contig, parts: [{ start, end: start + 722, isReverse: false }], phase: 0 });
  const protein = (id, sequence, ...loci) => ({ id, sequence, loci });
  const paired = (before, after) =>
    pairProteins(before, after, false).map(({ kind, proteins }) =>
      [kind, ...proteins.map((each) => after[each].id)].join(' '),
    );

  test('identical proteins go by their loci, even against their ids', () => {
    const before = [protein('a', q0, at(1)), protein('b', q0, at(5000))];
    expect(paired(before, [protein('a', q0, at(5000)), protein('z', q0, at(1))])).toEqual(['same z', 'same a']);
  });

  test('identical proteins with new ids and no loci are not guessed at, and never multiply', () => {
    const copies = (prefix) => Array.from({ length: 500 }, (_, i) => protein(prefix + i, q0));
    expect(new Set(paired(copies('old'), copies('new')))).toEqual(new Set(['indistinct']));
    expect(paired(copies('old'), copies('old'))).toEqual(copies('old').map(({ id }) => `same ${id}`));
  });

  test('one protein at several loci passes to each', () => {
    const after = [protein('a', q0, at(1)), protein('b', q0, at(5000)), protein('c', q0, at(9000))];
    expect(paired([protein('a', q0, at(1), at(5000))], after)).toEqual(['same a b']);
  });

  test('a changed protein needs a related sequence, and its locus, gene or id', () => {
    const unrelated = randomProtein(seededRandom(5), 240);
    const before = [protein('a', q0, at(1)), protein('b', q1, at(5000)), { ...protein('c', q2), gene: 'G' }];
    const after = [
      protein('new', q0.slice(30), at(91)),
      protein('b', unrelated, at(5000)),
      { ...protein('d', `M${q2}`), gene: 'G' },
    ];
    expect(paired(before, after)).toEqual(['changed new', 'gone', 'changed d']);
    expect(paired([protein('a', q0, at(1))], [protein('new', q0.slice(30), at(91, 'c2'))])).toEqual(['gone']);
  });
});
