import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sum } from '../../src/main/engine/base/arrays.ts';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { killWhen } from '../support/killing.ts';
import { makeSpeciesWorld } from '../support/species-world.ts';
import { cli, GO, host, rowsOf, succeed, write } from '../support/world.ts';

const { folder, files } = makeSpeciesWorld();
const run = (...args) => succeed(folder, ...args);
const build = (out, ...more) => ['reference', 'build', ...files, '--taxa', 'taxa', '--out', out, ...more];
const manifestOf = (reference) => JSON.parse(readFileSync(join(folder, reference, 'manifest.json'), 'utf8'));

/** The mean score of protein kinase among the families that have it, and among those that do not. */
function kinaseScores(reference, project, ...more) {
  run(
    'annotate',
    'genome.fasta',
    '--taxon',
    '17',
    '--reference',
    reference,
    '--project',
    project,
    '--backend',
    'wasm',
    ...more,
  );
  const rows = rowsOf(run('export', project, '--format', 'scores', '--out', '-')).filter(
    ([, goId]) => goId === GO.proteinKinase,
  );
  return [0, 1].map(
    (parity) => sum(rows.filter(([id]) => id.slice(1) % 2 === parity).map(([, , score]) => Number(score))) / 30,
  );
}

beforeAll(() => run(...build('reference', '--ablations')));

test('probabilities are those of a new species, and the dialogs state the measured precision', async () => {
  const [inFamily, outside] = kinaseScores('reference', 'genome');
  expect(Math.abs(inFamily - 0.75)).toBeLessThan(0.1);
  expect(outside).toBeLessThan(0.1);
  expect(manifestOf('reference').leftOut.by).toBe('species');
  const engine = engineHandlers(host, () => {});
  engine.open({ project: join(folder, 'genome') });
  const filter = { minScore: 0.5, terms: [engine.searchTerms({ text: GO.proteinKinase })[0].term] };
  expect(Math.abs(engine.previewBulk({ filter, verdict: 'accept' }).precision - 0.75)).toBeLessThan(0.1);
  expect((await engine.previewExport()).precision).toBeGreaterThan(0.6);
  const draw = (seed) =>
    engine
      .queue({ mode: 'confidence', filter: { ...filter, sample: { size: 10, seed } }, stamp: 0, offset: 0, limit: 99 })
      .rows.map((row) => row.protein.id);
  expect(draw(1)).toHaveLength(10);
  expect(draw(1)).not.toEqual(draw(2));
});

test('a source that is left out has no say', () => {
  const none = write(folder, 'hits.tsv', 'q1\td11_1\t50\t80\t0\t0\t1\t80\t1\t80\t1e-20\t99\n');
  expect(kinaseScores('reference', 'without', '--without', 'homology')).toEqual(
    kinaseScores('reference', 'no-hits', '--without', 'homology', '--hits', none),
  );
});

test('a build that is killed again and again ends with the same reference', async () => {
  const command = build('resumed', '--ablations');
  for (const sign of ['vectors.*.partial', 'hits-*', 'network-1.*', 'fusion.*'])
    await killWhen(folder, command, () => globSync(`resumed.partial/*/${sign}`, { cwd: folder }).length > 0);
  expect(cli(folder, ...command).stderr).toMatch(/Going on from step/);
  expect(manifestOf('resumed')).toEqual(manifestOf('reference'));
});

test("a reference takes any encoder's vectors and a protein language model, and then needs neither", () => {
  run(
    'encode',
    '--encoder',
    'gcn',
    '--ontology',
    'go.obo',
    '--dimensions',
    '10',
    '--out',
    'gcn.txt',
    '--backend',
    'wasm',
  );
  const proteins = ['--sequences', 'with-orphans.fasta', '--annotations', 'with-orphans.gaf'];
  const model = ['--protein-model', join(import.meta.dirname, '../fixtures/esm')];
  run(...build('with-esm', ...proteins, '--vectors', 'gcn.txt', ...model));
  expect(manifestOf('with-esm')).toMatchObject({
    termVectors: 'gcn.txt',
    proteinModel: 'esm',
    files: { 'model.safetensors': {} },
  });
  const [inFamily, outside] = kinaseScores('with-esm', 'esm-genome');
  expect(inFamily - outside).toBeGreaterThan(0.5);
  expect(manifestOf('with-esm').model.features).toContain('neighbourShare');
  expect(manifestOf('reference').model.features).not.toContain('neighbourShare');
  // The other donors have homologs in other species. Those that were withheld must not come back as neighbours.
  expect(manifestOf('with-esm').leftOut.byNeighbours.proteins).toBeLessThanOrEqual(240);
  expect(manifestOf('reference').leftOut.byNeighbours).toBeUndefined();
});

test('a protein with no homolog cites its neighbours, in the aspects where they were right on left-out species', () => {
  run('annotate', 'orphans.fasta', '--taxon', '17', '--reference', 'with-esm', '--project', 'orphans');
  run('settings', 'orphans', '--threshold', '0.1');
  const rows = rowsOf(run('export', 'orphans', '--format', 'gaf', '--out', '-'));
  const citing = rows.filter((row) => /:o\d/.test(row[7]));
  expect(citing).toEqual(rows.filter(([, id]) => id.startsWith('new')));
  const isRight = ([, id, , , term]) => term === [GO.proteinKinase, GO.hydrolase][id.slice(3) % 2];
  expect(citing.filter(isRight).length).toBeGreaterThan(15);
  // Either component scores about a half, and is right as often.
  expect(citing.map(([, , , , term]) => term)).not.toContain(GO.nucleolus);
});

test('each model of the experiment learns', () => {
  const auc = (...more) =>
    JSON.parse(
      run(
        'experiment',
        ...files,
        '--labels',
        'expanded',
        '--work',
        'work',
        '--network',
        'links.tsv',
        '--model',
        ...more,
      ),
    ).MF.macroAuc;
  run('encode', '--encoder', 'onto2vec', '--ontology', 'go.obo', '--out', 'terms.safetensors', '--backend', 'wasm');
  for (const model of [['baseline1'], ['baseline2'], ['vectors', '--vectors', 'terms.safetensors']])
    expect(auc(...model)).toBeGreaterThan(0.6);
  expect(cli(folder, 'experiment', ...files, '--model', 'vectors', '--network', 'links.tsv').stderr).toMatch(
    /needs --vectors/,
  );
});

test("bilstm reads a user's word vectors, as text or binary", () => {
  const words = ['Kinase', 'binding', 'nucleus', 'unused'];
  const vectorOf = (i) => Float32Array.of(i + 1, 0.5, -i);
  write(folder, 'words.txt', `4 3\r\n${words.map((word, i) => `${word} ${vectorOf(i).join(' ')} \r\n`).join('')}`);
  const binary = Buffer.concat([
    Buffer.from('4 3\n'),
    ...words.flatMap((word, i) => [Buffer.from(`${word} `), Buffer.from(vectorOf(i).buffer), Buffer.from('\n')]),
  ]);
  const encode = (file) =>
    cli(
      folder,
      'encode',
      '--encoder',
      'bilstm',
      '--ontology',
      'go.obo',
      '--dimensions',
      '4',
      '--words',
      file,
      '--backend',
      'wasm',
      '--out',
      '-',
    );
  const fromText = encode('words.txt');
  expect(fromText.stderr).toMatch(/has vectors for 3 of/);
  expect(encode(write(folder, 'words.bin', binary)).stdout).toBe(fromText.stdout);
  expect(encode(write(folder, 'short.bin', binary.subarray(0, -6))).stderr).toMatch(/cut short/);
});
