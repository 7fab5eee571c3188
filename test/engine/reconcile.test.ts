import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { METHOD_NAMES, METHODS } from '../../src/main/contract/methods.ts';
import { toLists } from '../../src/main/engine/base/arrays.ts';
import { reconcile } from '../../src/main/engine/reconcile/reconcile.ts';
import { reconcileTable } from '../../src/main/engine/service/tools/reconcile.ts';
import { host, quietTask, readRows, scratch } from '../support/world.ts';

const ORACLES = join(import.meta.dirname, '..', 'fixtures', 'oracles');

const TOLERANCES = { max: 1e-9, and: 1e-9, or: 1e-9, isotonic: 1e-7, klp: 1e-5, klpf: 1e-5, bplr: 1e-5, bplrf: 1e-5 };

describe.each(readdirSync(ORACLES).filter((name) => name !== 'README.md'))('the %s oracle', (name) => {
  const [header, ...expected] = readRows(join(ORACLES, name, 'expected.tsv'));
  const [scores, ontology, annotations] = ['scores.tsv', 'ontology.obo', 'train.tsv'].map((file) =>
    join(ORACLES, name, file),
  );

  test.each(Object.entries(TOLERANCES))('%s', async (method, tolerance) => {
    const path = join(scratch(), 'out.tsv');
    await reconcileTable(host, { scores, ontology, annotations, method, out: { path } }, quietTask());
    const actual = new Map(readRows(path).map(([protein, term, score]) => [`${protein} ${term}`, Number(score)]));
    expect(actual.size).toBe(expected.length);
    // NA marks a protein with more than one optimum.
    const misses = expected.filter((row) => {
      const wanted = row[header.indexOf(method)];
      const allowed = method === 'and' ? Math.min(tolerance, 1e-7 * Number(wanted)) : tolerance;
      return wanted !== 'NA' && !(Math.abs(actual.get(`${row[0]} ${row[1]}`) - Number(wanted)) <= allowed);
    });
    expect(misses.slice(0, 3)).toEqual([]);
  });
});

/** Dykstra's alternating projections: slow, simple and independent of the solver under test. */
function project(parents, scores) {
  const values = [...scores];
  const edges = parents.flatMap((own, child) => own.map((parent) => ({ child, parent, moved: 0 })));
  for (let sweep = 0; sweep < 3000; sweep++) {
    for (const edge of edges) {
      const step = Math.max(-edge.moved, (values[edge.child] - values[edge.parent]) / 2);
      values[edge.child] -= step;
      values[edge.parent] += step;
      edge.moved += step;
    }
  }
  return values;
}

const score = fc.oneof(
  fc.constantFrom(0, 0.5, 1),
  fc.integer({ min: 0, max: 1000 }).map((each) => each / 1000),
);
const graphs = fc
  .array(fc.tuple(score, fc.array(fc.nat(), { maxLength: 3 })), { minLength: 1, maxLength: 25, size: 'max' })
  .map((terms) => ({
    scores: terms.map(([each]) => each),
    parents: terms.map(([, picks], term) => (term === 0 ? [] : [...new Set(picks.map((pick) => pick % term))])),
  }));

function run(method, parents, score) {
  const terms = [...score.keys()];
  const odds = score.map((each) => 80 * (each - 0.5));
  const priors = score.toReversed().map((each) => 0.001 + 0.998 * each);
  return reconcile(
    method,
    { terms, parents: toLists(parents), score, likelihood: odds, cascade: odds },
    { id: terms, theta: priors, phi: priors },
  );
}

test.each(METHOD_NAMES.filter((name) => METHODS[name].isConsistent))(
  'on random graphs, %s gives consistent probabilities',
  (method) => {
    const property = fc.property(graphs, ({ parents, scores }) => {
      const result = run(method, parents, scores);
      expect(result.every((value) => value >= 0 && value <= 1)).toBe(true);
      expect(parents.every((own, child) => own.every((parent) => result[parent] >= result[child]))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  },
);

test('on random graphs, isotonic regression is the least-squares optimum', () => {
  const property = fc.property(graphs, ({ parents, scores }) => {
    const fitted = run('isotonic', parents, scores);
    expect(Math.max(...project(parents, scores).map((value, term) => Math.abs(value - fitted[term])))).toBeLessThan(
      1e-6,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an unlisted ancestor passes constraints on, adds no evidence, and takes the largest output below it', () => {
  const scores = [Number.NaN, 0.2, Number.NaN, 0.8, 0.1];
  expect([...run('isotonic', [[], [0], [1], [2], [2]], scores)]).toEqual([0.5, 0.5, 0.5, 0.5, 0.1]);
  expect(run('and', [[], [0], [1], [2], [2]], scores)[3]).toBeCloseTo(0.16, 12);
});
