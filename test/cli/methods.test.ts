import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { METHOD_NAMES, METHODS } from '../../src/main/contract/methods.ts';
import { killWhen } from '../support/killing.ts';
import { writeLabData } from '../support/lab-data.ts';
import { cli, GO, makeWorld, rowsOf, scratch, succeed, write } from '../support/world.ts';

describe("a project's method", () => {
  const folder = scratch();
  const exportOf = (project, format) => succeed(folder, 'export', project, '--format', format, '--out', '-');
  succeed(folder, 'annotate', '--sample', '--project', 'switched', '--backend', 'wasm');
  const [[, protein, , , goId]] = rowsOf(exportOf('switched', 'gaf'));
  succeed(folder, 'decide', 'switched', write(folder, 'no.tsv', `${protein}\t${goId}\treject\n`));

  test.each(METHOD_NAMES)('%s is the same by switching as by annotating, and keeps the decisions', (method) => {
    succeed(folder, 'annotate', '--sample', '--project', method, '--method', method, '--backend', 'wasm');
    expect(succeed(folder, 'method', 'switched', method)).toMatch(new RegExp(`^${method}\t.*in use`, 'm'));
    expect(exportOf('switched', 'scores') === exportOf(method, 'scores')).toBe(true);
    const gaf = cli(folder, 'export', 'switched', '--out', '-');
    expect([gaf.status, rowsOf(gaf.stdout).length > 100]).toEqual(
      METHODS[method].isConsistent ? [0, true] : [1, false],
    );
    expect(rowsOf(gaf.stdout).filter((row) => row[1] === protein && row[4] === goId)).toEqual([]);
  });
});

test('a method that lacks its training says what it needs', () => {
  const folder = makeWorld();
  write(folder, 'scores.tsv', `a\t${GO.proteinKinase}\t0.9\n`);
  const reconciling = (...more) =>
    cli(folder, 'reconcile', 'scores.tsv', '--ontology', 'go.obo', '--out', '-', '--method', ...more);
  expect(reconciling('bplr').stderr).toMatch(/--annotations/);
  expect(reconciling('clr', '--annotations', 'donors.gaf').stderr).toMatch(/--train-scores/);
  expect(cli(folder, 'method', 'genome.ontoscribe', 'bpal').stderr).toMatch(/too small/);
});

describe('learning from data', () => {
  const folder = scratch();
  const learning = writeLabData(folder);
  succeed(folder, ...learning, '--project', 'lab', '--threads', '2');
  const scores = succeed(folder, 'export', 'lab', '--format', 'scores', '--out', '-');

  test('predicts unannotated proteins well, and the same on any number of threads', () => {
    write(folder, 'scores.tsv', scores);
    const result = JSON.parse(
      succeed(folder, 'evaluate', 'scores.tsv', '--truth', 'truth.gaf', '--ontology', 'go.obo', '--json'),
    );
    expect(Math.min(result.MF.fmax, result.BP.fmax, result.CC.fmax, result.MF.macroAuc)).toBeGreaterThan(0.9);
    succeed(folder, ...learning, '--project', 'again', '--threads', '1');
    expect(succeed(folder, 'export', 'again', '--format', 'scores', '--out', '-')).toBe(scores);
  });

  test('a killed run goes on to the same result, and leaves nothing behind', async () => {
    const args = [...learning, '--project', 'killed'];
    const leftOver = () => readdirSync(folder).filter((name) => name.startsWith('killed.'));
    await killWhen(folder, args, () => leftOver().some((name) => existsSync(join(folder, name, '1.safetensors'))));
    expect(cli(folder, ...args).stderr).toMatch(/Going on from/);
    expect([succeed(folder, 'export', 'killed', '--format', 'scores', '--out', '-'), leftOver()]).toEqual([scores, []]);
  });

  test('gives an ordinary project, whose rows cite annotated neighbours', () => {
    succeed(folder, 'decide', 'lab', write(folder, 'no.tsv', `g304\t${GO.atpBinding}\treject\n`));
    const rows = rowsOf(succeed(folder, 'export', 'lab', '--out', '-')).filter((row) => row[1] === 'g304');
    expect(rows.map((row) => row[4])).toEqual(expect.arrayContaining([GO.proteinKinase, GO.nucleolus]));
    expect(rows.map((row) => row[4])).not.toContain(GO.atpBinding);
    expect(rows.flatMap((row) => row[7].split('|')).filter((id) => !(Number(id.split(':g')[1]) < 200))).toEqual([]);
  });

  test("another tool's out-of-fold scores train the Bayesian methods", () => {
    const options = [
      '--ontology',
      'go.obo',
      '--annotations',
      'train.gaf',
      '--train-scores',
      'scores.tsv',
      '--out',
      'bpal.tsv',
    ];
    succeed(folder, 'reconcile', 'scores.tsv', '--method', 'bpal', ...options);
    write(
      folder,
      'reversed.tsv',
      rowsOf(scores)
        .map(([id, term, score]) => `${id}\t${term}\t${1 - score}\n`)
        .join(''),
    );
    const { confirmed, measures } = JSON.parse(
      succeed(folder, 'compare', 'bpal.tsv', 'reversed.tsv', '--ontology', 'go.obo', '--truth', 'truth.gaf', '--json'),
    );
    expect(measures[0].MF.inconsistentEdges).toBe(0);
    expect(measures[0].MF.fmax).toBeGreaterThan(0.9);
    expect(confirmed.find(({ mode, recall }) => mode === 'joint' && recall === 0.5).winLoss).toEqual([1, -1]);
  });

  test("compares a project's methods", () => {
    const report = succeed(folder, 'compare', 'lab', '--truth', 'truth.gaf');
    expect(METHOD_NAMES.filter((method) => !report.includes(`\n${method}\tMF\t120\t`))).toEqual([]);
  });
});
