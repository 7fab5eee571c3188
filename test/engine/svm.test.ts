import { describe, expect, test } from 'vitest';
import { range, sum, toLists } from '../../src/main/engine/base/arrays.ts';
import { readFeatureTable, readInteractions } from '../../src/main/engine/formats/tables/data-tables.ts';
import { calibrateTerms, groupPatterns } from '../../src/main/engine/learn/calibration.ts';
import {
  addToCombinations,
  diffuseRows,
  emptySquare,
  gaussian,
  multiplyRows,
  normalised,
  standardise,
} from '../../src/main/engine/learn/matrices.ts';
import { source } from '../support/world.ts';

const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));

test('the linear, normalised, Gaussian and combined kernels, on three points', async () => {
  const matrix = { rows: 3, columns: 2, values: Float32Array.of(0, 7, 4, 7, Number.NaN, 7) };
  standardise(matrix);
  const linear = emptySquare(3);
  await multiplyRows({ matrix, out: linear, from: 0, to: 3 });
  expect([...linear.values]).toEqual(closeTo([1, -1, 0, -1, 1, 0, 0, 0, 0]));
  expect([...normalised({ size: 2, values: Float32Array.of(4, 3, 3, 9) }).values]).toEqual([1, 0.5, 0.5, 1]);
  expect([...gaussian(linear).values.slice(0, 3)]).toEqual(closeTo([1, Math.exp(-3), Math.exp(-0.75)]));
  const sums = [emptySquare(2), emptySquare(2)];
  addToCombinations({ size: 2, values: Float32Array.of(4, 0, 0, 2) }, Int32Array.of(0, 1), ...sums);
  expect(sums.map(({ values }) => values[0])).toEqual(closeTo([4 / 6, (4 * 6) / 20]));
});

test.each([0.1, 1, 10])('diffusion for time %f on a triangle matches its closed form', (tau) => {
  const out = emptySquare(3);
  diffuseRows({
    graph: {
      ...toLists([
        [1, 2],
        [0, 2],
        [0, 1],
      ]),
      weights: new Float32Array(6).fill(2),
    },
    tau,
    out,
    from: 0,
    to: 3,
  });
  const faded = Math.exp(-1.5 * tau);
  expect([...out.values.slice(0, 3)]).toEqual(closeTo([(1 + 2 * faded) / 3, (1 - faded) / 3, (1 - faded) / 3]));
});

test('a rare pattern joins a group that differs in one data type, or is an orphan', () => {
  const common = range(15).flatMap((i) => [i + 1, i + 1]);
  expect([...groupPatterns(Int32Array.of(...common, 0b10011, 0b110000), []).groups.slice(-2)]).toEqual([2, -1]);
});

test('an orphan gets the mean of the regressions on each kernel that it has', () => {
  const training = range(40);
  const labels = Uint8Array.from(range(43), (i) => Number(i < 40 && i % 4 === 0));
  const kernel = (scale, ...unlabelled) =>
    Float32Array.of(...training.map((i) => scale * labels[i] + Math.sin(i * scale)), ...unlabelled);
  const scores = [kernel(1, 1, 1, Number.NaN), kernel(2, 2, Number.NaN, 2)];
  const patterns = {
    ofProtein: new Int32Array(43).fill(3),
    ofKernel: [1, 2],
    ofGroup: [3],
    groups: new Int32Array(43).fill(-1, 40),
  };
  const [{ predicted }] = calibrateTerms({
    patterns,
    training,
    terms: [{ scores, labels, withParents: training, theta: 0.25 }],
  });
  expect(predicted[40]).toBeCloseTo((predicted[41] + predicted[42]) / 2, 6);
  expect(sum(predicted.slice(0, 40))).toBeCloseTo(10, 3);
});

describe('feature tables', () => {
  const read = async (text) => {
    const { proteins, values } = await readFeatureTable(source(text));
    return [proteins, [...values]];
  };

  test.each([
    ['tabs', 'a\t1.5\t2\nb\tNA\t-3\n'],
    ['a title, names and empty rows', 'Expression, by tissue\n\ngene\tleaf\troot\na\t1.5\t2\n\t\t\nb\t\t-3\n'],
    ['semicolons and decimal commas', 'Run 4;;\r\nid;0;10\r\na;1,5;2\r\nb;#N/A;-3\r\n'],
    ['quotes and an empty last column', '"","x","y",\n"a","1.5","2",\n"b","","-3E0",\n'],
    ["R's short heading", 'x y\na 1.5 2\nb NaN -3\n'],
  ])('with %s', async (_, text) => {
    expect(await read(text)).toEqual([
      ['a', 'b'],
      [1.5, 2, Number.NaN, -3],
    ]);
  });

  test('pairs of protein and domain become columns of 0 and 1', async () => {
    expect(await read('protein,domain\na,PF1\nb,PF1\nb,PF2\nc,PF2\nc,PF3\n')).toEqual([
      ['a', 'b', 'c'],
      [1, 0, 1, 1, 0, 1],
    ]);
  });

  test.each([
    ['gene\tleaf\troot\na\t1\t2\nb\t1\t#DIV/0!\n', /line 3: column 3 \("root"\) of "b" is "#DIV\/0!"/],
    ['a\t1\tlow\nb\t1\t2\n', /line 1: column 3 of "a" is "low"/],
    ['a\t1,234\t5\nb\t7\t8\n', /line 1: .*decimals or thousands/],
    ['a\t1\t2\nb\t1\nc\t1\t2\n', /line 2: "b" has 2 cells/],
    ['a\t1\t2\na\t3\t4\n', /line 2: "a" already has a row on line 1/],
    ['just words\n', /no features|not a table/],
  ])('an unreadable table is refused with its place (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test('a network may have column names and weights', async () => {
  const expected = [{ first: 'a', second: 'b', weight: 1 }];
  for (const text of ['a b\n', 'protein_a\tprotein_b\na\tb\n', 'x,y,confidence\na,b,1\n'])
    expect(await readInteractions(source(text))).toEqual(expected);
  await expect(readInteractions(source('a\tb\t1\nb\tc\thigh\nc\td\t1\n'))).rejects.toThrow(/line 2: column 3/);
});
