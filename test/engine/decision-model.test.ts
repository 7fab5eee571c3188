// Random work on three copies of a project, checked after each step against a separate model of the rules.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { seededRandom, shuffled } from '../../src/main/engine/base/random.ts';
import { decideFromFile } from '../../src/main/engine/service/review/decision-files.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { above, Model, TERMS, upgradeModels } from '../support/decision-model.ts';
import { annotated, cited, nameOf, openCopy } from '../support/workbench.ts';
import { GO, makeWorld, QUERIES, quietTask, write } from '../support/world.ts';

/** Set ONTOSCRIBE_SEEDS for a longer search. */
const SEEDS = Array.from({ length: Number(process.env.ONTOSCRIBE_SEEDS ?? 12) }, (_, i) => i + 1);
const STEPS = 70;
const STARTED = Date.now();
const HOUR = 3600_000;
const OLD_IDS = QUERIES.map(([id]) => id);
/** In the new gene models, q0 has lost its start, q3 is gone, and ids have passed to other proteins. */
const NEW_IDS = ['q0', 'q2', 'q3', undefined, 'q1'];

const world = makeWorld();
const upgraded = join(world, 'next.ontoscribe');

beforeAll(async () => {
  const records = QUERIES.flatMap(([, sequence], i) =>
    NEW_IDS[i] ? [[NEW_IDS[i], sequence.slice(i === 0 ? 9 : 0)]] : [],
  );
  await annotated(world, 'next', records.reverse());
  vi.useFakeTimers({ toFake: ['Date'] });
});
afterAll(() => vi.useRealTimers());

const sorted = (items) => [...items].sort();
const keyOf = ({ term, on, verdict, tag, comment, names }) =>
  `${on?.name ?? term ?? ''} ${verdict} ${names?.product ?? comment ?? tag}`;
const pairKey = (pair) => sorted(pair.map(keyOf)).join(' / ');

/** The lines that one GAF has gained, lost and altered since another. */
function difference(before, after) {
  const only = (rows, others) => rows.filter((row) => !others.some((other) => `${other}` === `${row}`));
  const [gone, come] = [only(before, after), only(after, before)].map((rows) =>
    Map.groupBy(rows, (row) => row[1] + row[4]),
  );
  const size = (groups) => [...groups.values()].flat().length;
  const altered = [...gone].reduce(
    (total, [key, rows]) => total + Math.min(rows.length, come.get(key)?.length ?? 0),
    0,
  );
  return { gained: size(come) - altered, lost: size(gone) - altered, altered };
}

test.each(SEEDS)('random work on three copies keeps to the rules, seed %i', async (seed) => {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  using resources = new DisposableStack();
  const copies = ['Ann', 'Ben', 'Cy'].map((name) => ({
    name,
    app: resources.use(openCopy(join(world, 'genome.ontoscribe'), name)),
    model: new Model(),
  }));
  let ids = OLD_IDS;
  let step = 0;
  const proteins = () => [...ids.keys()].filter((protein) => ids[protein]);
  // Most work is on one protein, so that decisions meet.
  const someProtein = () => (random() < 0.55 ? 0 : pick(proteins()));
  const numberOf = (app, protein) => app.session.review.findProtein(ids[protein]);
  const predicted = (app, protein) =>
    app
      .nodes(numberOf(app, protein))
      .filter((node) => node.predicted !== null)
      .map((node) => node.name);
  const said = (protein, term, verdict, more) => ({
    protein,
    term,
    verdict,
    isSingle: true,
    tag: `note${step}x`,
    step,
    ...more,
  });
  /** A plain acceptance takes up the citations that an upgrade has returned. */
  const withReturned = (model, decision) => {
    const returned = model
      .standing(decision.protein)
      .filter((each) => each.verdict === 'return' && each.term === decision.term && each.citation);
    const isPlain = decision.verdict === 'accept' && !decision.citation;
    return isPlain && returned.length > 0 ? returned.map(({ citation }) => ({ ...decision, citation })) : [decision];
  };

  function decide({ app, model }, decisions, more = {}) {
    const choices = decisions.map(({ protein, term = 'function', verdict, tag }) => ({
      protein: numberOf(app, protein),
      term: app.term(term),
      verdict,
      comment: tag,
      ...more,
    }));
    const opposed = decisions.flatMap((each) => model.opposed(each).filter(({ isSingle }) => isSingle));
    expect(app.conflicts({ choices }).map(keyOf), 'a reversal is warned of').toEqual(
      expect.arrayContaining(opposed.map(keyOf)),
    );
    app.decide({ choices });
    model.endStep(decisions.flatMap((each) => withReturned(model, each)).map((each) => model.say(each)));
  }

  async function merge({ app, model }, other, keep) {
    const file = await other.app.save('decisions');
    const [before, gafBefore] = [new Set(proteins().flatMap((protein) => model.standing(protein))), await app.gaf()];
    const merged = [...other.model.held].filter((each) => !model.held.has(each));
    for (const each of merged) model.held.add(each);
    const conflicts = proteins()
      .flatMap((protein) => model.conflicts(protein))
      .filter(([a, b]) => before.has(a) !== before.has(b))
      .map((pair) => (before.has(pair[0]) ? pair : pair.toReversed()));
    const listed = (await app.mergeDecisions({ file, keep: 'both', apply: false })).conflicts;
    expect(sorted(listed.map(({ mine, theirs }) => pairKey([mine, theirs]))), 'every conflict is listed').toEqual(
      sorted(conflicts.map(pairKey)),
    );
    const sides = new Map(conflicts.map((pair) => [pairKey(pair), keep ?? pick(['mine', 'theirs', 'both'])]));
    const exceptions = Object.fromEntries(
      listed.map(({ key, mine, theirs }) => [key, sides.get(pairKey([mine, theirs]))]),
    );
    const { effect } = await app.mergeDecisions({ file, keep: 'both', exceptions, apply: true });
    const choices = conflicts.flatMap(
      (pair) => ({ mine: [pair], theirs: [pair.toReversed()], both: [] })[sides.get(pairKey(pair))],
    );
    if (merged.length > 0) model.endStep(model.settle(choices), merged);
    expect(effect, "a merge's preview is its effect").toEqual(difference(gafBefore, await app.gaf()));
    expect(await app.mergeDecisions({ file, keep: 'theirs', apply: true }), 'again, it adds nothing').toMatchObject({
      taken: 0,
      conflicts: [],
    });
  }

  async function change({ app, model }, work) {
    const steps = app.log().length;
    await work();
    if (app.log().length > steps) model.endStep([]);
  }

  const actions = {
    single(copy) {
      const protein = someProtein();
      const term = pick(predicted(copy.app, protein));
      if (term) decide(copy, [said(protein, term, pick(['accept', 'accept', 'reject', 'reject', 'defer', 'comment']))]);
    },
    add(copy) {
      const term = pick([
        'proteinKinase',
        'kinase',
        'atpBinding',
        'translation',
        'initiation',
        'nucleus',
        'homodimerization',
      ]);
      const reference = pick(['PMID:1', 'PMID:2']);
      decide(copy, [said(someProtein(), term, 'accept', { citation: `IMP ${reference}` })], cited('IMP', reference));
    },
    aligned(copy) {
      const term = pick(['proteinKinase', 'nucleolus']);
      const [{ donor }] = copy.app.evidence({ protein: numberOf(copy.app, 0), term: copy.app.term(term) }).donors;
      decide(copy, [said(0, term, 'accept', { citation: 'ISS GO_REF:0000024' })], { checkedDonor: donor });
    },
    replace(copy) {
      const protein = someProtein();
      const terms = predicted(copy.app, protein);
      const term = pick(terms.slice(-6));
      const ancestor = term && pick(terms.filter((each) => above(each, term)));
      if (ancestor) decide(copy, [said(protein, term, 'reject'), said(protein, ancestor, 'accept')]);
    },
    withdraw(copy) {
      const decision = pick(
        copy.model.standing(someProtein()).filter(({ term, verdict }) => term && verdict !== 'comment'),
      );
      if (decision) decide(copy, [said(decision.protein, decision.term, 'withdraw')]);
    },
    done({ app, model }) {
      const protein = someProtein();
      app.decide({ choices: [{ protein: numberOf(app, protein), term: 0, verdict: 'done' }] });
      model.endStep([model.say(said(protein, undefined, model.isDone(protein) ? 'withdraw' : 'done', { of: 'done' }))]);
    },
    reconcile: (copy) => decide(copy, [said(someProtein(), undefined, 'reconcile')]),
    name({ app, model }) {
      const decision = said(someProtein(), undefined, 'name');
      app.editNames({ protein: numberOf(app, decision.protein), names: { product: decision.tag, symbol: '', ec: [] } });
      model.endStep([model.say(decision)]);
    },
    async table({ app, model }) {
      const protein = someProtein();
      const term = pick(predicted(app, protein));
      if (!term) return;
      const decision = said(protein, term, pick(['accept', 'reject', 'defer']));
      const file = write(
        app.folder,
        'table.tsv',
        `${ids[protein]}\t${GO[term]}\t${decision.verdict}\t${decision.tag}\n`,
      );
      await decideFromFile(app.session.review, file, quietTask());
      model.endStep(withReturned(model, decision).map((each) => model.say(each)));
    },
    async bulk({ app, model }) {
      const verdict = pick(['accept', 'accept', 'reject', 'defer']);
      const filter = { minScore: 0.01, ...pick([{}, { aspect: 'MF' }, { aspect: 'CC' }, { maxScore: 0.9 }]) };
      const status = { accept: 'accepted', reject: 'rejected', defer: 'deferred' }[verdict];
      const decisions = app
        .found(filter)
        .map((item) => item.split(' '))
        .map(([id, term]) => said(ids.indexOf(id), term, verdict, { isSingle: false }))
        .filter((each) => !model.isShielded(each) && model.status(each.protein, each.term) !== status);
      const [preview, before] = [app.previewBulk({ filter, verdict }), await app.gaf()];
      expect(preview.suggestions).toBe(decisions.length);
      if (decisions.length === 0) return;
      app.decideInBulk({ filter, verdict, comment: decisions[0].tag });
      // They are made at once, so none of them sees another.
      const own = decisions.map((each) => Object.assign(new Model(), { held: new Set(model.held) }).say(each));
      for (const each of own) model.held.add(each);
      model.endStep(own);
      expect(preview.effect, "a bulk action's preview is its effect").toEqual(difference(before, await app.gaf()));
    },
    async undo({ app, model }) {
      if (model.done.length === 0) return;
      await app.undo();
      model.undo();
    },
    async redo({ app, model }) {
      if (model.undone.length === 0) return;
      await app.redo();
      model.redo();
    },
    merge: (copy) =>
      merge(copy, pick(copies.filter((other) => other !== copy)), pick(['mine', 'theirs', 'both', undefined])),
    settle({ app, model }) {
      const chosen = pick(app.openConflicts());
      if (!chosen) return;
      const winner = keyOf(pick(chosen));
      const ordered = (pairs) =>
        pairs
          .filter((pair) => pairKey(pair) === pairKey(chosen))
          .map((pair) => (keyOf(pair[0]) === winner ? pair : pair.toReversed()));
      app.settleConflicts({
        choices: ordered(app.openConflicts()).map(([keep, drop]) => ({ keep: keep.id, drop: drop.id })),
      });
      model.endStep(model.settle(ordered(proteins().flatMap((protein) => model.conflicts(protein)))));
    },
    method: (copy) => change(copy, () => copy.app.switchMethod({ method: pick(['isotonic', 'max', 'klp']) })),
    threshold: (copy) => change(copy, () => copy.app.setPolicy({ threshold: pick([0.05, 0.5, 0.999]) })),
    evidence(copy) {
      const file = write(
        copy.app.folder,
        'tool.tsv',
        `${ids[pick(proteins())]}\t${GO[pick(['hydrolase', 'ribosome'])]}\t0.9\n`,
      );
      return change(copy, () => copy.app.addEvidence({ file }));
    },
  };
  const weights = {
    single: 12,
    add: 4,
    aligned: 2,
    replace: 3,
    withdraw: 2,
    table: 2,
    bulk: 5,
    undo: 5,
    redo: 3,
    merge: 10,
    settle: 3,
    method: 0.5,
  };
  const names = Object.keys(actions).flatMap((name) => new Array(2 * (weights[name] ?? 1)).fill(name));

  async function upgrade() {
    for (const { app, model } of copies) {
      const project = join(app.folder, 'next.ontoscribe');
      copyFileSync(upgraded, project);
      const { carried, returned, orphaned, cases } = await app.upgrade({ project, apply: true });
      const standing = proteins().flatMap((protein) => model.standing(protein));
      const lost = cases.filter(({ protein, kind }) => protein === 'q3' && kind !== 'evidence');
      expect([carried + returned + orphaned, lost.length], 'every decision is accounted for').toEqual([
        standing.length,
        model.standing(3).length,
      ]);
      app.open({ project });
      expect(app.info().upgradeCases).toBe(cases.length);
    }
    upgradeModels(
      copies.map(({ model }) => model),
      0,
      3,
    );
    ids = NEW_IDS;
  }

  async function check({ app, model }) {
    const [gaf, items] = [await app.gaf(), app.found({})];
    const { review } = app.session;
    for (const protein of proteins()) {
      const [id, number] = [ids[protein], numberOf(app, protein)];
      const { terms, reconciled, support } = review.curated(number).scores;
      const likely = TERMS.filter((name) => {
        const i = terms.indexOf(app.term(name));
        return support[i] > 0 && reconciled[i] >= app.info().threshold;
      });
      const rows = gaf.filter((row) => row[1] === id);
      const described = rows.map((row) => nameOf(row[4]) + (row[6] === 'IEA' ? '' : ` ${row[6]} ${row[5]}`));
      expect(sorted(new Set(described)), `the rows of ${id}`).toEqual(sorted(model.rows(protein, likely)));
      const nodes = app.nodes(number);
      expect(nodes.map(({ name, status }) => `${name} ${status}`)).toEqual(
        nodes.map(({ name }) => `${name} ${model.status(protein, name)}`),
      );
      const decided = model.standing(protein).filter(({ term }) => term);
      const expected = [...rows.map((row) => nameOf(row[4])), ...decided.map(({ term }) => term)];
      expect(items, 'rows and decided terms are items').toEqual(
        expect.arrayContaining(expected.map((term) => `${id} ${term} ${model.status(protein, term)}`)),
      );
      for (const { term, tag } of decided.slice(-1))
        expect(`${app.found({ text: tag })}`, 'a search finds a comment').toContain(`${id} ${term} `);
      const product = model.inForce(protein).find(({ verdict }) => verdict === 'name')?.tag;
      expect(review.editedNames(number)?.product).toBe(product);
    }
    const { progress, conflicts } = app.overview();
    expect(progress.map(({ count }) => count)).toEqual(
      progress.map(({ label }) => items.filter((item) => item.endsWith(` ${label}`)).length),
    );
    expect(app.found({ isExported: true })).toHaveLength(new Set(gaf.map((row) => row[1] + row[4])).size);
    const open = proteins().flatMap((protein) => model.conflicts(protein));
    expect([conflicts, sorted(app.openConflicts().map(pairKey))]).toEqual([open.length, sorted(open.map(pairKey))]);
  }

  const upgradeStep = seed % 2 === 0 ? 20 + Math.floor(random() * 30) : -1;
  const trail = [];
  try {
    for (step = 1; step <= STEPS; step++) {
      vi.setSystemTime(STARTED + step * 7 * HOUR);
      const [copy, name] = [pick(copies), pick(names)];
      trail.push(step === upgradeStep ? 'upgrade' : `${copy.name} ${name}`);
      await (step === upgradeStep ? upgrade() : actions[name](copy));
      for (const each of step === upgradeStep ? copies : [copy]) await check(each);
    }
    // In any order, and whether or not conflicts are settled on the way, the copies come to one GAF.
    const [first, second, third] = shuffled(copies, random);
    await merge(first, second, pick(['mine', 'theirs', 'both']));
    await merge(first, third, pick(['mine', 'theirs', 'both']));
    for (const copy of [second, third]) await merge(copy, first, 'both');
    const gafs = [];
    for (const copy of copies) {
      await copy.app.switchMethod({ method: 'isotonic' });
      await copy.app.setPolicy({ threshold: 0.5 });
      await check(copy);
      gafs.push(await copy.app.gaf());
      const { review } = copy.app.session;
      using reopened = new Review(review.project.file, 'read');
      const idsOf = (each) => sorted(each.allStanding().map(({ id }) => id));
      expect(idsOf(reopened), 'the log alone brings back the same state').toEqual(idsOf(review));
    }
    expect(gafs.slice(1)).toEqual([gafs[0], gafs[0]]);
    const dropped = (await first.app.checkExport()).rules.filter(({ drops, failures }) => drops && failures > 0);
    expect(dropped.filter(({ rule }) => rule !== '46')).toEqual([]);
  } catch (error) {
    error.message += `\nAfter: ${trail.join(', ')}`;
    throw error;
  }
});
