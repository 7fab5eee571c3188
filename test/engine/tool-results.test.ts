import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Tally } from '../../src/main/engine/base/task.ts';
import { readToolResults } from '../../src/main/engine/formats/annotations/tool-results.ts';
import { gafLine, quietTask, scratch, write } from '../support/world.ts';

const folder = scratch();
const [A, B, C] = ['GO:0004672', 'GO:0005524', 'GO:0006412'];

async function read(text) {
  const [tally, claims, findings] = [new Tally(), [], []];
  const add = ({ protein }, own, found) => {
    claims.push(...own.map(({ goId, xref, score }) => [protein, goId, xref, score].filter(Boolean).join(' ')));
    findings.push(...found.map(({ id, start, end }) => [protein, id, start, end].filter(Boolean).join(' ')));
  };
  await readToolResults(write(folder, 'results', text), quietTask().signal, { add, tally });
  return { claims, findings, notes: tally.notes() };
}

const interProScan = (...last) => [
  'q1',
  'ab'.repeat(16),
  200,
  'Pfam',
  'PF00069',
  'a\tb',
  3,
  99,
  0,
  'T',
  '',
  'IPR000719',
  'x, y',
  ...last,
];
const DOMAIN = { claims: [`q1 ${A} InterPro:IPR000719`], findings: ['q1 Pfam:PF00069 3 99'], notes: [] };

test.each(['\t', ',', ';'])("other tools' tables may be separated by %j", async (delimiter) => {
  const saved = (...rows) => read(Papa.unparse(rows, { delimiter }));
  expect(
    await saved(
      ['GOs', 'Description', 'EC', 'KEGG_ko', 'eggNOG_OGs', 'seed_ortholog', '#query'],
      [`${A},${B}`, 'kinase, "long"', '2.7.11.1', 'ko:K08884', 'COG0515@1|root', '9606.E1', 'q1'],
    ),
  ).toEqual({
    claims: [A, B].map((goId) => `q1 ${goId} COG_Cluster:COG0515`),
    findings: ['q1 2.7.11.1', 'q1 K08884'],
    notes: [],
  });
  expect(await saved(interProScan(A))).toEqual(DOMAIN);
  expect(
    (
      await saved(
        ['qpid', 'ontology', 'goid', 'desc', 'ARGOT_score', 'ARGOT_PPV'],
        ['q1', 'MF', '0004672', 'a', 7, 0.7],
      )
    ).claims,
  ).toEqual([`q1 ${A} 0.7`]);
  expect(
    (await saved(['gene', 'name', 'MF', 'BP'], ['q0', 'none', '', ''], ['q1', 'x y', `F:${A}; F:${B}`, C])).claims,
  ).toEqual([A, B, C].map((goId) => `q1 ${goId}`));
});

test("InterProScan's JSON says what its table says", async () => {
  const entry = { accession: 'IPR000719', description: 'x', goXRefs: [{ id: A }] };
  const signature = { accession: 'PF00069', name: null, signatureLibraryRelease: { library: 'PFAM' }, entry };
  const results = [{ xref: [{ id: 'q1' }], matches: [{ signature, locations: [{ start: 3, end: 99 }] }] }];
  expect(await read(JSON.stringify({ results }, null, 1))).toEqual(DOMAIN);
});

test('eggNOG-mapper is read with a short heading or none, and its groups whole', async () => {
  const row = (cells, length) =>
    Object.assign(Array(length).fill('-'), ['q1', '1.X1', '1e-40', '170.2'], cells).join('\t');
  const heading = Object.assign(Array(17).fill('x'), { 0: '#query_name', 1: 'seed_eggNOG_ortholog', 6: 'GOs' }).join(
    '\t',
  );
  const texts = [`${heading}\n${row({ 6: A, 18: '2QR5X@1' }, 22)}`, row({ 4: 'Pkinase@131567|Ab-12', 9: A }, 21)];
  expect((await read(texts[0])).claims).toEqual([`q1 ${A} eggNOG_2QR5X`]);
  expect((await read(texts[1])).claims).toEqual([`q1 ${A} eggNOG_Pkinase_131567_Ab-12`]);
});

test.each([
  ['terms in one cell', `q1\t${A};${B}\nq2\t${A}, ${B}\n`, 4, []],
  ['names that start with a digit', `q1\t${A}\t4 iron, 4 sulfur cluster binding\nq2 \t${B}\t5'-3' activity\n`, 2, []],
  ["Blast2GO's EC rows", `q1\t${A}\tkinase\nq1\tEC:2.7.11.1\n`, 1, [/without a GO id: 1 \(line 2/]],
  ['a spoilt first row', `q1\t0004672\tIDA\nq2\t${A}\tIDA\n`, 1, [/line 1/]],
  ['a spoilt id in a list', `q1\t${A};GO:55\n`, 1, [/could not be read.*line 1/]],
  ['a bad row in a GAF', gafLine('q1', 'PO:0000003') + gafLine('q2', A), 1, [/line 1: column 5/]],
  ['a missing score', `q1,${A},NA\nq1,${B},0.5\n`, 1, [/without a score/]],
  ['GPAD', `!gpad-version: 2.0\nLab:q1\t\tRO:0002327\t${A}\tPMID:1\tECO:0000501\n`, 1, []],
  ['GFF3', `##gff-version 3\nc\t.\tCDS\t1\t9\t.\t+\t0\tID=q1;Ontology_term=${A},${B}\n`, 2, []],
])('a table with %s', async (_, text, count, notes) => {
  const result = await read(text);
  expect([result.claims.length, result.notes]).toEqual([count, notes.map((note) => expect.stringMatching(note))]);
});

test.each([
  ['<?xml version="1.0"?>\n<protein-matches>', /InterProScan's XML; give its TSV or JSON/],
  [interProScan().with(5, 'x').join('\t'), /--goterms/],
  ['{"graphs": []}', /not InterProScan's/],
  [gafLine('q1', 'PO:0000003'), /line 1: column 5/],
])('a file that gives no terms is refused with the cause (%#)', (text, message) =>
  expect(read(text)).rejects.toThrow(message),
);

test.each([
  ['protein\tterm\tscore\n', `q1\t${B}\t#DIV/0!\nq1\t${A}\t0.3\nq1\t${C}\n`],
  ['', `q1\t${A}\t0.3\nq1\t${B}\tInf\nq1\t${C}\t\n`],
])('among scores, a row without one is counted and does not pass for certain (%#)', async (heading, rows) => {
  expect(await read(heading + rows)).toMatchObject({
    claims: [`q1 ${A} 0.3`],
    notes: [expect.stringMatching(/^Rows without a score: 2/)],
  });
});
