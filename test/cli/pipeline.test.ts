import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom, shuffled } from '../../src/main/engine/base/random.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import {
  BIN,
  cli,
  GO,
  host,
  makeWorld,
  QUERIES,
  randomProtein,
  readRows,
  rowsOf,
  scratch,
  succeed,
  toFasta,
  write,
  writeReferenceFiles,
} from '../support/world.ts';

const world = makeWorld();

const exportOf = (project, format, folder = world) =>
  succeed(folder, 'export', project, '--format', format, '--out', '-');
const annotating = (fasta, project, ...more) => [
  'annotate',
  fasta,
  '--reference',
  'reference',
  '--project',
  project,
  '--backend',
  'wasm',
  ...more,
];

function expectRefusal(run, message) {
  expect(run.status).toBe(1);
  expect(run.stderr).toMatch(message);
  expect(run.stderr).not.toMatch(/\n\s+at /);
}

function copyProject(name) {
  copyFileSync(join(world, 'genome.ontoscribe'), join(world, name));
  return name;
}

describe('annotate', () => {
  test('learns from experimental evidence only', () => {
    const scores = rowsOf(exportOf('genome.ontoscribe', 'scores'));
    expect(Number(scores.find(([protein, term]) => protein === 'q1' && term === GO.kinase)?.[2] ?? 0)).toBeLessThan(
      0.1,
    );
  });

  test("a homolog's term that the taxon forbids is not given, nor are its ancestors on its account", () => {
    succeed(world, ...annotating('genome.fasta', 'coli.ontoscribe', '--taxon', '562', '--gaf', 'coli.gaf'));
    const termsIn = (gaf) => readRows(join(world, gaf)).flatMap((row) => (row[1] === 'q0' ? row[4] : []));
    expect(termsIn('coli.gaf').sort()).toEqual([GO.proteinKinase, GO.atpBinding]);
    const forbidden = (format) => rowsOf(exportOf('coli.ontoscribe', format)).filter((row) => row[1] === GO.nucleolus);
    expect(forbidden('predicted').some((row) => row[2] > 0)).toBe(true);
    expect(new Set(forbidden('scores').map((row) => row[2]))).toEqual(new Set(['0']));
  });

  test('asks for a lineage that the reference lacks, and --lineage overrides one that it has', () => {
    expectRefusal(
      cli(world, ...annotating('genome.fasta', 'x.ontoscribe', '--taxon', '4896')),
      /no lineage for taxon 4896.*--lineage/,
    );
    succeed(world, ...annotating('genome.fasta', 'x.ontoscribe', '--taxon', '9606', '--lineage', '1,131567,2'));
    expect(exportOf('x.ontoscribe', 'gaf')).not.toContain(GO.nucleolus);
  });

  test('scores depend neither on the other proteins nor on the threads, and every protein is accounted for', () => {
    const others = [
      ['giant', randomProtein(seededRandom(5), 9000)],
      ['empty', ''],
      ['gnl|lab|1 =cmd <b>x</b>', QUERIES[0][1]],
      ['tiny', 'M'],
    ];
    write(world, 'mixed.fasta', toFasta([...others, ...QUERIES.toReversed()]));
    succeed(world, ...annotating('mixed.fasta', 'mixed.ontoscribe', '--taxon', '9606', '--threads', '3'));
    const own = (project) =>
      exportOf(project, 'scores')
        .split('\n')
        .filter((line) => /^(q\d|orphan)/.test(line))
        .sort();
    expect(own('mixed.ontoscribe')).toEqual(own('genome.ontoscribe'));
    expect(
      rowsOf(exportOf('mixed.ontoscribe', 'proteins'))
        .slice(1, 5)
        .map((row) => [row[0], row[1], row[4]]),
    ).toEqual([
      ['giant', 'giant', 'without evidence'],
      ['empty', 'empty', 'set aside'],
      ['gnl|lab|1', 'gnl_lab_1', 'annotated'],
      ['tiny', 'tiny', 'set aside'],
    ]);
    const [row] = rowsOf(exportOf('mixed.ontoscribe', 'gaf'));
    expect([row[1], row[9], decodeURIComponent(row[10])]).toEqual(['gnl_lab_1', "'=cmd <b>x</b>", 'gnl|lab|1']);
  });

  test('keeps a project on the same run, and refuses another run or another file', () => {
    const project = copyProject('kept.ontoscribe');
    succeed(world, 'decide', project, write(world, 'one.tsv', `q0\t${GO.atpBinding}\treject\n`));
    succeed(world, ...annotating('genome.fasta', project, '--taxon', '9606', '--gaf', 'kept.gaf'));
    expect(readFileSync(join(world, 'kept.gaf'), 'utf8')).not.toContain(GO.atpBinding);
    expectRefusal(
      cli(world, ...annotating('genome.fasta', project, '--taxon', '562')),
      /already holds a different run/,
    );
    expectRefusal(
      cli(world, ...annotating('genome.fasta', 'donors.gaf', '--taxon', '562')),
      /donors.gaf: is not an Ontoscribe/,
    );
    expectRefusal(
      cli(world, ...annotating('genome.fasta', 'new.ontoscribe', '--taxon', '562', '--gaf', 'donors.gaf')),
      /already exists/,
    );
  });

  test("never uses the sample's reference unasked", () => {
    expectRefusal(
      cli(world, 'annotate', 'genome.fasta', '--taxon', '9606', '--project', 'y'),
      /name one with --reference/,
    );
    expectRefusal(cli(world, 'annotate', 'genome.fasta', '--sample', '--project', 'y'), /brings its own/);
  });
});

describe('decide', () => {
  test('applies a whole table or none of it, and undo and redo follow', () => {
    const project = copyProject('decided.ontoscribe');
    const before = exportOf(project, 'gaf');
    const good = `q0\t${GO.kinase}\treject\ttoo far\n`;
    expectRefusal(
      cli(world, 'decide', project, write(world, 'bad.tsv', `${good}q9\t${GO.kinase}\taccept\n`)),
      /bad.tsv, line 2: .*"q9"/,
    );
    expect(exportOf(project, 'gaf')).toBe(before);
    succeed(world, 'decide', project, write(world, 'good.tsv', good));
    const after = exportOf(project, 'gaf');
    expect(after).not.toMatch(new RegExp(`${GO.proteinKinase}|NOT`));
    expect(exportOf(project, 'scores')).toBe(exportOf('genome.ontoscribe', 'scores'));
    succeed(world, 'undo', project);
    expect(exportOf(project, 'gaf')).toBe(before);
    expectRefusal(cli(world, 'undo', project), /nothing to undo/);
    succeed(world, 'redo', project);
    expect(exportOf(project, 'gaf')).toBe(after);
  });

  test('a merge with conflicts waits for a choice', () => {
    const project = copyProject('merged.ontoscribe');
    succeed(world, 'decide', project, write(world, 'mine.tsv', `q0\t${GO.atpBinding}\taccept\n`));
    const theirs = write(world, 'theirs.tsv', `q0\t${GO.atpBinding}\treject\n`);
    expectRefusal(cli(world, 'import-decisions', project, theirs), /Conflict on q0[\s\S]*--keep/);
    succeed(world, 'import-decisions', project, theirs, '--keep', 'theirs');
    expect(exportOf(project, 'gaf')).not.toContain(GO.atpBinding);
  });

  test('a file on standard input is merged, and its conflicts can be left open and settled by id', () => {
    const project = copyProject('piped.ontoscribe');
    succeed(world, 'decide', project, write(world, 'mine.tsv', `q0\t${GO.atpBinding}\taccept\n`));
    const merge = (verdict, goId, ...options) =>
      spawnSync(process.execPath, [BIN, 'import-decisions', project, '-', ...options], {
        cwd: world,
        input: `q0\t${goId}\t${verdict}\t\tterm\tBen\t\t2026-01-01T00:00:00Z\n`,
      }).status;
    expect([merge('reject', GO.nucleolus), merge('reject', GO.atpBinding, '--keep', 'both')]).toEqual([0, 0]);
    const [, [, , , theirs]] = rowsOf(succeed(world, 'conflicts', project));
    expect(rowsOf(succeed(world, 'conflicts', project, '--keep', theirs))).toHaveLength(1);
    const rows = rowsOf(succeed(world, 'export', project, '--out', '-')).filter((row) => row[1] === 'q0');
    expect(rows.map((row) => row[4]).sort()).toEqual([GO.proteinKinase, GO.nucleus]);
  });

  test('a second writer is refused, while readers go on', () => {
    const project = copyProject('shared.ontoscribe');
    using _first = new Review(join(world, project), 'write');
    expectRefusal(cli(world, 'decide', project, 'good.tsv'), /open for editing in another/);
    expect(exportOf(project, 'gaf')).toContain(GO.proteinKinase);
  });

  test('settings are checked, and reach the GAF', () => {
    const project = copyProject('named.ontoscribe');
    expectRefusal(cli(world, 'settings', project, '--orcid', '0000-0000-0000-0000'), /not a valid ORCID/);
    succeed(
      world,
      'settings',
      project,
      '--prefix',
      'LabDB',
      '--group',
      'Lab',
      '--method-reference',
      'PMID:1',
      '--orcid',
      '0000-0000-0000-0001',
      '--threshold',
      '0,45',
    );
    expect(JSON.parse(succeed(world, 'settings', project)).threshold).toBe(0.45);
    const [row] = rowsOf(exportOf(project, 'gaf'));
    expect([row[0], row[5], row[14]]).toEqual(['LabDB', 'PMID:1', 'Lab']);
  });
});

test("search writes BLAST's twelve columns", () => {
  const rows = rowsOf(succeed(world, 'search', 'genome.fasta', '--reference', 'reference', '--out', '-'));
  expect(rows).toHaveLength(48);
  expect(
    rows.every((row) => row.length === 12 && row[1].startsWith(`sp|P${row[0][1]}`) && Number(row[10]) < 1e-3),
  ).toBe(true);
});

test('evaluate prints JSON', () => {
  write(world, 'scores.tsv', exportOf('genome.ontoscribe', 'scores'));
  const truth = write(world, 'truth.tsv', `q1\t${GO.hydrolase}\nq1\t${GO.ribosome}\n`);
  const result = JSON.parse(
    succeed(world, 'evaluate', 'scores.tsv', '--truth', truth, '--ontology', 'go.obo', '--json'),
  );
  expect(result).toMatchObject({ MF: { fmax: 1 }, BP: { proteins: 0 }, CC: { fmax: 1, smin: 0, aupr: 1 } });
});

test('doctor names the back end in use, and one asked for by name never falls back', () => {
  const { used, backends } = JSON.parse(succeed(world, 'doctor', '--json'));
  expect(used).toBe(backends.find((backend) => backend.works).name);
  const run = cli(world, ...annotating('genome.fasta', 'gpu.ontoscribe', '--taxon', '562', '--backend', 'cuda'));
  expect(run.status === 0).toBe(backends[0].works);
  expect(run.stderr).toMatch(backends[0].works ? /Back end: cuda/ : /cannot be used. cuda: /);
});

test('a build repeats exactly, and never changes an existing reference', () => {
  const folder = scratch();
  const build = writeReferenceFiles(folder);
  succeed(folder, ...build, '--threads', '1', '--out', 'again');
  expect(readFileSync(join(folder, 'again/manifest.json'), 'utf8')).toBe(
    readFileSync(join(world, 'reference/manifest.json'), 'utf8'),
  );
  expect(existsSync(join(folder, 'again.partial'))).toBe(false);
  expectRefusal(cli(folder, ...build, '--out', 'again'), /already exists/);
});

test('a reference of two proteins, too small for a network, still annotates', () => {
  const folder = scratch();
  write(folder, 'two.fasta', toFasta(QUERIES.slice(0, 2)));
  write(folder, 'two.tsv', `q0\t${GO.proteinKinase}\nq1\t${GO.hydrolase}\n`);
  succeed(
    folder,
    'reference',
    'build',
    '--ontology',
    join(world, 'go.obo'),
    '--sequences',
    'two.fasta',
    '--annotations',
    'two.tsv',
    '--out',
    'reference',
  );
  const gaf = succeed(
    folder,
    ...annotating('two.fasta', 'two.ontoscribe', '--taxon', '5', '--lineage', '1,2', '--gaf', '-'),
  );
  expect(rowsOf(gaf).map((row) => [row[1], row[4]])).toEqual([
    ['q0', GO.proteinKinase],
    ['q1', GO.hydrolase],
  ]);
});

test('damaged and newer files are refused clearly', () => {
  cpSync(join(world, 'reference'), join(world, 'cut'), { recursive: true });
  truncateSync(join(world, 'cut', 'index.safetensors'), 100);
  expectRefusal(cli(world, 'search', 'genome.fasta', '--reference', 'cut', '--out', '-'), /reference is damaged/);
  const db = new Database(join(world, copyProject('future.ontoscribe')));
  db.pragma('user_version = 99');
  db.close();
  expectRefusal(cli(world, 'export', 'future.ontoscribe', '--out', '-'), /newer Ontoscribe/);
  expectRefusal(cli(world, 'export', 'absent.ontoscribe', '--out', '-'), /absent.ontoscribe: no such file/);
});

describe('the sample', () => {
  const reference = join(host.sampleFolder, 'reference');
  const records = readFileSync(join(host.sampleFolder, 'proteins.fasta'), 'utf8').split('>').slice(1);
  const sequences = records.map((record) => record.split('\n').slice(1).join(''));
  const genome = (fasta, project) => [
    'annotate',
    fasta,
    '--taxon',
    '243273',
    '--reference',
    reference,
    '--project',
    project,
    '--backend',
    'wasm',
  ];
  const proteinsIn = (gaf) => new Set(rowsOf(gaf).map((row) => row[1])).size;

  test('annotates over 100 proteins, says what it is for, and has no child above its parent', () => {
    const folder = scratch();
    succeed(folder, 'annotate', '--sample', '--project', 'sample.ontoscribe');
    const gaf = exportOf('sample.ontoscribe', 'gaf', folder);
    expect(proteinsIn(gaf)).toBeGreaterThan(100);
    expect(gaf).toContain('only for trying Ontoscribe');
    using review = new Review(join(folder, 'sample.ontoscribe'), 'read');
    const scores = new Map(
      rowsOf(exportOf('sample.ontoscribe', 'scores', folder)).map((row) => [`${row[0]} ${row[1]}`, Number(row[2])]),
    );
    const { ontology } = review.project;
    const violations = [...scores].filter(([key, score]) => {
      const [protein, goId] = key.split(' ');
      const { isA, partOf } = ontology.terms[ontology.find(goId)];
      return [...isA, ...partOf].some((parent) => !(scores.get(`${protein} ${ontology.terms[parent].id}`) >= score));
    });
    expect([scores.size > 10_000, violations]).toEqual([true, []]);
  });

  test('shuffled sequences get next to no rows', () => {
    const folder = scratch();
    const random = seededRandom(1);
    write(
      folder,
      'decoys.fasta',
      toFasta(sequences.map((sequence, i) => [`d${i}`, shuffled(sequence, random).join('')])),
    );
    succeed(folder, ...genome('decoys.fasta', 'decoys.ontoscribe'));
    expect(proteinsIn(exportOf('decoys.ontoscribe', 'gaf', folder))).toBeLessThanOrEqual(0.02 * sequences.length);
  });

  test('a run that is interrupted, and then killed, goes on to the same result', async () => {
    const folder = scratch();
    write(
      folder,
      'many.fasta',
      toFasta([0, 1, 2, 3, 4].flatMap((copy) => sequences.map((sequence, i) => [`p${copy}.${i}`, sequence]))),
    );
    succeed(folder, ...genome('many.fasta', 'whole.ontoscribe'));
    const sizeOf = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
    // On Windows, only a console can send Ctrl-C.
    for (const signal of process.platform === 'win32' ? ['SIGKILL'] : ['SIGINT', 'SIGKILL']) {
      const enough = Math.max(sizeOf('stopped.ontoscribe.partial'), sizeOf('whole.ontoscribe') / 2);
      const child = spawn(process.execPath, [BIN, ...genome('many.fasta', 'stopped.ontoscribe'), '--threads', '1'], {
        cwd: folder,
      });
      await vi.waitUntil(() => sizeOf('stopped.ontoscribe.partial') > enough, { timeout: 240_000, interval: 20 });
      child.kill(signal);
      expect(await once(child, 'exit')).toEqual([null, signal]);
      expect(readdirSync(folder)).not.toContain('stopped.ontoscribe');
    }
    expect(cli(folder, ...genome('many.fasta', 'stopped.ontoscribe')).stderr).toMatch(/Resuming/);
    expect(exportOf('stopped.ontoscribe', 'scores', folder) === exportOf('whole.ontoscribe', 'scores', folder)).toBe(
      true,
    );
  });
});
