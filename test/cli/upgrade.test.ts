import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { cli, GO, host, makeWorld, OBO, QUERIES, rowsOf, succeed, toFasta, write } from '../support/world.ts';

const RENAMED = 'GO:0099999';

test('decisions follow a protein by its sequence and a term by its id, and the rest return to the queue', async () => {
  const folder = makeWorld();
  const run = (...args) => succeed(folder, ...args);
  const decisions = [
    ['q0', GO.atpBinding, 'reject', 'follows its new id'],
    ['q0', GO.nucleolus, 'accept', 'obsolete'],
    ['q1', GO.hydrolase, 'reject', 'changed'],
    ['q2', GO.dimerization, 'reject', 'gone'],
    ['q3', GO.regulation, 'accept', 'no longer predicted'],
  ];
  run(
    'decide',
    'genome.ontoscribe',
    write(folder, 'old.tsv', decisions.map((cells) => `${cells.join('\t')}\n`).join('')),
  );
  run('settings', 'genome.ontoscribe', '--group', 'Lab');
  const before = readFileSync(join(folder, 'genome.ontoscribe'));

  const obo = OBO.replace(`id: ${GO.atpBinding}`, `id: ${RENAMED}\nalt_id: ${GO.atpBinding}`).replace(
    'name: nucleolus',
    `name: nucleolus\nis_obsolete: true\nconsider: ${GO.complex}`,
  );
  write(folder, 'next.obo', obo);
  write(folder, 'next.gaf', readFileSync(join(folder, 'donors.gaf'), 'utf8').replaceAll(GO.regulation, GO.translation));
  run(
    'reference',
    'build',
    '--ontology',
    'next.obo',
    '--sequences',
    'donors.fasta',
    '--annotations',
    'next.gaf',
    '--backend',
    'wasm',
    '--out',
    'next',
  );
  write(
    folder,
    'next.fasta',
    toFasta([
      ['new3', QUERIES[3][1]],
      ['q1', `${QUERIES[1][1]}AAK`],
      ['new0', QUERIES[0][1]],
    ]),
  );
  const upgrade = [
    'upgrade',
    'genome.ontoscribe',
    '--reference',
    'next',
    '--proteins',
    'next.fasta',
    '--project',
    'new.ontoscribe',
  ];

  const preview = run(...upgrade);
  expect(
    rowsOf(preview)
      .slice(0, 5)
      .map(([, count]) => Number(count)),
  ).toEqual([3, 2, 1, 2, 1]);
  expect(cli(folder, 'export', 'new.ontoscribe', '--out', '-').stderr).toMatch(/no such file/);
  vi.stubEnv('ONTOSCRIBE_REFERENCE', 'next');
  expect(run(...upgrade.toSpliced(2, 2), '--apply')).toBe(preview);
  vi.unstubAllEnvs();
  expect(readFileSync(join(folder, 'genome.ontoscribe')).equals(before)).toBe(true);
  expect(cli(folder, ...upgrade, '--apply').stderr).toMatch(/holds decisions already/);

  const exported = (format) => rowsOf(run('export', 'new.ontoscribe', '--format', format, '--out', '-'));
  expect(
    exported('decisions')
      .slice(1)
      .map((row) => row.slice(0, 4)),
  ).toEqual([
    ['new0', RENAMED, 'reject', 'follows its new id'],
    ['new0', GO.complex, 'return', 'obsolete'],
    ['q1', GO.hydrolase, 'reject', 'changed'],
    ['q1', GO.hydrolase, 'return', 'changed'],
    ['new3', GO.regulation, 'accept', 'no longer predicted'],
  ]);
  const kept = exported('gaf').find((row) => row[4] === GO.regulation);
  expect([kept[1], kept[7], kept[14]]).toEqual(['new3', expect.stringMatching(/^UniProtKB:P3/), 'Lab']);
  const engine = engineHandlers(host, () => {});
  engine.open({ project: join(folder, 'new.ontoscribe') });
  const { rows } = engine.queue({
    mode: 'confidence',
    filter: { status: 'returned' },
    stamp: 0,
    offset: 0,
    limit: 9,
  });
  expect(rows.map(({ protein, term, suggestion }) => [protein.id, term.goId, suggestion.status]).sort()).toEqual([
    ['new0', GO.complex, 'returned'],
    ['q1', GO.hydrolase, 'returned'],
  ]);
  expect((await engine.undo()).label).toMatch(/5 decisions from old.tsv/);
});
