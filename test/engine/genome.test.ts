import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { SUPPORT } from '../../src/main/contract/evidence.ts';
import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { findActivityLinks } from '../../src/main/engine/ontology/activity-links.ts';
import { findActivityTies } from '../../src/main/engine/ontology/activity-ties.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { annotate, sampleGenome } from '../../src/main/engine/service/make/annotate.ts';
import { FOLATE, HISTIDINE, makePathwayProject, NAMESAKES, PATHWAY_OBO, STEPS } from '../support/pathway-world.ts';
import { openCopy } from '../support/workbench.ts';
import { cli, GO, host, quietTask, rowsOf, scratch, source, succeed, write } from '../support/world.ts';

const folder = scratch();
const ALL = { text: '', offset: 0, limit: 1000 };

test('an activity is tied to the most specific process or complex that most of its carriers are in', async () => {
  const read = await readOntology(source(PATHWAY_OBO));
  const { ontology } = read;
  const times = (count, ...ids) => Array(count).fill(ids.map((id) => ontology.find(id)));
  const proteins = [
    ...times(3, GO.hydrolase, GO.atpBinding, GO.initiation, GO.ribosome, GO.nucleus),
    ...times(1, GO.hydrolase, GO.regulation, GO.ribosome),
    // This one says nothing of any process.
    ...times(1, GO.hydrolase),
    ...times(2, GO.kinase, GO.translation),
  ];
  const ties = findActivityTies(ontology, { terms: toLists(proteins), links: findActivityLinks(read) }).map(
    ([activity, target, ...rest]) => [ontology.terms[activity].id, ontology.terms[target].id, ...rest],
  );
  expect(ties.sort()).toEqual(
    [
      [GO.hydrolase, GO.initiation, 0.75, false],
      [GO.hydrolase, GO.ribosome, 0.8, false],
      ...Object.values(STEPS).flatMap((id) =>
        [HISTIDINE, ...Object.keys(NAMESAKES)].map((target) => [id, target, 0, true]),
      ),
    ].sort(),
  );
});

test('experiments can refute what a whole family has been given', async () => {
  const { ontology } = await readOntology(source(PATHWAY_OBO));
  const targets = (studied, finding) => {
    const proteins = range(20).map((i) => [GO.hydrolase, HISTIDINE, ...(i < studied ? [finding] : [])]);
    const supports = proteins.flatMap((own) => own.map((_, i) => (i < 2 ? SUPPORT.electronic : SUPPORT.experiment)));
    const terms = toLists(proteins.map((own) => own.map((id) => ontology.find(id))));
    return findActivityTies(ontology, { terms, supports }).map(([, target]) => ontology.terms[target].id);
  };
  expect(targets(4, FOLATE)).toEqual([]);
  // Too few to tell, bearing it out, and about something else.
  for (const kept of [targets(3, FOLATE), targets(4, HISTIDINE), targets(4, GO.regulation)])
    expect(kept).toEqual([HISTIDINE]);
});

test('a search finds what it can before the genes are named, and a pass goes on where it stopped', async () => {
  using app = openCopy(makePathwayProject(scratch()));
  const { search } = app.session.workbench.pathways;
  const candidates = () => app.pathway({ term: app.term(HISTIDINE) }).activities[0].candidates.map(({ id }) => id);
  expect(app.genes({ ...ALL, text: 'histidine' }).total).toBe(2);
  await search.advance(quietTask(), 4);
  expect([search.done, candidates()]).toEqual([4 / 6, ['g4']]);
  expect([(await app.pathways()).searched, candidates()]).toEqual([1, ['g5', 'g4']]);
});

describe('a pathway that lacks a step', () => {
  const project = makePathwayProject(folder);

  test('offers the best candidate that has not been rejected, and is complete once one is accepted', async () => {
    using app = openCopy(project);
    const gaps = async () =>
      (await app.pathways()).pathways.map(({ found, steps, missing }) => [found, steps, missing[0]?.best.id]);
    const protein = (id) => app.session.review.findProtein(id);
    expect(await gaps()).toEqual([[3, 4, 'g5']]);
    const { others } = await app.pathway({ term: app.term(HISTIDINE) });
    expect(others.map(({ id }) => id)).toEqual(['g5']);
    app.single(protein('g5'), STEPS.phosphatase, 'reject');
    expect(await gaps()).toEqual([[3, 4, 'g4']]);
    const [gap] = (await app.pathway({ term: app.term(HISTIDINE) })).activities;
    expect(gap).toMatchObject({ state: 'missing', ruledOut: [{ id: 'g5' }] });
    app.single(protein('g4'), STEPS.phosphatase, 'accept');
    expect(await gaps()).toEqual(Array(2).fill([4, 4, undefined]));
  });

  test('is no lead if one gene has all its steps', async () => {
    using app = openCopy(project);
    const citation = { evidence: 'IDA', reference: 'PMID:1', withFrom: '' };
    for (const [id, step] of [
      ['g2', STEPS.dehydratase],
      ['g3', STEPS.dehydrogenase],
    ]) {
      app.single(app.session.review.findProtein(id), step, 'reject');
      app.single(app.session.review.findProtein('g10'), step, 'accept', { citation });
    }
    expect(await app.pathway({ term: app.term(HISTIDINE) })).toMatchObject({ found: 3, steps: 4 });
    expect((await app.pathways()).pathways).toEqual([]);
  });

  test('counts beside its fraction an absent step that is rare in the relatives', async () => {
    using app = openCopy(project);
    const { frequencies } = app.session.review.project;
    for (const step of Object.values(STEPS)) frequencies[app.term(step)] = step === STEPS.phosphatase ? 0 : 1;
    const page = await app.pathway({ term: app.term(HISTIDINE) });
    expect(page).toMatchObject({ found: 3, steps: 3, rare: 1 });
    expect(page.activities.at(-1)).toMatchObject({ name: 'phosphatase', state: 'rareInRelatives' });
  });

  test('is listed by the command line, and found by its name', () => {
    const [, gap] = rowsOf(succeed(folder, 'pathways', project, '--out', '-'));
    expect(gap.join('|')).toBe(
      `${HISTIDINE}|histidine biosynthesis|3|4|0|${STEPS.phosphatase}|phosphatase|g5||hypothetical protein|0.30`,
    );
    const page = rowsOf(succeed(folder, 'pathways', project, 'Histidine biosynthesis', '--out', '-'));
    expect(page.slice(1).map((row) => `${row[1]} ${row[3]} ${row[6]}${row[7]}`)).toEqual([
      'phosphatase missing g5',
      'phosphatase missing g4',
      'dehydratase found g2',
      'dehydrogenase found g3',
      'transferase found g10',
    ]);
    expect(cli(folder, 'pathways', project, GO.kinase, '--out', '-').stderr).toContain('is no process or complex');
  });

  test("other vectors change a project's related terms, and too few are refused", async () => {
    using app = openCopy(project);
    const { terms } = app.session.review.project.ontology;
    const lines = terms.map(({ id }) => `${id} ${id === GO.kinase || id === STEPS.dehydratase ? '1 0' : '0 1'}\n`);
    await app.useVectors({ file: write(folder, 'all.txt', `${lines.length} 2\n${lines.join('')}`) });
    expect(app.relatedTerms({ term: app.term('kinase') })[0].goId).toBe(STEPS.dehydratase);
    await expect(app.useVectors({ file: write(folder, 'few.txt', `1 2\n${lines[0]}`) })).rejects.toThrow(/only 1 of/);
  });
});

describe('the sample', () => {
  const project = join(folder, 'sample.ontoscribe');
  beforeAll(() => annotate(host, { ...sampleGenome(host), project, backend: 'wasm' }, quietTask()));

  test('has the enzymes of glycolysis, without its reference', async () => {
    using app = openCopy(project);
    const { activities } = await app.pathway({ term: app.term('GO:0006096') });
    expect(app.searchPathways({ text: 'glycoly' })[0].name).toBe('glycolytic process');
    const symbols = activities.flatMap(({ genes }) => genes.map(({ symbol }) => symbol));
    expect(symbols).toEqual(expect.arrayContaining(['gapA', 'eno', 'pyk']));
    expect((await app.pathways()).notes).toEqual([]);
  });

  test("the window's table, the overview and the preview agree with the exports, also after decisions", async () => {
    using app = openCopy(project);
    const [first] = (await app.genes(ALL)).rows.filter(({ terms }) => terms.length > 0).slice(-1);
    const protein = app.session.review.findProtein(first.id);
    app.editNames({ protein, names: { product: 'aaa renamed', symbol: 'aaaA', ec: [] } });
    app.single(protein, first.terms[0].goId, 'accept', {
      citation: { evidence: 'IDA', reference: 'PMID:1', withFrom: '' },
    });
    const { rows } = await app.genes(ALL);
    const exported = rowsOf(await app.text('genes')).slice(1);
    expect(
      rows.map((row) => [row.id, row.product, row.symbol, row.knowledge, row.terms.map(({ name }) => name).join('; ')]),
    ).toEqual(exported.map((row) => [row[0], row[1], row[2], row[4], row[11]]));
    const gaf = await app.gaf();
    const proteins = new Set(gaf.map((row) => row[1])).size;
    const byEvidence = [
      ['IEA', gaf.length - 1],
      ['IDA', 1],
    ];
    expect(await app.previewExport()).toMatchObject({ rows: gaf.length, proteins, byEvidence });
    const { coverage, genes } = app.overview();
    expect(coverage[0].count).toBe(proteins);
    for (const { label, count } of genes) expect(exported.filter((row) => row[4] === label)).toHaveLength(count);
    expect(await app.nameGenes()).toBe(1);
    const bySymbol = await app.genes({ ...ALL, sort: { column: 'symbol', isDescending: false } });
    expect(bySymbol.rows[0].id).toBe(first.id);
    expect((await app.genes({ ...ALL, text: 'RENAMED' })).total).toBe(1);
  });

  test('an upgrade and an export go on when another project is opened', async () => {
    using app = openCopy(project);
    const [other, next] = [join(app.folder, 'other.ontoscribe'), join(app.folder, 'next.ontoscribe')];
    copyFileSync(project, other);
    const work = [app.gaf(), app.upgrade({ reference: sampleGenome(host).reference, project: next, apply: true })];
    app.open({ project: other });
    const [gaf, upgraded] = await Promise.all(work);
    expect([gaf, upgraded.proteins]).toEqual([await app.gaf(), 366]);
    expect(cli(folder, 'settings', app.project, '--group', 'Lab').status, 'the first is closed afterwards').toBe(0);
  });
});

test('a project of release 0.1.0 takes its steps from its own donors, and says so', async () => {
  using app = openCopy(join(ROOT, 'test/fixtures/release-0.1.0/reviewed.ontoscribe'));
  expect((await app.pathways()).notes).toEqual([expect.stringContaining('Upgrade the project')]);
});
