import { readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { writeOutput } from '../../src/main/engine/base/output.ts';
import { Tally } from '../../src/main/engine/base/task.ts';
import { DECISIONS_HEADER, decisionLine, readDecisions } from '../../src/main/engine/formats/annotations/decisions.ts';
import { readFeatureTable, readInteractions } from '../../src/main/engine/formats/tables/data-tables.ts';
import { readGeneList } from '../../src/main/engine/formats/tables/gene-list.ts';
import { readScores, readTermValues } from '../../src/main/engine/formats/tables/scores.ts';
import { readSafetensors, writeSafetensors } from '../../src/main/engine/formats/tensors/safetensors.ts';
import { quietTask, scratch, source, write } from '../support/world.ts';

async function scores(text) {
  const rows = [];
  await readScores(source(text), ({ protein, goId }, score) => rows.push([protein, goId, score]), new Tally());
  return rows;
}

test.each([
  ['tabs', 'a\tGO:0000001\t0.25\nb\tGO:0000002\t1\n'],
  [
    'a CAFA submission',
    'AUTHOR Lab\nMODEL 1\nKEYWORDS homolog, machine learning.\na GO:0000001 0.25\nb  GO:0000002  1.00\nEND\n',
  ],
  ['a title and column names', 'My scores\n\nprotein,term,score\na,GO:0000001,0.25\n,,\nb,GO:0000002,1\n'],
  ['semicolons and decimal commas', 'a;GO:0000001;0,25\r\nb;GO:0000002;1\r\n'],
  ['quotes', '"a","GO:0000001","0,25"\n"b","GO:0000002","1"\n'],
  ['named columns in another order', 'score\tGO term\tprotein\n0.25\tGO:0000001\ta\n1\tGO:0000002\tb\n'],
  ["R's row numbers", '"","gene","go","p"\n"1","a","GO:0000001",0.25\n"2","b","GO:0000002",1\n'],
  ['other spellings', 'a\t go_0000001 \t2.5E-01\t\nb\tGO:0000002\t1.0\t\n'],
])('scores with %s', async (_, text) => {
  expect(await scores(text)).toEqual([
    ['a', 'GO:0000001', 0.25],
    ['b', 'GO:0000002', 1],
  ]);
});

test.each([
  ['a\tGO:0000001\t25\n', /line 1: .*from 0 to 1, but is "25"/],
  ['a\tGO:0000001\t\n', /line 1: .*from 0 to 1/],
  ['a\tGO:123\t0.5\nb\tGO:0000002\t1\n', /line 1: expected a protein, then a GO id/],
  ['protein,term,score\na,kinase,0.5\nb,GO:0000002,1\n', /line 2: expected a protein/],
  ['a,GO:0000001,0,25\n', /decimal comma/],
  ['a\tGO:0000001\t"0.5\nmore\n', /never closed/],
  ['nothing here\n', /no row with a protein and a GO id/],
])('a bad score table is refused with its place (%#)', async (text, message) => {
  await expect(scores(text)).rejects.toThrow(message);
});

test('a quoted comment may span lines', async () => {
  const rows = await readDecisions(source('a,GO:0000001,Accepted,"one,\n""two"""\nb,GO:0000001,REJECT\n'));
  expect(rows.map(({ verdict, comment, line }) => [verdict, comment, line])).toEqual([
    ['accept', 'one,\n"two"', 1],
    ['reject', '', 3],
  ]);
});

test.each(['reason\tby\na\tGO:0000001\taccept\tclear\tAnn', 'by\tcomment\na\tGO:0000001\taccept\tAnn\tclear'])(
  "a table of one's own has its comment after the decision, unless a heading says otherwise (%#)",
  async (rest) =>
    expect(await readDecisions(source(`protein\tterm\tdecision\t${rest}\n`))).toMatchObject([{ comment: 'clear' }]),
);

test('decisions survive a round trip, and no cell starts a formula', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@"\'<>|,;# aé') }).map((each) => each.trim());
  const property = fc.asyncProperty(text, text, async (comment, curator) => {
    const provenance = {
      review: 'term',
      curator,
      orcid: '',
      time: '2026-01-01T00:00:00.000Z',
      id: 'd0123456789abcdef-1',
      supersedes: [],
    };
    const row = {
      protein: '#p|1',
      goId: 'GO:0000001',
      verdict: 'reject',
      comment,
      provenance,
      checksum: 'md5:0',
      isPast: false,
    };
    expect(decisionLine(row)).not.toMatch(/(^|\t)[=+\-@]/);
    expect(await readDecisions(source(DECISIONS_HEADER + decisionLine(row)))).toMatchObject([{ ...row, line: 2 }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

describe('exported decisions that a spreadsheet or a script has saved again', () => {
  const provenance = {
    review: 'added',
    curator: 'Ann',
    orcid: '',
    time: '2026-01-01T23:00:00.000Z',
    citation: { evidence: 'IGI', reference: 'PMID:22', withFrom: 'SGD:S1' },
    id: 'd0123456789abcdef-1',
    supersedes: ['d0123456789abcdef-0'],
  };
  const checksum = `md5:${'0'.repeat(32)}`;
  const row = { protein: 'a', goId: 'GO:0000001', verdict: 'accept', comment: 'x', provenance, checksum, isPast: true };
  const lines = [DECISIONS_HEADER, decisionLine(row)];
  const changed = (change) => lines.map((line) => `${change(line.slice(0, -1).split('\t')).join('\t')}\n`);
  const read = (some) => readDecisions(source(some.join('')));

  test('are read by the names of their columns, and refused if these are moved and have none', async () => {
    const inserted = changed((cells) => cells.toSpliced(3, 0, 'own'));
    for (const each of [changed((cells) => cells.toReversed()), inserted])
      expect(await read(each)).toMatchObject([row]);
    await expect(read([inserted[1].replace('#past:', '')])).rejects.toThrow(/columns .* have been changed/);
  });

  test.each(['2026-01-02T04:30:00+05:30', '2026-01-01 18:00:00-0500', '2026-01-01 23:00:00.000'])(
    'keep their time, written as %s',
    async (time) => expect(await read(lines.map((line) => line.replace(provenance.time, time)))).toMatchObject([row]),
  );
});

test.each([
  'a1\nb2\n',
  'a1, b2',
  'Gene\na1\nb2\n',
  'log2FC,"Gene ID"\n1.5,a1\n2,b2\n',
  'fold\tlocus_tag\n1\t1.5\ta1\n2\t2\tb2\n',
])('a list of genes is read from %j', async (text) => {
  expect(await readGeneList(source(text), new Tally())).toEqual(['a1', 'b2']);
});

test('safetensors survive a round trip, and a cut file is refused', async () => {
  const folder = scratch();
  const tensors = {
    bytes: { shape: [3], data: Uint8Array.of(1, 2, 3) },
    matrix: { shape: [1, 2], data: Float32Array.of(0.5, -1) },
  };
  await writeSafetensors(join(folder, 'a'), tensors);
  expect(await readSafetensors(join(folder, 'a'))).toEqual(tensors);
  await expect(readSafetensors(write(folder, 'b', readFileSync(join(folder, 'a')).subarray(0, -2)))).rejects.toThrow(
    /damaged/,
  );
});

test('safetensors are read whole where one read gives only a part, as it does past 2 GiB', async () => {
  const file = join(scratch(), 'long');
  const tensors = { ones: { shape: [100], data: new Float32Array(100).fill(1) } };
  await writeSafetensors(file, tensors);
  await using handle = await open(file);
  const { read } = Object.getPrototypeOf(handle);
  using shortened = vi.spyOn(Object.getPrototypeOf(handle), 'read').mockImplementation(function (bytes, options) {
    return read.call(this, bytes.subarray(0, 64), options);
  });
  expect(await readSafetensors(file)).toEqual(tensors);
  expect(shortened.mock.calls.length).toBeGreaterThan(6);
});

test('an output is never replaced unasked, nor left half written', async () => {
  const folder = scratch();
  const path = write(folder, 'out.txt', 'old');
  const { signal } = quietTask();
  const failing = function* () {
    yield 'half';
    throw new Error('broke');
  };
  await expect(writeOutput({ path }, ['new'], signal)).rejects.toThrow(/already exists/);
  await expect(writeOutput({ path, replace: true }, failing(), signal)).rejects.toThrow('broke');
  await writeOutput({ path }, ['old'], signal);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.txt'], 'old']);
  await writeOutput({ path, replace: true }, ['new'], signal);
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test.each([
  ['a margin', ',gene,heat\n,A,-1200.5\n,B,2\n'],
  ['times as column names', 'Sample,0\nA,-1200.5\nB,2\n'],
  ['a total', 'gene,heat\nA,-1200.5\nB,2\nTotal,-1198.5\n'],
  ['the ids last', 'heat,gene\n-1200.5,A\n2,B\n'],
  ['a typeset number', 'gene\theat\nA\t−1,200.5\nB\t2\n'],
])('a feature table with %s reads like the clean one', async (_, text) => {
  const { proteins, values } = await readFeatureTable(source(text));
  expect([proteins, [...values]]).toEqual([
    ['A', 'B'],
    [-1200.5, 2],
  ]);
});

test('a network may name its weights first', async () => {
  const links = await readInteractions(source('weight\tprotein_b\tprotein_a\n0.5\tB\tA\n'));
  expect(links).toEqual([{ first: 'B', second: 'A', weight: 0.5 }]);
});

test('a missing score is counted', async () => {
  const [tally, rows] = [new Tally(), []];
  await readScores(source('a\tGO:0000001\tNA\nb\tGO:0000001\t1\n'), ({ protein }) => rows.push(protein), tally);
  expect([rows, tally.notes()]).toEqual([['b'], ['Rows without a score: 1 (line 1)']]);
});

test('a stray quotation mark swallows no row', async () => {
  const rows = await readDecisions(
    source(['"weak', 'no', 'same as 5"'].map((comment, i) => `p${i}\tGO:0000001\treject\t${comment}\n`).join('')),
  );
  expect(rows.map(({ comment }) => comment)).toEqual(['"weak', 'no', 'same as 5"']);
});

test("a term's value may stand before it", async () => {
  expect(await readTermValues(source('ia\tterm\n2.5\tGO:0000001\n'), new Tally())).toEqual([
    { goId: 'GO:0000001', value: 2.5, line: 2 },
  ]);
});

test('a column of remarks is no feature', async () => {
  const { values, notes } = await readFeatureTable(source('gene\tx\tRemarks\ty\nA\t1\tchecked\t2\nB\t3\t\t4\n'));
  expect([[...values], notes]).toEqual([[1, 2, 3, 4], [expect.stringMatching(/column 3 \("Remarks"\) holds text/)]]);
});

test('a word above many numbered ids is a heading', async () => {
  const rows = Array.from({ length: 12 }, (_, i) => `P${i}\t${i + 1}\n`).join('');
  expect((await readFeatureTable(source(`Minutes\t15\n${rows}`))).proteins).toHaveLength(12);
  expect(await readInteractions(source(`left\tright\n${rows}`))).toHaveLength(12);
});
