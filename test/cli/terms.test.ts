import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range } from '../../src/main/engine/base/arrays.ts';
import { areaUnderRoc } from '../../src/main/engine/evaluate/auc.ts';
import { BIN, cli, GO, gafLine, OBO, rowsOf, scratch, succeed, TINY_BERT, write } from '../support/world.ts';

describe('similarity', () => {
  const folder = scratch();
  write(folder, 'go.obo', OBO);
  const annotations = [
    gafLine('P1', GO.proteinKinase),
    gafLine('P1', GO.proteinKinase, { evidence: 'IMP' }),
    gafLine('P1', GO.nucleus),
    gafLine('P2', GO.kinase),
    gafLine('P2', GO.atpBinding, { relation: 'NOT' }),
    gafLine('P3', GO.hydrolase),
    gafLine('P3', GO.atpBinding),
    gafLine('P4', GO.component, { evidence: 'ND' }),
  ];
  write(folder, 'known.gaf', annotations.join(''));
  write(
    folder,
    'vectors.txt',
    `3 2\n${GO.kinase} 1 0\nis_a 1 1\n${GO.proteinKinase.replace(':', '_')} 3 4\n${GO.hydrolase} -1 0\n`,
  );
  const run = (pairs, measure = 'resnik', ...more) =>
    cli(
      folder,
      'similarity',
      write(folder, 'pairs', pairs),
      '--ontology',
      'go.obo',
      '--annotations',
      'known.gaf',
      '--measure',
      measure,
      '--out',
      '-',
      ...more,
    );
  const scores = (pairs, ...options) =>
    rowsOf(run(pairs.map((pair) => pair.map((id) => GO[id] ?? id).join('\t')).join('\n'), ...options).stdout).map(
      ([, , score]) => Number(score),
    );
  const near = (values) => values.map((value) => (Number.isNaN(value) ? value : expect.closeTo(value, 6)));
  // Of the four function annotations, one is at or below protein kinase, two kinase and three catalytic.
  const [proteinKinase, kinase, catalytic] = [1, 2, 3].map((count) => Math.log(4 / count));

  test('Resnik takes the most informative shared ancestor that has annotations', () => {
    const pairs = [
      ['proteinKinase', 'kinase'],
      ['kinase', 'hydrolase'],
      ['kinase', 'nucleus'],
      ['dimerization', 'homodimerization'],
    ];
    expect(scores(pairs)).toEqual(near([kinase, catalytic, 0, Math.log(4)]));
  });

  test('AIC weighs the shared ancestors', () => {
    const [a, b, c] = [proteinKinase, kinase, catalytic].map((value) => 1 / (1 + Math.exp(-1 / value)));
    const expected = (2 * (1 + c)) / (1 + c + b + a + (1 + c + a));
    expect(
      scores(
        [
          ['proteinKinase', 'hydrolase'],
          ['nucleolus', 'nucleolus'],
        ],
        'aic',
      ),
    ).toEqual(near([expected, 1]));
  });

  test('proteins take the best-match average, and have no score without an informative term', () => {
    const pairs = [
      ['sp|P1|A_HUMAN', 'P2'],
      ['P2', 'P1'],
      ['P1', 'P4'],
      ['P1', 'absent'],
    ];
    const expected = (kinase / 2 + kinase) / 2;
    expect(scores(pairs)).toEqual(near([expected, expected, Number.NaN, Number.NaN]));
  });

  test('SimDef finds terms alike that share words of their own or of their neighbours', () => {
    const [same, close, far] = scores(
      [
        ['kinase', 'kinase'],
        ['kinase', 'proteinKinase'],
        ['kinase', 'nucleus'],
      ],
      'simdef',
    );
    expect([same, close > 0.5 && close < 1, far]).toEqual([1, true, 0]);
  });

  test('cosine and hybrid use the vectors, and give no score to a term without one', () => {
    const pairs = [
      ['kinase', 'proteinKinase'],
      ['kinase', 'hydrolase'],
      ['kinase', 'nucleus'],
    ];
    expect(scores(pairs, 'cosine', '--vectors', 'vectors.txt')).toEqual(near([0.6, -1, Number.NaN]));
    expect(scores(pairs, 'hybrid', '--vectors', 'vectors.txt')).toEqual(near([0.6 * kinase, 0, Number.NaN]));
  });

  test.each([
    ['protein_a,protein_b\r\nP1,P2\r\nP2,P3\r\n'],
    ['Candidates\n\nleft;right;label\n"P1";"P2";1\nP2;P3;0\n'],
    [',protein_a,protein_b\n0,P1,P2\n1,P2,P3\n'],
    ['P1 P2\n\nP2 P3'],
  ])('pairs as people save them give the same scores (%#)', (text) => {
    const clean = run('P1\tP2\nP2\tP3\n').stdout;
    expect([rowsOf(clean).length, run(text).stdout]).toEqual([2, clean]);
  });

  test('what cannot be scored is refused with the cause', () => {
    expect(run(`P1\tP2\n${GO.kinase}\tP1\n`).stderr).toMatch(/line 2: expected two GO ids or two proteins/);
    expect(run('P1\tP2\n', 'cosine').stderr).toMatch(/--vectors/);
    const uneven = write(folder, 'uneven.txt', `${GO.kinase} 1 0\n${GO.nucleus} 1\n`);
    expect(run('P1\tP2\n', 'cosine', '--vectors', uneven).stderr).toMatch(/line 2: .* 1 numbers, not 2/);
  });
});

describe('encoding a tree of terms', () => {
  const folder = scratch();
  const id = (term) => `GO:${String(term + 1).padStart(7, '0')}`;
  const parentOf = (term) => Math.floor((term - 1) / 4);
  // Names spell the way down from the root, so that text encoders have something to read.
  const pathTo = (term) => (term === 0 ? '' : `${pathTo(parentOf(term))} ${'wxyz'[term % 4].repeat(term < 5 ? 5 : 1)}`);
  const stanza = (term) =>
    `[Term]\nid: ${id(term)}\nname: ${pathTo(term)}\nnamespace: biological_process\n${term ? `is_a: ${id(parentOf(term))}\n` : ''}`;
  write(folder, 'tree.obo', range(341).map(stanza).join('\n'));
  const encoding = (encoder, out) => [
    'encode',
    '--encoder',
    encoder,
    '--ontology',
    'tree.obo',
    '--dimensions',
    '16',
    '--backend',
    'wasm',
    '--model',
    TINY_BERT,
    '--out',
    out,
  ];

  const leaves = range(32).map((i) => 85 + 4 * i);
  write(folder, 'pairs', [1, 128].flatMap((gap) => leaves.map((leaf) => `${id(leaf)}\t${id(leaf + gap)}\n`)).join(''));
  const cosines = (encoder, out) => {
    succeed(folder, ...encoding(encoder, out));
    const table = succeed(
      folder,
      'similarity',
      'pairs',
      '--ontology',
      'tree.obo',
      '--measure',
      'cosine',
      '--vectors',
      out,
      '--out',
      '-',
    );
    return rowsOf(table).map(([, , score]) => Number(score));
  };

  test.each(ENCODER_NAMES)('%s puts siblings closer than terms of other branches', (encoder) => {
    const scores = cosines(encoder, `${encoder}.safetensors`);
    expect(
      areaUnderRoc(
        scores,
        scores.map((_, i) => i < leaves.length),
      ),
    ).toBeGreaterThan(0.85);
  });

  test('word2vec text holds the same vectors as safetensors', () => {
    expect(cosines('gcn', 'text.txt')).toEqual(cosines('gcn', 'binary').map((score) => expect.closeTo(score, 4)));
  });

  test.each(['bilstm', 'bert-as'])('%s goes on after a kill, to the same vectors', async (encoder) => {
    const [whole, resumed] = [`${encoder}.txt`, `${encoder}-resumed.txt`];
    succeed(folder, ...encoding(encoder, whole));
    const run = spawn(process.execPath, [BIN, ...encoding(encoder, resumed)], { cwd: folder });
    run.stderr.on('data', (text) => /^Step .*AUC/m.test(text) && run.kill('SIGKILL'));
    await once(run, 'close');
    expect(cli(folder, ...encoding(encoder, resumed)).stderr).toMatch(/Going on from step [1-9]/);
    expect(readFileSync(join(folder, resumed), 'utf8')).toBe(readFileSync(join(folder, whole), 'utf8'));
    expect(readdirSync(folder).filter((name) => name.includes('partial'))).toEqual([]);
  });
});
