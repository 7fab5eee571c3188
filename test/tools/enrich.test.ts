import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { cli, FAMILY_TERMS, GO, OBO, rowsOf, scratch, succeed, write } from '../support/world.ts';

const folder = scratch();
const random = seededRandom(4);
const ids = range(400).map((i) => `g${i}`);
const listed = ids.filter((_, i) => random() < (i % 4 === 1 ? 0.6 : 0.1));
const scores = ids.flatMap((id, i) => FAMILY_TERMS[i % 4].map((term) => `${id}\t${term}\t${0.2 + 0.8 * random()}\n`));
write(folder, 'go.obo', OBO);
write(folder, 'scores.tsv', scores.join(''));
succeed(folder, 'import-scores', 'scores.tsv', '--ontology', 'go.obo', '--taxon', '9606', '--project', 'lab');
const decisions = [`g1\t${GO.catalytic}\treject`, `g5\t${GO.catalytic}\treject`];
succeed(folder, 'decide', 'lab', write(folder, 'decisions.tsv', decisions.join('\n')));
succeed(folder, 'export', 'lab', '--out', 'lab.gaf');
write(folder, 'genes.txt', listed.join('\n'));
const enrich = (genes, ...more) => cli(folder, 'enrich', 'lab', genes, '--out', '-', ...more);

test.each([
  ['the genome', ids, []],
  ['a background that lacks some of the genes', ids.slice(0, 250), ['--background', 'background.txt']],
])('enrichment against %s agrees with GOATOOLS on the exported GAF', (_, background, options) => {
  write(folder, 'background.txt', background.join('\n'));
  const [heading, ...rows] = rowsOf(enrich('genes.txt', ...options).stdout);
  const script = [join(import.meta.dirname, 'enrich.py'), 'go.obo', 'lab.gaf', 'genes.txt', 'background.txt'];
  const printed = execFileSync(join(ROOT, '.tools/python/bin/python'), script, { cwd: folder, encoding: 'utf8' });
  const theirs = JSON.parse(printed.trimEnd().split('\n').at(-1));
  const cell = (row, name) => row[heading.indexOf(name)];
  expect(rows.map((row) => cell(row, 'term')).sort()).toEqual(Object.keys(theirs).sort());
  for (const row of rows)
    for (const [i, name] of ['p', 'fdr'].entries())
      expect(cell(row, name) / theirs[cell(row, 'term')][i]).toBeCloseTo(1, 4);
  expect(Number(cell(rows[0], 'fdr'))).toBeLessThan(1e-4);
});

test('other spellings and repeats change nothing, and unknown ids are named', () => {
  const untidy = ['gene,change', ...listed.map((id) => `"${id.toUpperCase()}",2.5`), listed[0], 'nothing'];
  const { stdout, stderr } = enrich(write(folder, 'untidy.csv', untidy.join('\r\n')));
  expect(stdout).toBe(enrich('genes.txt').stdout);
  expect(stderr).toMatch(/Ids left out: 1 \("nothing" is not in the project/);
  expect(enrich('go.obo')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/none of its ids/) });
});
