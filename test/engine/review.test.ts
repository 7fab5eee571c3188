import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { openCopy } from '../support/workbench.ts';
import { GO, makeWorld, write } from '../support/world.ts';

const world = makeWorld();

const open = () => openCopy(join(world, 'genome.ontoscribe'));

describe('the export policy', () => {
  test('holds the most specific permitted terms that a homolog supports', async () => {
    const app = open();
    expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleolus', 'proteinKinase']);
    expect(await app.exported('q2')).toEqual(['dimerization']);
    expect(await app.exported('q3')).toEqual(['regulation']);
    expect(await app.exported('orphan')).toEqual([]);
  });

  test("keeps the donor's relation, and cites donors as IEA", async () => {
    const app = open();
    const rows = (await app.gaf()).filter((row) => row[1] === 'q1');
    expect(rows.map((row) => row[3]).sort()).toEqual(['contributes_to', 'involved_in', 'part_of']);
    expect(rows[0]).toHaveLength(17);
    expect(rows[0].slice(5, 8)).toEqual([
      'PMID:18613950',
      'IEA',
      expect.stringMatching(/^UniProtKB:P1\d+(\|UniProtKB:P1\d+){4}$/),
    ]);
  });

  test('rejecting a term rejects its descendants, and its parent takes over unless it is vague', async () => {
    const app = open();
    app.single(0, 'proteinKinase', 'reject');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'kinase', 'nucleolus']);
    app.single(0, 'kinase', 'reject');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleolus']);
    app.single(0, 'catalytic', 'accept');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'catalytic', 'nucleolus']);
  });

  test('a singly accepted term stays beside an unreviewed descendant, but not an accepted one', async () => {
    const app = open();
    app.single(0, 'kinase', 'accept');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'kinase', 'nucleolus', 'proteinKinase']);
    app.single(0, 'proteinKinase', 'accept');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleolus', 'proteinKinase']);
  });

  test('a single decision outranks a later bulk one; otherwise the later wins', async () => {
    const app = open();
    app.single(0, 'kinase', 'reject');
    expect(app.previewBulk({ filter: { terms: [app.term('proteinKinase')] }, verdict: 'accept' })).toMatchObject({
      suggestions: 0,
      settledSingly: 1,
    });
    app.bulk('nucleolus', 'reject');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleus']);
    const choices = [{ protein: 0, term: app.term('proteinKinase'), verdict: 'accept' }];
    expect(app.conflicts({ choices })).toMatchObject([{ verdict: 'reject', on: { name: 'kinase' } }]);
    app.decide({ choices });
    expect(await app.exported('q0')).toContain('proteinKinase');
  });

  test('changing one’s mind leaves no accepted ancestors behind', async () => {
    const app = open();
    app.single(4, 'proteinKinase', 'accept');
    expect(await app.exported('orphan')).toEqual(['proteinKinase']);
    app.single(4, 'proteinKinase', 'reject');
    expect(await app.exported('orphan')).toEqual([]);
  });
});

test('evidence codes follow the review that was done', async () => {
  const app = open();
  const codeOf = async (protein, name) => (await app.row(protein, name)).slice(5, 8);
  app.single(0, 'atpBinding', 'accept');
  expect((await codeOf('q0', 'atpBinding'))[1]).toBe('IEA');
  const donor = app.evidence({ protein: 0, term: app.term('nucleolus') }).donors.at(-1);
  app.single(0, 'nucleolus', 'accept', { checkedDonor: donor.donor });
  expect(await codeOf('q0', 'nucleolus')).toEqual(['GO_REF:0000024', 'ISS', donor.xref]);
  app.single(4, 'ribosome', 'accept');
  expect(await codeOf('orphan', 'ribosome')).toEqual(['PMID:18613950', 'IEA', expect.stringMatching(/^UniProtKB:P1/)]);
  app.saveSetting({ name: 'methodReference', value: 'pmid: 7' });
  expect((await codeOf('orphan', 'ribosome')).slice(0, 2)).toEqual(['PMID:7', 'RCA']);
  expect(() =>
    app.single(0, 'regulation', 'accept', { citation: { evidence: 'IPI', reference: 'PMID:2', withFrom: '' } }),
  ).toThrow(/needs a With\/From/);
  app.single(0, 'regulation', 'accept', { citation: { evidence: 'imp', reference: 'PMID:2', withFrom: '' } });
  expect(await codeOf('q0', 'regulation')).toEqual(['PMID:2', 'IMP', '']);
});

test('reconciling again holds decisions at 1 and 0, and can be undone', async () => {
  const app = open();
  const scoreOf = (name) => app.nodes(0).find((node) => node.goId === GO[name]).reconciled;
  const before = ['atpBinding', 'proteinKinase'].map(scoreOf);
  app.single(0, 'atpBinding', 'accept');
  app.single(0, 'kinase', 'reject');
  app.single(0, 'function', 'reconcile');
  expect(['atpBinding', 'binding', 'kinase', 'proteinKinase'].map(scoreOf)).toEqual([1, 1, 0, 0]);
  expect(app.queue({ mode: 'confidence', filter: { maxScore: 0.01 }, stamp: 1, offset: 0, limit: 9 }).total).toBe(2);
  await app.undo();
  expect(['atpBinding', 'proteinKinase'].map(scoreOf)).toEqual(before);
});

test('filters combine, and a queue keeps its rows until it is applied again', () => {
  const app = open();
  const find = (filter, stamp = 0) => app.queue({ mode: 'confidence', filter, stamp, offset: 0, limit: 99 });
  const names = (filter, stamp) =>
    find(filter, stamp)
      .rows.map((row) => `${row.protein.id} ${row.term.name}`)
      .sort();
  expect(names({ text: 'Q0 kin' })).toEqual(['q0 proteinKinase']);
  expect(names({ ids: ['q0', 'q1', GO.catalytic] })).toEqual(['q0 proteinKinase', 'q1 hydrolase']);
  expect(find({ ids: ['q0', 'nobody'] }).unknownIds).toEqual(['nobody']);
  expect(names({ aspect: 'CC', familyOf: 1, minIdentity: 0.3 })).toEqual(['q1 ribosome']);
  const undecided = { status: 'undecided', text: 'q3' };
  expect(names(undecided)).toEqual(['q3 regulation']);
  app.single(3, 'regulation', 'defer');
  expect([names(undecided), names(undecided, 1), names({ status: 'deferred' })]).toEqual([
    ['q3 regulation'],
    [],
    ['q3 regulation'],
  ]);
});

test('known annotations mark terms and their ancestors', async () => {
  const app = open();
  await app.loadKnown({ file: write(app.folder, 'known.tsv', `q0\t${GO.kinase}\n`) });
  expect(
    app
      .nodes(0)
      .filter((node) => node.isKnown)
      .map((node) => node.name),
  ).toEqual(['function', 'catalytic', 'kinase']);
});

test('an export never replaces the project itself', async () => {
  const app = open();
  const file = join(app.folder, 'copy.ontoscribe');
  await expect(app.export({ format: 'gaf', file })).rejects.toThrow(/the project itself/);
  expect(readFileSync(file, 'latin1').slice(0, 6)).toBe('SQLite');
});

test('a queue and a sample stay as they are, however many other queues are opened and rows decided', () => {
  const app = open();
  const page = (mode, filter) => app.queue({ mode, filter, stamp: 7, offset: 0, limit: 99 });
  const undecided = { status: 'undecided' };
  const terms = page('term', undecided).rows.map(({ term }) => term.term);
  const audit = { ...undecided, sample: { size: 3, seed: 1 } };
  const [first, ...others] = app.found(audit);
  app.single(Number(first[1]), first.split(' ')[1], 'accept');
  for (const term of terms) page('confidence', { ...undecided, terms: [term] });
  expect(page('term', undecided).rows.map(({ term }) => term.term)).toEqual(terms);
  expect(app.found(audit)).toEqual(others);
});

test('a term crosses the threshold only if reconciliation moved it across, wherever the threshold is', async () => {
  const app = openCopy(join(ROOT, 'test/fixtures/release-0.1.0/reviewed.ontoscribe'));
  await app.setPolicy({ threshold: 0.3 });
  const scoresOf = (filter) =>
    app.queue({ mode: 'confidence', filter, stamp: 1, offset: 0, limit: 999 }).rows.map((row) => row.suggestion);
  expect(scoresOf({ minScore: 0.3, maxScore: 0.5 })).not.toEqual([]);
  expect(scoresOf({ crossedThreshold: true })).toEqual(
    scoresOf({}).filter(({ predicted, reconciled }) => predicted >= 0.3 !== reconciled >= 0.3),
  );
});
