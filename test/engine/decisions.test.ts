// Single cases of the rules that decision-model.test.ts checks at random, and the ways into a project.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { decideFromFile } from '../../src/main/engine/service/review/decision-files.ts';
import { countFunctions } from '../../src/main/engine/service/review/overview.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { annotated, cited, openCopy } from '../support/workbench.ts';
import {
  GO,
  makeWorld,
  QUERIES,
  quietTask,
  readRows,
  rowsOf,
  scratch,
  succeed,
  write,
  writeReferenceFiles,
} from '../support/world.ts';

const world = makeWorld();
const open = (curator) => openCopy(join(world, 'genome.ontoscribe'), curator);
const ORPHAN = 4;
const IDA = cited('IDA', 'PMID:22');

async function decide(app, ...rows) {
  const notes = [];
  const text = rows.map((cells) => `${cells.map((cell) => GO[cell] ?? cell).join('\t')}\n`).join('');
  await decideFromFile(app.session.review, write(app.folder, 'table.tsv', text), quietTask(notes));
  return notes.join('\n');
}
const addTool = (app, line, name = 'tool.tsv') => app.addEvidence({ file: write(app.folder, name, `${line}\n`) });

describe("a curator's citation", () => {
  test('outlasts a plain acceptance, and two citations are two rows', async () => {
    const [mine, theirs] = [open('Ann'), open('Ben')];
    mine.single(0, 'proteinKinase', 'accept', IDA);
    theirs.single(0, 'proteinKinase', 'accept');
    await mine.merge(theirs, 'theirs');
    await decide(mine, ['q0', 'proteinKinase', 'accept']);
    expect(await mine.citations('q0')).toEqual(['proteinKinase IDA PMID:22']);
    theirs.single(0, 'proteinKinase', 'accept', cited('IMP', 'PMID:3'));
    await mine.merge(theirs, 'mine');
    expect(await mine.citations('q0')).toEqual(['proteinKinase IDA PMID:22', 'proteinKinase IMP PMID:3']);
  });

  test('outlasts a bulk acceptance below it, which also leaves a deferred term alone', async () => {
    const app = open();
    app.single(1, 'translation', 'accept', IDA);
    app.single(1, 'ribosome', 'defer');
    app.decideInBulk({ filter: {}, verdict: 'accept', comment: '' });
    expect(await app.citations('q1')).toEqual(['translation IDA PMID:22']);
    expect(app.found({ text: 'q1 ribosome' })).toEqual(['q1 ribosome deferred']);
  });

  test('goes when it is overruled or withdrawn, and never passes to an ancestor', async () => {
    const app = open();
    app.single(ORPHAN, 'initiation', 'accept', IDA);
    expect(await decide(app, ['orphan', 'translation', 'reject'])).toMatch(
      /with a citation that this table reverses: 1/,
    );
    expect(await app.exported('orphan')).toEqual([]);
    await app.undo();
    app.single(ORPHAN, 'initiation', 'withdraw');
    expect(await app.exported('orphan')).toEqual([]);
  });

  test("meets GO's rules on every way in", async () => {
    const app = open();
    const signed = 'added\tAnn\t\t2026-01-01T00:00:00Z';
    for (const [name, code, withFrom, problem] of [
      ['kinase', 'IEP', '', /rule 6/],
      ['translation', 'IC', 'UniProtKB:P12345', /rule 16/],
      ['cellular', 'IDA', '', /not for direct annotation/],
    ]) {
      expect(() => app.single(0, name, 'accept', cited(code, 'PMID:1', withFrom))).toThrow(problem);
      const file = write(
        app.folder,
        'theirs.tsv',
        `q0\t${GO[name]}\taccept\t\t${signed}\t${code}\tPMID:1\t${withFrom}\n`,
      );
      await expect(app.mergeDecisions({ file, keep: 'mine', apply: true })).rejects.toThrow(problem);
    }
    const both = [`kinase\t${signed}\tIEP\tPMID:1\t`, `translation\t${signed}\tIC\tPMID:1\tUniProtKB:P12345`];
    const lines = both.map((row) => `q0\t${row.replace(/^\w+/, (name) => `${GO[name]}\taccept\t`)}\n`);
    const file = write(app.folder, 'both.tsv', lines.join(''));
    await expect(app.mergeDecisions({ file, keep: 'mine', apply: true })).rejects.toThrow(
      /line 1: .*rule 6.*\n.*line 2: .*rule 16/,
    );
    expect(app.log()).toEqual([]);
  });

  test('is found, like a comment, in Review and in the Log', () => {
    const app = open();
    app.single(0, 'translation', 'accept', { ...cited('IGI', 'PMID:77', 'SGD:S1'), comment: 'Figure four' });
    app.single(1, 'ribosome', 'reject');
    for (const text of ['figure', 'pmid:77', 'q0 SGD:S1']) {
      expect(app.found({ text })).toEqual(['q0 translation accepted']);
      expect(app.log({ text })).toMatchObject([
        { shown: [{ comment: 'Figure four', citation: { withFrom: 'SGD:S1' } }] },
      ]);
    }
  });
});

describe('merging', () => {
  test('a settled conflict does not come back to the other copy', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    ann.single(0, 'proteinKinase', 'accept', { comment: 'whole domain' });
    ben.single(0, 'kinase', 'reject', { comment: '=1+1' });
    expect((await ann.merge(ben, 'theirs')).conflicts).toMatchObject([
      { mine: { curator: 'Ann', comment: 'whole domain' }, theirs: { curator: 'Ben', comment: '=1+1' } },
    ]);
    expect(await ben.merge(ann, 'theirs')).toMatchObject({ conflicts: [], reversed: [] });
    expect(await ben.exported('q0')).toEqual(['atpBinding', 'nucleolus']);
    expect(await ben.gaf()).toEqual(await ann.gaf());
  });

  test('a conflict that two copies settle in opposite ways is a conflict again', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    ann.single(0, 'kinase', 'accept', IDA);
    ben.single(0, 'kinase', 'reject');
    const file = await ann.save('decisions');
    await ann.merge(ben, 'mine');
    await ben.mergeDecisions({ file, keep: 'mine', apply: true });
    expect((await ben.merge(ann, 'both')).conflicts).toHaveLength(1);
    expect(await ben.citations('q0')).toEqual(['kinase IDA PMID:22']);
  });

  test('an undone decision stays undone, but an undone merge takes nothing from the colleague', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    ann.single(0, 'nucleolus', 'reject');
    await ben.merge(ann, 'mine');
    await ann.undo();
    ben.single(0, 'atpBinding', 'reject');
    await ann.merge(ben, 'mine');
    expect(await ann.exported('q0')).toEqual(['nucleolus', 'proteinKinase']);
    await ann.undo();
    expect((await ben.merge(ann, 'mine')).reversed).toMatchObject([{ on: { name: 'nucleolus' } }]);
    expect(await ben.exported('q0')).toEqual(['nucleolus', 'proteinKinase']);
  });

  test('each conflict is listed, and settled on its own', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    for (const name of ['proteinKinase', 'hydrolase']) ann.single(0, name, 'accept', IDA);
    ben.single(0, 'catalytic', 'reject');
    const { conflicts } = await ann.merge(ben, 'mine', { apply: false });
    expect(conflicts.map(({ mine }) => mine.on.name).sort()).toEqual(['hydrolase', 'proteinKinase']);
    const { key } = conflicts.find(({ mine }) => mine.on.name === 'hydrolase');
    await ann.merge(ben, 'mine', { exceptions: { [key]: 'theirs' } });
    expect([await ann.citations('q0'), ann.openConflicts()]).toEqual([['proteinKinase IDA PMID:22'], []]);
  });

  test('lists any number of conflicts', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    const cite = (i) => ({ protein: 0, term: ann.term('kinase'), verdict: 'accept', ...cited('IDA', `PMID:${i + 1}`) });
    ann.decide({ choices: Array.from({ length: 250 }, (_, i) => cite(i)) });
    ben.single(0, 'kinase', 'reject');
    expect((await ann.merge(ben, 'both')).conflicts).toHaveLength(250);
    expect(ann.openConflicts()).toHaveLength(250);
  });

  test('refuses the decisions of another genome with the same ids', async () => {
    const other = openCopy(
      await annotated(
        world,
        'other',
        QUERIES.map(([id, sequence]) => [id, `MW${sequence}`]),
      ),
    );
    other.single(0, 'kinase', 'reject');
    await expect(open().merge(other, 'mine')).rejects.toThrow(/line 2: "q0" has another sequence/);
  });

  test("takes a term that only the colleague's tool suggests, and a file without decisions", async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    expect(await ann.merge(ben, 'mine')).toMatchObject({ taken: 0 });
    await addTool(ben, `q3\t${GO.nucleolus}\t0.9`);
    const [promised] = ben.evidence({ protein: 3, term: ben.term('nucleolus') }).rowsIfAccepted;
    ben.single(3, 'nucleolus', 'accept');
    await ann.merge(ben, 'mine');
    const row = await ann.row('q3', 'nucleolus');
    expect([row[3], ...row.slice(5, 8)]).toEqual([
      promised.relation,
      promised.reference,
      promised.evidence,
      'Ontoscribe:tool.tsv',
    ]);
    expect(promised.withFrom).toEqual(['Ontoscribe:tool.tsv']);
    expect(await ann.gaf()).toEqual(await ben.gaf());
  });

  test('takes a file that a spreadsheet has saved with commas and quotes', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    ben.single(0, 'nucleolus', 'reject');
    await ann.merge(ben, 'mine');
    await ben.undo();
    ben.single(0, 'translation', 'accept', { ...IDA, comment: 'one, "two"' });
    const quoted = rowsOf(await ben.text('decisions')).map((row) =>
      row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(','),
    );
    await ann.mergeDecisions({
      file: write(ann.folder, 'saved.csv', `\ufeff${quoted.join('\r\n')}\r\n`),
      keep: 'mine',
      apply: true,
    });
    expect(await ann.gaf()).toEqual(await ben.gaf());
    expect(ann.found({ text: '"two"' })).toEqual(['q0 translation accepted']);
  });

  test('refuses a file whose undone decisions have lost their ids', async () => {
    const app = open();
    app.single(0, 'nucleolus', 'reject');
    await app.undo();
    const cut = rowsOf(await app.text('decisions')).map((row) => `${row.slice(0, 11).join('\t')}\n`);
    const file = write(app.folder, 'cut.tsv', cut.join(''));
    await expect(open().mergeDecisions({ file, keep: 'mine', apply: true })).rejects.toThrow(
      /line 2: the columns .* have been changed/,
    );
  });

  test('takes the files of release 0.1.0 with every decision, comment and citation', async () => {
    const release = scratch();
    cpSync(join(ROOT, 'test/fixtures/release-0.1.0'), release, { recursive: true });
    const app = openCopy(join(release, 'reviewed.ontoscribe'));
    const merge = (into, file) => into.mergeDecisions({ file: join(release, file), keep: 'mine', apply: true });
    const before = await app.gaf();
    expect(await merge(app, 'expected/reviewed.decisions')).toMatchObject({ taken: 0 });
    expect(await merge(app, 'colleague.decisions.tsv')).toMatchObject({
      taken: 2,
      alreadyPresent: 2,
      conflicts: [
        { mine: { comment: 'has the whole domain' }, theirs: { comment: 'the catalytic lysine is missing' } },
      ],
    });
    expect(await app.citations('r6')).toEqual(['atpBinding IDA PMID:55']);

    const empty = openCopy(join(release, 'reviewed.ontoscribe'));
    empty.session.review.project.write(() =>
      empty.session.review.project.db.exec('DELETE FROM decision; DELETE FROM action'),
    );
    empty[Symbol.dispose]();
    const fresh = openCopy(empty.project);
    await merge(fresh, 'expected/reviewed.decisions');
    expect(await fresh.gaf()).toEqual(before);
    const said = (rows) => rows.map((row) => row.slice(0, 10).join().replace('#past:', '')).sort();
    expect(said(rowsOf(await fresh.text('decisions')))).toEqual(
      said(readRows(join(release, 'expected/reviewed.decisions'))),
    );
  });
});

describe('review', () => {
  test('replacing a term by an ancestor exports nothing between the two', async () => {
    const app = open();
    await decide(app, ['q0', 'proteinKinase', 'reject'], ['q0', 'catalytic', 'accept']);
    expect(await app.exported('q0')).toEqual(['atpBinding', 'catalytic', 'nucleolus']);
  });

  test("an ancestor that takes a rejected term's place comes up as undecided, also in the queue being worked on", () => {
    const app = open();
    const listed = () =>
      app.protein({ protein: 0, queue: { filter: {}, stamp: 0 } }).nodes.filter((node) => node.matchesFilter);
    expect(listed().map(({ name }) => name)).not.toContain('nucleus');
    app.single(0, 'nucleolus', 'reject');
    const [counts] = app.queue({ mode: 'protein', filter: {}, stamp: 0, offset: 0, limit: 1 }).rows;
    expect(counts).toMatchObject({ decided: 1, suggestions: listed().length });
    expect(listed()).toContainEqual(
      expect.objectContaining({ name: 'nucleus', status: 'undecided', isExported: true }),
    );
    expect(app.found({ text: 'q0 nucleus' })).toEqual(['q0 nucleus undecided']);
  });

  test("every row that is left after rejecting all of a protein's suggestions is in the queue", async () => {
    const app = open();
    for (const item of app.found({ ids: ['q0'] })) app.single(0, item.split(' ')[1], 'reject');
    const left = await app.exported('q0');
    expect(left).not.toEqual([]);
    expect(app.found({ ids: ['q0'], status: 'undecided' })).toEqual(left.map((name) => `q0 ${name} undecided`));
  });

  test('a bulk preview counts what it settles besides, and the rows that change', async () => {
    const app = open();
    app.single(0, 'nucleus', 'comment', { comment: 'see below' });
    const filter = { terms: [app.term('nucleus')], ids: ['q0'] };
    expect(app.previewBulk({ filter, verdict: 'reject' })).toMatchObject({
      suggestions: 1,
      implied: 1,
      effect: { gained: 0, lost: 1, altered: 0 },
    });
  });

  test("a preview counts a gene's rows as the GAF joins those of its isoforms", async () => {
    const [[, sequence]] = QUERIES;
    const proteins = [1, 2].map((i) => ({
      id: `g.t${i}`,
      gene: 'g',
      description: '',
      sequence: sequence.slice(i),
      flags: [],
    }));
    const app = openCopy(await annotated(world, 'isoforms', [], { records: { name: 'models', notes: [], proteins } }));
    const filter = { ids: ['g.t2'], terms: [app.term('nucleolus')] };
    expect([(await app.gaf()).length, (await app.thresholdCurve())[9].rows]).toEqual([3, 3]);
    // The gene's row becomes the first isoform's, and the second gets the parent.
    expect(app.previewBulk({ filter, verdict: 'reject' }).effect).toEqual({ gained: 2, lost: 1, altered: 0 });
    app.decideInBulk({ filter, verdict: 'reject', comment: '' });
    expect(await app.gaf()).toHaveLength(4);
  });

  test('a term added to a protein without suggestions is in the queue, the counts and the similar proteins', () => {
    const app = open();
    app.single(ORPHAN, 'proteinKinase', 'accept', IDA);
    expect(app.found({ text: 'orphan', status: 'accepted' })).toContain('orphan proteinKinase accepted');
    expect(app.overview().genes.map(({ count }) => count)).toEqual([5, 0, 0, 0]);
    expect(app.similarProteins({ protein: 0 }).map(({ id }) => id)).toContain('orphan');
  });

  test('decided terms stay in the counts under another method, and the switch can be undone', async () => {
    const app = open();
    app.single(0, 'kinase', 'reject');
    app.single(1, 'complex', 'defer');
    const scores = await app.text('scores');
    await app.switchMethod({ method: 'klp' });
    expect(app.found({ status: 'decided' })).toEqual(
      expect.arrayContaining(['q0 kinase rejected', 'q1 complex deferred']),
    );
    expect(app.log()[0]).toMatchObject({ kind: 'change', label: expect.stringMatching(/^Reconcile by/) });
    await app.undo();
    expect([app.info().method, await app.text('scores')]).toEqual(['isotonic', scores]);
  });

  test('deferring changes no row', async () => {
    const app = open();
    app.single(0, 'atpBinding', 'reject');
    app.bulk('nucleolus', 'reject');
    const before = await app.gaf();
    for (const name of ['atpBinding', 'nucleolus']) app.single(0, name, 'defer');
    expect(await app.gaf()).toEqual(before);
    expect(app.found({ status: 'deferred' })).toHaveLength(2);
  });

  test('a protein that is done exports only what was accepted, until it is opened again', async () => {
    const app = open();
    app.single(0, 'atpBinding', 'accept');
    app.single(0, 'function', 'done');
    app.decideInBulk({ filter: {}, verdict: 'accept', comment: '' });
    expect([await app.exported('q0'), app.found({ ids: ['q0'], status: 'undecided' })]).toEqual([['atpBinding'], []]);
    app.single(0, 'function', 'done');
    expect(await app.exported('q0')).toEqual(['atpBinding', 'nucleolus', 'proteinKinase']);
  });

  test('loading, trusting and removing outside evidence can each be undone and redone', async () => {
    const app = open();
    const state = async () => [app.found({}), app.evidenceSources(), await app.gaf()];
    const states = [await state()];
    for (const step of [
      () => addTool(app, `q3\t${GO.nucleolus}\t0.9`),
      () => addTool(app, `q3\t${GO.ribosome}\t0.8`),
      () => app.trustSource({ source: 'tool.tsv', isTrusted: true }),
      () => app.removeSource({ source: 'tool.tsv' }),
    ]) {
      await step();
      states.push(await state());
    }
    expect(states[3][2].filter((row) => row[7] === 'Ontoscribe:tool.tsv')).toHaveLength(2);
    for (const expected of states.toReversed().slice(1)) {
      await app.undo();
      expect(await state()).toEqual(expected);
    }
    for (const expected of states.slice(1)) {
      await app.redo();
      expect(await state()).toEqual(expected);
    }
  });

  test('a table adds only what does not stand already', async () => {
    const app = open();
    const rows = [
      ['q0', 'nucleolus', 'accept'],
      ['q0', 'nucleolus', 'reject', 'on second thought'],
      ['q1', 'ribosome', 'defer'],
      ['q1', 'hydrolase', 'comment', 'odd'],
      ['q2', 'function', 'done'],
    ];
    await decide(app, ...rows);
    await decide(app, ...rows);
    await decide(app, ...rows, ['q1', 'hydrolase', 'reject']);
    expect(app.log().map(({ decisions }) => decisions)).toEqual([1, 5]);
    app.single(0, 'nucleolus', 'accept');
    await decide(app, rows[1]);
    expect(await app.exported('q0')).not.toContain('nucleolus');
  });

  test('a table that repeats a rejection, now with an ancestor in its place, replaces the term', async () => {
    const app = open();
    await decide(app, ['q0', 'proteinKinase', 'reject']);
    await decide(app, ['q0', 'proteinKinase', 'reject'], ['q0', 'catalytic', 'accept']);
    expect(await app.exported('q0')).toEqual(['atpBinding', 'catalytic', 'nucleolus']);
  });

  test("a bulk preview counts a trusted source's row that gains another source's id", async () => {
    const app = open();
    for (const name of ['tool.tsv', 'other.tsv']) await addTool(app, `q3\t${GO.nucleolus}\t0.9`, name);
    await app.trustSource({ source: 'tool.tsv', isTrusted: true });
    expect((await app.row('q3', 'nucleolus'))[7]).toBe('Ontoscribe:tool.tsv');
    const filter = { ids: ['q3'], terms: [app.term('nucleolus')] };
    expect(app.previewBulk({ filter, verdict: 'accept' }).effect).toEqual({ gained: 0, lost: 0, altered: 1 });
    app.decideInBulk({ filter, verdict: 'accept', comment: '' });
    expect((await app.row('q3', 'nucleolus'))[7]).toBe('Ontoscribe:tool.tsv|Ontoscribe:other.tsv');
  });

  test('an edit of one name leaves the others to the evidence, also in a merged copy', async () => {
    const [ann, ben] = [open('Ann'), open('Ben')];
    const { product, ec } = ann.names({ protein: 0 }).names;
    ben.editNames({ protein: 0, names: { symbol: 'kinA' } });
    await ann.merge(ben, 'mine');
    expect(ann.names({ protein: 0 }).names).toEqual({ product, ec, symbol: { value: 'kinA', source: 'curator' } });
    ben.editNames({ protein: 0, names: { ec: [''] } });
    await ann.merge(ben, 'mine');
    expect(ann.session.review.editedNames(0)).toEqual({ symbol: 'kinA', ec: [] });
  });

  test('a column after the comment is no part of it', async () => {
    const app = open();
    await decide(
      app,
      ['protein', 'term', 'decision', 'comment', 'checked by'],
      ['q0', 'kinase', 'accept', 'clear homolog', 'Ben'],
    );
    expect(app.log()[0].shown).toMatchObject([{ comment: 'clear homolog' }]);
  });
});

describe('the export settings', () => {
  test('the curve gives the rows that each threshold would, and a threshold is logged and undone', async () => {
    const app = openCopy(join(ROOT, 'test/fixtures/release-0.1.0/reviewed.ontoscribe'));
    const [before, curve] = [await app.gaf(), await app.thresholdCurve()];
    expect(new Set(curve.map(({ rows }) => rows)).size).toBeGreaterThan(1);
    for (const { threshold, rows } of [curve[0], curve.at(-1)]) {
      await app.setPolicy({ threshold });
      expect([(await app.gaf()).length, app.found({ isExported: true }).length]).toEqual([rows, rows]);
    }
    expect(app.log({ text: 'threshold' }).map(({ label }) => label)).toEqual([
      'Set the threshold to 0.95',
      'Set the threshold to 0.05',
    ]);
    await expect(app.setPolicy({ threshold: 40 })).rejects.toThrow(/at most 1/);
    await app.undo();
    await app.undo();
    expect(await app.gaf()).toEqual(before);
  });

  test('a protein has a specific function, only a general one, or none known', () => {
    const app = open();
    app.single(0, 'kinase', 'reject');
    app.single(0, 'atpBinding', 'reject');
    using review = new Review(app.project, 'read');
    expect(countFunctions(review)).toEqual({ specific: 3, general: 1, none: 1 });
    expect(app.found({ functionKnown: 'general' }).every((item) => item.startsWith('q0'))).toBe(true);
  });

  test("one keeps only rows that rest on a donor's experiment, and names only such donors", async () => {
    // Of the kinase family, one donor has an experiment for ATP binding, and the rest of its records are electronic.
    const lines = readFileSync(join(world, 'donors.gaf'), 'utf8').split('\n');
    const isKept = (line) => !line.includes('\tP0') || (line.includes('P01007') && line.includes(GO.atpBinding));
    const folder = scratch();
    const build = writeReferenceFiles(folder);
    write(
      folder,
      'donors.gaf',
      lines.map((line) => (isKept(line) ? line : line.replace('\tIDA\t', '\tIEA\t'))).join('\n'),
    );
    succeed(folder, ...build, '--out', 'reference');
    const app = openCopy(await annotated(folder, 'mixed', QUERIES));
    const evidence = app.evidence({ protein: 0, term: app.term('atpBinding') });
    expect([evidence.support, ...new Set(evidence.donors.map(({ support }) => support).sort())]).toEqual([
      'experiment',
      'electronic',
      'experiment',
    ]);
    app.single(0, 'translation', 'accept', IDA);
    app.single(0, 'nucleolus', 'accept');
    await app.setPolicy({ experimentsOnly: true });
    expect(await app.exported('q0')).toEqual(['atpBinding', 'translation']);
    expect((await app.row('q0', 'atpBinding'))[7]).toBe('UniProtKB:P01007');
    expect(app.found({ ids: ['q0'], isExported: true })).toHaveLength(2);
    // Its kinase activity is specific, but has no experiment behind it.
    await app.undo();
    await app.undo();
    await app.undo();
    app.single(0, 'atpBinding', 'reject');
    app.single(0, 'binding', 'reject');
    await app.setPolicy({ experimentsOnly: true });
    expect(app.found({ ids: ['q0'], functionKnown: 'general' })).toEqual([]);
    expect(app.found({ ids: ['q0'], functionKnown: 'none' })).not.toEqual([]);
  });
});
