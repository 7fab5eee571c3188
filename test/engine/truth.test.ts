import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../../src/main/contract/verdict.ts';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { importScores } from '../../src/main/engine/service/make/import-scores.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { compareMethods, compareTables, evaluateTable } from '../../src/main/engine/service/tools/evaluate.ts';
import { evaluateGaf } from '../../src/main/engine/service/tools/evaluate-gaf.ts';
import { FAMILY_TERMS, GO, gafLine, host, OBO, quietTask, scratch, write } from '../support/world.ts';

const folder = scratch();
const ontology = write(folder, 'go.obo', OBO);
const random = seededRandom(3);
const gaf = (proteins, evidence = 'IDA', prefix = 'g') =>
  proteins.flatMap((i) => FAMILY_TERMS[i % 2].map((term) => gafLine(prefix + i, term, { evidence }))).join('');
const scoreTable = (name, proteins, lead) =>
  write(
    folder,
    name,
    range(proteins)
      .flatMap((i) =>
        [0, 1].flatMap((family) =>
          FAMILY_TERMS[family].map(
            (term) => `g${i}\t${term}\t${0.3 + 0.4 * random() + (family === i % 2 ? lead : 0)}\n`,
          ),
        ),
      )
      .join(''),
  );
const scores = scoreTable('some.tsv', 49, 0.2);
const truth = write(folder, 'truth.gaf', gaf(range(152)));
const project = join(folder, 'project');
await importScores(host, { file: scores, ontology, project, taxon: 9606 }, quietTask());

async function compareProject(request) {
  using review = new Review(project, 'read');
  return await compareMethods(host, review, { threads: 1, ...request }, quietTask());
}

test('a project made from a score table measures as the table does, with unscored proteins missed', async () => {
  const table = await evaluateTable(scores, { truth, ontology }, quietTask());
  const { measures, own, titles, heldOut, notes } = await compareProject({ truth });
  expect(titles[own]).toBe('Isotonic regression');
  expect(measures[own].MF.proteins).toBe(152);
  for (const figure of ['fmax', 'smin']) expect(measures[own].MF[figure]).toBeCloseTo(table.MF[figure], 6);
  expect(Math.min(table.MF.smin, ...heldOut[0].precision)).toBeGreaterThan(0);
  expect(notes).toEqual([expect.stringMatching(/count as missed: 103 /)]);
});

test("a score table's methods get thresholds that pass as many terms, and no precision", async () => {
  const file = write(folder, 'nested.tsv', `g0\t${GO.kinase}\t0.6\ng0\t${GO.proteinKinase}\t0.6\n`);
  const nested = join(folder, 'nested');
  await importScores(host, { file, ontology, project: nested, taxon: 9606 }, quietTask());
  using review = new Review(nested, 'read');
  const { isotonic, and, or } = review.project.run.methods;
  expect([isotonic, and.precision, or.precision]).toEqual([{ threshold: 0.5 }, undefined, undefined]);
  expect(and.threshold).toBeCloseTo(0.36, 5);
  expect(or.threshold).toBeCloseTo(0.6, 5);
});

test('the truth may spell ids in its own way, and two spellings are one protein', async () => {
  const spelt = write(folder, 'spelt.gaf', gaf(range(49), 'IDA', 'G') + gaf(range(10)));
  const { measures, notes } = await compareProject({ truth: spelt, methods: ['max'] });
  expect([measures[0].MF.proteins, notes]).toEqual([49, []]);
  const testTruth = write(folder, 'other.gaf', gaf([20]));
  await expect(compareProject({ truth: spelt, testTruth })).rejects.toThrow(/"g20" is in both/);
});

test('electronic rows are truth only if asked for, and rows without a code always are', async () => {
  const mixed = write(folder, 'mixed.tsv', `g0\t${GO.kinase}\tIEA\ng1\t${GO.hydrolase}\tISS\ng2\t${GO.kinase}\n`);
  const notes = [];
  expect((await evaluateTable(scores, { truth: mixed, ontology }, quietTask(notes))).MF.proteins).toBe(2);
  expect(notes).toContainEqual(expect.stringMatching(/electronic \(IEA\): 1$/));
  const asked = await evaluateTable(scores, { truth: mixed, ontology, withElectronic: true }, quietTask());
  expect(asked.MF.proteins).toBe(3);
  const exported = write(folder, 'exported.gaf', gaf(range(49), 'IEA'));
  await expect(compareProject({ truth: exported })).rejects.toThrow(/only electronic/);
});

test('a GAF is not its own truth, whatever the order and the codes', async () => {
  const copy = write(folder, 'copy.gaf', gaf(range(152).reverse(), 'IEA'));
  await expect(evaluateGaf(copy, { truth, ontology }, quietTask())).rejects.toThrow(/same rows/);
});

test("the verdict says whether the best ever beats the project's own method", () => {
  const verdict = (...losers) => {
    const wins = losers.map((loser) => ({ winner: 0, loser }));
    const winLoss = [losers.length, ...[1, 2].map((method) => -Number(losers.includes(method)))];
    return judge(['A', 'Own', 'Weak'], 1, [{ aspect: 'all', size: '3-300', proteins: 99, wins, winLoss }]).verdict;
  };
  expect(verdict(2)).toMatch(/^“A” does best.*no reason to change/);
  expect(verdict(1, 2)).toMatch(/loses to the best in 1 of/);
});

test('the winner is named, but not on five proteins', async () => {
  const tables = [scoreTable('bad.tsv', 152, -0.25), scoreTable('good.tsv', 152, 0.25)];
  const many = await compareTables(tables, { truth, ontology }, quietTask());
  expect(many).toMatchObject({ best: [1], verdict: expect.stringMatching(/^“good.tsv” does best/) });
  const request = { truth: write(folder, 'five.gaf', gaf(range(5))), annotations: truth, ontology };
  const few = await compareTables(tables, request, quietTask());
  expect(few).toMatchObject({ best: [], verdict: expect.stringMatching(/^Too few proteins/) });
  expect([...few.heldOut, ...few.confirmed].flatMap(({ wins }) => wins)).toEqual([]);
});
