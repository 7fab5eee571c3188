import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { writeOutput } from '../../src/main/engine/base/output.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { workbookBytes } from '../../src/main/engine/formats/tables/xlsx.ts';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { GENOME, GFF3 } from '../support/gene-models.ts';
import { readBy } from '../support/python-readers.ts';
import {
  GO,
  host,
  makeWorld,
  mutate,
  QUERIES,
  quietTask,
  readRows,
  scratch,
  succeed,
  toFasta,
  write,
} from '../support/world.ts';

function exportOf(folder, project, format, ...more) {
  succeed(folder, 'export', project, '--format', format, '--out', `out.${format}`, '--force', ...more);
  return join(folder, `out.${format}`);
}

/** ontobio reads the GAF, GPAD and GPI, and GenomeTools the GFF3. */
function expectAllRead(folder, project) {
  const [gaf, gpad, gpi, gff3] = ['gaf', 'gpad', 'gpi', 'gff3'].map((format) => exportOf(folder, project, format));
  const rows = readRows(gaf).length;
  expect(rows).toBeGreaterThan(5);
  expect([readBy('gaf', gaf), readBy('gpad', gpad)]).toEqual([
    { rows, errors: [] },
    { rows, errors: [] },
  ]);
  expect(readBy('gpi', gpi)).toEqual(expect.arrayContaining(readRows(gpad).map(([id]) => id)));
  expect(validateGff(gff3)).toMatch(/input is valid GFF3/);
}

const validateGff = (file) =>
  execFileSync('gt', ['gff3validator', '-typecheck', 'so', file], { encoding: 'utf8', stdio: 'pipe' });
const annotate = (folder, input, project) =>
  succeed(folder, 'annotate', input, '--taxon', '9606', '--reference', 'reference', '--project', project);

test("other tools read the sample's exports", () => {
  const folder = scratch();
  succeed(folder, 'annotate', '--sample', '--project', 'sample.ontoscribe');
  expectAllRead(folder, 'sample.ontoscribe');
});

test('other tools read the exports of gene models, and a spreadsheet keeps text as text', () => {
  const folder = makeWorld();
  annotate(folder, write(folder, 'genes.gff3', `${GFF3}##FASTA\n${GENOME}`), 'genes.ontoscribe');
  expectAllRead(folder, 'genes.ontoscribe');
  expect(validateGff(exportOf(folder, 'genes.ontoscribe', 'gff3', '--gff', 'genes.gff3'))).toMatch(
    /input is valid GFF3/,
  );
  const cells = readBy('xlsx', exportOf(folder, 'genes.ontoscribe', 'xlsx')).flat();
  expect(cells).toEqual(
    expect.arrayContaining([
      ['s', 'SEPT1'],
      ['s', '=1+1'],
      ['n', expect.closeTo(1, 1)],
    ]),
  );
});

test('GOATOOLS finds an enrichment in its file, from the hits of DIAMOND', () => {
  const folder = makeWorld();
  const random = seededRandom(1);
  write(folder, 'many.fasta', toFasta(range(40).map((i) => [`p${i}`, mutate(random, QUERIES[i % 4][1], 0.05)])));
  succeed(folder, 'reference', 'sequences', 'reference', '--out', 'targets.fasta');
  const diamond = (...args) => execFileSync('diamond', [...args, '--quiet'], { cwd: folder });
  diamond('makedb', '--in', 'targets.fasta', '--db', 'targets');
  diamond('blastp', '--query', 'many.fasta', '--db', 'targets', '--out', 'hits.tsv');
  succeed(
    folder,
    'annotate',
    'many.fasta',
    '--hits',
    'hits.tsv',
    '--taxon',
    '9606',
    '--reference',
    'reference',
    '--project',
    'many',
  );
  const kinases = range(10).map((i) => `p${4 * i}`);
  expect(readBy('goatools', exportOf(folder, 'many', 'goatools'), join(folder, 'go.obo'), ...kinases)).toContain(
    GO.proteinKinase,
  );
});

test('other tools read awkward ids and every kind of evidence', async () => {
  const folder = makeWorld();
  const headers = ['jgi|x|1 a|b "c"', 'sp|P12345-2|A_HUMAN Kinase GN=abc', 'ctg:1#2\tgene=<i>x</i>', 'é1', 'orphan'];
  write(folder, 'odd.fasta', toFasta(QUERIES.map(([, sequence], i) => [headers[i], sequence])));
  annotate(folder, 'odd.fasta', 'odd.ontoscribe');
  const engine = engineHandlers(host, () => {});
  engine.open({ project: join(folder, 'odd.ontoscribe') });
  engine.saveSetting({ name: 'methodReference', value: 'PMID:1' });
  engine.saveSetting({ name: 'orcid', value: '0000-0002-1825-0097' });
  const accept = (protein, goId, more) =>
    engine.decide({
      choices: [{ protein, term: engine.searchTerms({ text: goId })[0].term, verdict: 'accept', ...more }],
    });
  accept(0, GO.atpBinding, { checkedDonor: 0 });
  accept(1, GO.nucleus, { citation: { evidence: 'IDA', reference: 'PMID:2', withFrom: '' } });
  accept(4, GO.ribosome);
  await engine.export({ format: 'gaf', file: join(folder, 'odd.gaf') });
  expect(new Set(readRows(join(folder, 'odd.gaf')).map((row) => row[6]))).toEqual(
    new Set(['IEA', 'ISS', 'IDA', 'RCA']),
  );
  expectAllRead(folder, 'odd.ontoscribe');
});

test('rows past the end of a sheet go on the next', async () => {
  const path = join(scratch(), 'long.xlsx');
  const groups = Readable.from([
    [
      ['a', 1],
      ['<b>', null],
      ['c', 3],
    ],
    [],
    [['d', 4]],
  ]);
  await writeOutput(
    { path },
    workbookBytes({ title: 'T', columns: { x: 9, y: 9 }, groups, rowsPerSheet: 2 }),
    quietTask().signal,
  );
  expect(readBy('xlsx', path).map((row) => row.map(([, value]) => value).join())).toEqual([
    'x,y',
    'a,1',
    '<b>,',
    'x,y',
    'c,3',
    'd,4',
  ]);
});
