import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cautionAbout } from '../../src/main/contract/protein.ts';
import { captionOf, hitRows } from '../../src/renderer/review/protein/hit-rows.ts';
import { makeMixedProject } from '../support/mixed-hits.ts';
import { openCopy } from '../support/workbench.ts';
import { GO, OBO, scratch, succeed, write } from '../support/world.ts';

describe('a protein whose hits disagree', () => {
  const project = makeMixedProject();

  test('shows every hit, with what it says of the term and by what evidence', () => {
    using app = openCopy(project);
    const said = (name) =>
      app
        .evidence({ protein: 0, term: app.term(name) })
        .donors.map(({ gene, stance, records }) => [gene, stance, ...records.flatMap(({ codes }) => codes)].join(' '));
    expect(said('proteinKinase')).toEqual([
      'cloA lacks',
      'DEAD1 negates IMP',
      'LOC1 unannotated',
      ...Array(12).fill(' carries IDA'),
      ...Array(4).fill(' unannotated'),
    ]);
    // A denial says nothing of the terms above it.
    expect(said('catalytic').slice(0, 2)).toEqual(['cloA carries IDA', 'DEAD1 lacks']);
    expect(said('organelle')[2]).toBe('LOC1 carries ISS');
  });

  test('flags a term that they speak against, and folds only those that say nothing new', () => {
    using app = openCopy(project);
    const cautions = app.nodes(0).filter(({ caution }) => caution);
    expect(cautions.map(({ name, caution }) => `${name} ${caution}`)).toContain('proteinKinase negated');
    const hit = (stance, bits, cover) => ({ stance, extent: { bits, queryCoverage: cover, donorCoverage: cover } });
    expect(cautionAbout([hit('lacks', 721, 1), hit('carries', 45, 0.2)])).toBe('outranked');
    expect(cautionAbout([hit('unannotated', 721, 1), hit('carries', 45, 0.2)])).toBe('partial');
    expect(cautionAbout([hit('lacks', 721, 1), hit('carries', 700, 1)])).toBeUndefined();
    const long = { stance: 'carries', extent: { bits: 47, queryCoverage: 0.48, donorCoverage: 0.03 } };
    expect(cautionAbout([long])).toBe('fragment');
    expect(cautionAbout([long, hit('carries', 45, 0.9)])).toBeUndefined();

    const { donors } = app.evidence({ protein: 0, term: app.term('kinase') });
    expect([donors[0], { ...donors[0], name: '' }].map(captionOf)).toEqual(['Closest hydrolase', 'has “hydrolase”']);
    const folded = (hits) => hitRows(hits, {}).flatMap(({ alike }) => alike.length || []);
    expect(folded(donors)).toEqual([3]);
    for (const change of [{ stance: 'lacks' }, { hasExperiment: true }, { name: 'Another' }])
      expect(folded(donors.with(-1, { ...donors.at(-1), ...change }))).toEqual([]);
  });

  test('is found by a name that the curator gave it', () => {
    using app = openCopy(project);
    app.editNames({ protein: 0, names: { product: 'zeta toxin' } });
    expect(app.found({ text: 'zeta atp' })).toEqual(['q0 atpBinding undecided']);
  });

  test('places hits, domains and neighbouring genes, and names the product', () => {
    using app = openCopy(project);
    const [best, , gapped] = app.evidence({ protein: 0, term: app.term('kinase') }).donors;
    expect(best.extent).toMatchObject({ identity: 1, queryCoverage: 1, donorLength: best.extent.donorSpan[1] });
    const [[, before], [after]] = gapped.extent.spans;
    expect(after - before - 1).toBe(30);
    const view = app.protein({ protein: 0 });
    expect(view.product).toMatchObject({ value: expect.stringMatching(/closest hydrolase/i), source: best.xref });
    expect(app.found({ text: 'closest atp' })).toEqual(['q0 atpBinding undecided']);
    expect(view.domains.map(({ id, spans }) => `${id} ${spans}`)).toEqual(['IPR000719 1,120', 'IPR000001 181,230']);
    expect(view.neighbourhood.genes.map((gene) => gene.proteinId ?? gene.product)).toEqual([
      'q0',
      'q1',
      'tRNA-Ala',
      'q2',
      'q3',
      'orphan',
    ]);
    const sharing = view.neighbourhood.genes.filter(({ sharedTerms }) => sharedTerms.includes(app.term('binding')));
    expect(sharing.map(({ proteinId }) => proteinId)).toEqual(['q0', 'q2']);
  });

  test('offers the terms below a term, and says which need a citation', () => {
    using app = openCopy(project);
    const below = app.termsBelow({ protein: 0, term: app.term('catalytic') });
    expect(below.map(({ name, carriers }) => `${name} ${carriers}`).sort()).toEqual([
      'hydrolase 1',
      'kinase 12',
      'proteinKinase 12',
    ]);
    app.single(0, 'hydrolase', 'accept');
    expect(app.termsOfHits({ protein: 0 }).map(({ name }) => name)).not.toContain('hydrolase');
  });

  test('finds a term by its id, and no related term that the organism cannot have', () => {
    using app = openCopy(project);
    const [named, ...related] = app.termsByMeaning({ text: 'go:0005730' });
    expect(named).toMatchObject({ name: 'nucleolus', proteins: 1 });
    expect(related).toEqual(app.relatedTerms({ term: named.term }));
    expect(related.map(({ name }) => name)).toContain('nucleus');
    expect(() => app.termsByMeaning({ text: 'GO:1234567' })).toThrow(/no current term/);
    app.single(0, 'nucleolus', 'reject');
    expect(app.termsByMeaning({ text: GO.nucleolus })[0].proteins).toBe(0);
    app.session.review.project.forbidden[app.term('nucleus')] = 1;
    expect(app.relatedTerms({ term: named.term }).map(({ name }) => name)).not.toContain('nucleus');
  });
});

test("a hit's term that scored too low to be stored is accepted on that hit's word", async () => {
  const folder = scratch();
  succeed(folder, 'annotate', '--sample', '--project', 'sample.ontoscribe');
  using app = openCopy(join(folder, 'sample.ontoscribe'));
  const { proteins } = app.session.review.project;
  const [protein, unscored] = proteins
    .keys()
    .flatMap((each) => app.termsOfHits({ protein: each }).map((term) => [each, term]))
    .find(([, { score }]) => score === null);
  expect(unscored.needsCitation).toBe(false);
  app.decide({ choices: [{ protein, term: unscored.term, verdict: 'accept' }] });
  const row = (await app.gaf()).find((each) => each[1] === proteins[protein].exportId && each[4] === unscored.goId);
  expect([row[6], row[7].split('|')[0]]).toEqual(['IEA', unscored.best.xref]);
  const below = app.termsBelow({ protein, term: app.term('GO:0003674') });
  const unfounded = below.find(({ needsCitation }) => needsCitation);
  expect(() => app.decide({ choices: [{ protein, term: unfounded.term, verdict: 'accept' }] })).toThrow(
    /not predicted/,
  );

  const count = (filter) => app.queue({ mode: 'protein', filter, stamp: 1, offset: 0, limit: 9 }).total;
  for (const id of ['UniProtKB:P47384', 'p47384', '>sp|P47384'])
    expect([count({ ids: [id] }), count({ text: id })]).toEqual([1, 1]);
});

describe('scores that reconciliation has moved', () => {
  const folder = scratch();
  const pooled = (protein, child, above, parent, below) =>
    `${protein}\t${GO[child]}\t${above}\n${protein}\t${GO[parent]}\t${below}\n`;
  const table = [
    pooled('rounding', 'proteinKinase', 0.505, 'kinase', 0.485),
    pooled('shallow', 'hydrolase', 0.95, 'catalytic', 0.45),
    pooled('deep', 'proteinKinase', 0.9, 'kinase', 0.5),
    pooled('hair', 'proteinKinase', 0.7002, 'kinase', 0.6996),
    pooled('slight', 'proteinKinase', 0.708, 'kinase', 0.702),
  ];
  const inputs = [write(folder, 'scores.tsv', table.join('')), '--ontology', write(folder, 'go.obo', OBO)];
  succeed(folder, 'import-scores', ...inputs, '--taxon', '9606', '--project', 'moved.ontoscribe');
  const open = () => openCopy(join(folder, 'moved.ontoscribe'));

  test('are queued by the information at stake, without rounding', () => {
    using app = open();
    const { rows } = app.queue({ mode: 'inconsistency', filter: {}, stamp: 1, offset: 0, limit: 9 });
    expect(rows.map(({ protein, term, bitsMoved }) => `${protein.id} ${term.name} ${bitsMoved.toFixed(1)}`)).toEqual([
      'deep proteinKinase -0.6',
      'shallow hydrolase -0.5',
    ]);
  });

  test('are explained by the numbers as they are shown', () => {
    using app = open();
    const explain = (id) =>
      app.evidence({ protein: app.session.review.findProtein(id), term: app.term('proteinKinase') }).explanation;
    expect(explain('hair')).toMatch(/^Lowered from 0.70 to 0.69 /);
    // The ancestors that the table does not score have no part in it.
    expect(explain('deep')).toBe('Lowered from 0.90 to 0.70 by pooling with its parent “kinase” (0.50).');
    expect(explain('slight')).toMatch(/^Unchanged at 0.70/);
  });

  test("keep their place in a term's queue, where decided ones are passed over", () => {
    using app = open();
    const queue = { mode: 'term', filter: { status: 'undecided' }, stamp: 1, term: app.term('proteinKinase') };
    app.queue({ ...queue, term: undefined, offset: 0, limit: 9 });
    app.single(app.session.review.findProtein('slight'), 'proteinKinase', 'accept');
    const { rows } = app.queue({ ...queue, offset: 0, limit: 9 });
    expect(rows.map(({ protein }) => protein.id)).toEqual(['slight', 'deep', 'hair', 'rounding']);
    expect([0, 4].map((start) => app.nextOpen({ ...queue, start }))).toEqual([1, null]);
  });
});
