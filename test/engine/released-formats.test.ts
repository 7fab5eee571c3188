// Files that each release has written must open whole.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { exportProject } from '../../src/main/engine/service/export/export.ts';
import { annotate } from '../../src/main/engine/service/make/annotate.ts';
import { mergeShards } from '../../src/main/engine/service/make/merge.ts';
import { revisit } from '../../src/main/engine/service/review/changes.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { PROJECT_FORMAT } from '../../src/main/engine/store/project/schema.ts';
import { host, quietTask, readRows, scratch } from '../support/world.ts';

const RELEASE = join(ROOT, 'test/fixtures/release-0.1.0');
const VAGUE = ['GO:0003824', 'GO:0043226'];
const NEW_CELLS = {
  acts_upstream_of_or_within: 'involved_in',
  'RO:0002264': 'RO:0002331',
  'DOI:10.1186/gb-2008-9-s1-s6': 'PMID:18613950',
};

const isCited = (row) => row.includes('PMID:22') || row.includes('PMID:44');

/** The release's export. Only the vague rows differ now, and the default relation and reference of uncited ones. */
function expected(name) {
  const rows = readRows(join(RELEASE, 'expected', name));
  // An acceptance on another tool's word now keeps its With/From.
  if (/\.(decisions|log)$/.test(name)) rows.find((row) => row.includes('orphan')).splice(-1, 1, 'Ontoscribe:tool.tsv');
  // A later single rejection overruled this one, so it no longer counts as standing.
  if (name === 'reviewed.decisions') return rows.filter((row) => `${row.slice(0, 3)}` !== 'r3,GO:0006417,accept');
  if (!/\.(gaf|gpad)$/.test(name)) return rows;
  return rows
    .filter((row) => !row.some((cell) => VAGUE.includes(cell)))
    .map((row) => (isCited(row) ? row : row.map((cell) => NEW_CELLS[cell] ?? cell)));
}

function copyOfRelease() {
  const folder = scratch();
  cpSync(RELEASE, folder, { recursive: true });
  return folder;
}

async function exported(file, format, access = 'read') {
  using review = new Review(file, access);
  await exportProject(review, { format, out: { path: `${file}.${format}`, replace: true } }, quietTask());
  const rows = readRows(`${file}.${format}`);
  // Columns have been added at the right, and what no longer stands is written as comments.
  if (format === 'decisions') return rows.filter(([id]) => id[0] !== '#').map((row) => row.slice(0, 11));
  return format === 'log' ? rows.map((row) => row.slice(0, 16)) : rows;
}

function inDatabase(file, read) {
  const db = new Database(file);
  try {
    return read(db);
  } finally {
    db.close();
  }
}

const versionOf = (file) => inDatabase(file, (db) => db.pragma('user_version', { simple: true }));
const columnsOf = (db) =>
  db
    .prepare(`SELECT s.type, s.name, c.name AS field, c.type AS fieldType, c."notnull", c.pk
      FROM sqlite_schema AS s LEFT JOIN pragma_table_info(s.name) AS c ORDER BY s.name, c.cid`)
    .all();

function annotateWith(folder, name, more = {}, notes = []) {
  const project = join(folder, name);
  const genome = { fasta: join(folder, 'genome.fasta'), taxon: 562, reference: join(folder, 'reference') };
  return annotate(host, { ...genome, project, backend: 'wasm', ...more }, quietTask(notes)).then(() => project);
}

describe('a project of format 1', () => {
  test.each([
    ['reviewed', ['gaf', 'gpad', 'scores', 'predicted', 'decisions', 'log']],
    ['imported', ['gaf', 'scores']],
    ['learned', ['gaf']],
  ])('%s gives the exports of its release, and changes only when it is opened for editing', async (name, formats) => {
    const file = join(copyOfRelease(), `${name}.ontoscribe`);
    for (const format of formats) expect(await exported(file, format)).toEqual(expected(`${name}.${format}`));
    expect(readFileSync(file).equals(readFileSync(join(RELEASE, `${name}.ontoscribe`)))).toBe(true);
    for (const format of formats) expect(await exported(file, format, 'write')).toEqual(expected(`${name}.${format}`));
    expect(versionOf(file)).toBe(2);
  });

  test('keeps its settings, known terms, outside evidence and what can be redone', async () => {
    using review = new Review(join(copyOfRelease(), 'reviewed.ontoscribe'), 'write');
    const { project } = review;
    expect(project.settings.savedFilters.map(({ name }) => name)).toEqual(['kinases']);
    expect(project.knownTerms(0).map((term) => project.termNames[term])).toEqual(['kinase']);
    expect(project.claims.of(4).map(({ source, score }) => [source, score])).toEqual([
      ['tool.tsv', 0.9],
      ['tool.tsv', 0.7],
    ]);
    expect((await revisit(host, review, 'redo', quietTask())).label).toBe('1 decisions from undone.tsv');
  });

  test('says once that it has been migrated', () => {
    const [file, notes] = [join(copyOfRelease(), 'reviewed.ontoscribe'), []];
    for (const access of ['read', 'write', 'write']) new Review(file, access, quietTask(notes))[Symbol.dispose]();
    expect(notes).toEqual([expect.stringMatching(/current format, which Ontoscribe 0.1.0 cannot open/)]);
  });

  test('has the tables of a new project after its migration', async () => {
    const folder = copyOfRelease();
    const old = join(folder, 'reviewed.ontoscribe');
    new Review(old, 'write')[Symbol.dispose]();
    expect(inDatabase(old, columnsOf)).toEqual(inDatabase(await annotateWith(folder, 'new'), columnsOf));
  });

  test('stays whole if its migration stops halfway', async () => {
    const file = join(copyOfRelease(), 'reviewed.ontoscribe');
    const [step] = PROJECT_FORMAT.migrations;
    const failing = vi.spyOn(PROJECT_FORMAT.migrations, '0').mockImplementation((db) => {
      step(db);
      throw new Error('stopped');
    });
    expect(() => new Review(file, 'write')).toThrow('stopped');
    failing.mockRestore();
    expect(versionOf(file)).toBe(1);
    expect(await exported(file, 'scores')).toEqual(expected('reviewed.scores'));
  });
});

describe('a reference of format 1', () => {
  test('gives the scores of its release, and its folder does not change', async () => {
    const folder = copyOfRelease();
    const project = await annotateWith(folder, 'bacterium');
    for (const format of ['scores', 'predicted'])
      expect(await exported(project, format)).toEqual(expected(`bacterium.${format}`));
    const undated = (rows) => rows.map((row) => row.with(13, ''));
    expect(undated(await exported(project, 'gaf'))).toEqual(undated(expected('bacterium.gaf')));
    const contents = (root) =>
      readdirSync(join(root, 'reference')).map((name) => readFileSync(join(root, 'reference', name), 'latin1'));
    expect(contents(folder)).toEqual(contents(RELEASE));
  });
});

test('shards from different versions of the model are not merged', async () => {
  const folder = copyOfRelease();
  const shards = [
    await annotateWith(folder, 'one', { shard: [1, 2] }),
    await annotateWith(folder, 'two', { shard: [2, 2] }),
  ];
  inDatabase(shards[1], (db) =>
    db.exec(`UPDATE meta SET value = json_set(value, '$.model', 'older') WHERE key = 'run'`),
  );
  expect(() => mergeShards(shards, join(folder, 'whole'), quietTask())).toThrow('different versions of the model');
});

test('a draft from another version of the model is started again, and one from this version is resumed', async () => {
  const folder = copyOfRelease();
  const whole = await annotateWith(folder, 'whole');
  for (const [name, change] of Object.entries({ same: 'value', older: "json_set(value, '$.model', 'older')" })) {
    cpSync(whole, join(folder, `${name}.partial`));
    inDatabase(join(folder, `${name}.partial`), (db) => db.exec(`UPDATE meta SET value = ${change} WHERE key = 'run'`));
    const notes = [];
    await annotateWith(folder, name, {}, notes);
    expect(notes.some((note) => note.startsWith('Resuming'))).toBe(name === 'same');
  }
});
