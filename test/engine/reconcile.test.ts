import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toLists } from '../../src/main/engine/base/arrays.ts';
import { isotonicRegression } from '../../src/main/engine/reconcile/isotonic.ts';
import { reconcile } from '../../src/main/engine/reconcile/reconcile.ts';
import { reconcileTable } from '../../src/main/engine/service/reconcile.ts';
import { quietTask, readRows, scratch } from '../support/world.ts';

const ORACLES = join(import.meta.dirname, '..', 'fixtures', 'oracles');

test.each(readdirSync(ORACLES).filter((name) => name !== 'README.md'))(
  'isotonic regression matches the %s oracle',
  async (name) => {
    const [header, ...expected] = readRows(join(ORACLES, name, 'expected.tsv'));
    const path = join(scratch(), 'out.tsv');
    const files = { scores: join(ORACLES, name, 'scores.tsv'), ontology: join(ORACLES, name, 'ontology.obo') };
    await reconcileTable({ ...files, method: 'isotonic', out: { path } }, quietTask());
    const actual = new Map(readRows(path).map(([protein, term, score]) => [`${protein} ${term}`, Number(score)]));
    expect(actual.size).toBe(expected.length);
    const errors = expected.map((row) =>
      Math.abs(actual.get(`${row[0]} ${row[1]}`) - Number(row[header.indexOf('isotonic')])),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-7);
  },
);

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

test('on random graphs it is exactly consistent, and the least-squares optimum', () => {
  const property = fc.property(graphs, ({ parents, scores }) => {
    const fitted = isotonicRegression(toLists(parents), scores);
    expect(parents.every((own, child) => own.every((parent) => fitted[parent] >= fitted[child]))).toBe(true);
    expect(Math.max(...project(parents, scores).map((value, term) => Math.abs(value - fitted[term])))).toBeLessThan(
      1e-6,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an unlisted ancestor passes constraints on, adds no evidence, and takes the largest output below it', () => {
  const result = reconcile('isotonic', toLists([[], [0], [1], [2], [2]]), [Number.NaN, 0.2, Number.NaN, 0.8, 0.1]);
  expect([...result]).toEqual([0.5, 0.5, 0.5, 0.5, 0.1]);
});
