// What is on disk survives mistakes, kills, races and damage.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { writeOutput } from '../../src/main/engine/base/output.ts';
import { temporaryPath } from '../../src/main/engine/base/temporary.ts';
import { exportProject } from '../../src/main/engine/service/export/export.ts';
import { mergeShards } from '../../src/main/engine/service/make/merge.ts';
import { keepCopy, salvage } from '../../src/main/engine/service/review/recovery.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { Reservation } from '../../src/main/engine/store/project/reservation.ts';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { annotated, cited, openCopy } from '../support/workbench.ts';
import {
  BIN,
  cli,
  GO,
  host,
  makeWorld,
  QUERIES,
  quietTask,
  readRows,
  scratch,
  toFasta,
  write,
} from '../support/world.ts';

const world = makeWorld();
const original = join(world, 'genome.ontoscribe');

async function gafOf(file) {
  using review = new Review(file, 'read');
  const path = join(scratch(), 'out.gaf');
  await exportProject(review, { format: 'gaf', out: { path } }, quietTask());
  return readRows(path);
}

describe('an output never replaces', () => {
  test('a project or a reference', async () => {
    const app = openCopy(original);
    cpSync(join(world, 'reference'), join(app.folder, 'reference'), { recursive: true });
    copyFileSync(original, join(app.folder, 'other.gaf'));
    for (const name of [
      'other.gaf',
      'reference/manifest.json',
      'reference/reference.sqlite',
      'reference/index.safetensors',
    ]) {
      const file = join(app.folder, name);
      const before = readFileSync(file);
      await expect(app.export({ format: 'gaf', file })).rejects.toThrow(/never replaced/);
      await expect(app.saveImage({ file, bytes: new Uint8Array(1) })).rejects.toThrow(/never replaced/);
      expect(readFileSync(file).equals(before)).toBe(true);
    }
  });

  test('another project, even by force', () => {
    const folder = scratch();
    copyFileSync(original, join(folder, 'other.ontoscribe'));
    const run = cli(folder, 'annotate', '--sample', '--project', 'new', '--gaf', 'other.ontoscribe', '--force');
    expect([run.status, run.stderr]).toEqual([1, expect.stringMatching(/never replaced/)]);
    expect(readFileSync(join(folder, 'other.ontoscribe')).equals(readFileSync(original))).toBe(true);
  });

  test("its run's input, or the project's", async () => {
    const app = openCopy(original);
    const scores = write(app.folder, 'scores.tsv', `q0\t${GO.kinase}\t0.9\n`);
    const run = cli(world, 'reconcile', scores, '--ontology', 'go.obo', '--method', 'max', '--out', scores, '--force');
    expect([run.status, run.stderr]).toEqual([1, expect.stringMatching(/is an input of this run/)]);
    expect(readRows(scores)).toHaveLength(1);
    await expect(app.export({ format: 'gaf', file: write(app.folder, 'genome.fasta', '>q0') })).rejects.toThrow(
      /project's input/,
    );
    // An earlier call's input may be replaced by a later one.
    const known = await app.save('gaf');
    await app.loadKnown({ file: known });
    expect(await app.export({ format: 'gaf', file: known })).toBeGreaterThan(0);
  });
});

describe('an export reads one state', () => {
  test('whatever another process wants to write', () => {
    const app = openCopy(original);
    app[Symbol.dispose]();
    const other = new Database(app.project, { timeout: 0 });
    const commit = () => other.exec('DELETE FROM reconciled');
    {
      using review = new Review(app.project, 'read');
      expect(commit).toThrow(/locked/);
      expect(review.project.scores(0).terms.length).toBeGreaterThan(0);
    }
    expect(commit).not.toThrow();
  });

  test('whatever is decided in the same window', async () => {
    const app = openCopy(original);
    const writing = app.save('gaf');
    expect(() => app.single(0, 'kinase', 'reject')).toThrow(/export is being written/);
    await writing;
    app.single(0, 'kinase', 'reject');
  });
});

describe("a killed writer's journal", () => {
  /** Leaves the project half-changed, beside the journal that would put it back. */
  function killWriter(file) {
    const script = `
      import { Project } from '${join(ROOT, 'src/main/engine/store/project/project.ts')}';
      const project = new Project(process.argv[1], 'write');
      project.db.pragma('cache_size = 1');
      project.write(() => {
        project.db.exec("UPDATE reconciled SET scores = zeroblob(90000); DELETE FROM decision; UPDATE donor SET place = 0");
        process.kill(process.pid, 'SIGKILL');
      });`;
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', script, file]).signal).toBe('SIGKILL');
    expect(existsSync(`${file}-journal`)).toBe(true);
  }

  async function reviewed() {
    using app = openCopy(original);
    for (const protein of [0, 1, 2]) app.single(protein, 'translation', 'accept', cited('IDA', 'PMID:1'));
    return { ...app, rows: await app.gaf() };
  }

  test('puts its own project back', async () => {
    const { project, rows } = await reviewed();
    killWriter(project);
    expect(await gafOf(project)).toEqual(rows);
  });

  test('never meets a restored backup', async () => {
    const { project } = await reviewed();
    killWriter(project);
    copyFileSync(original, project);
    await gafOf(project);
    expect(readFileSync(project).equals(readFileSync(original))).toBe(true);
  });

  test('never meets a new project of that name', async () => {
    const { project } = await reviewed();
    killWriter(project);
    copyFileSync(`${project}-journal`, join(world, 'again.ontoscribe-journal'));
    const again = await annotated(world, 'again', QUERIES);
    expect(existsSync(`${again}-journal`)).toBe(false);
    expect(await gafOf(again)).toEqual(await gafOf(original));
  });
});

describe('two runs cannot share a draft', () => {
  test('while one has the name, neither a run nor a merge can start', async () => {
    const shards = [
      await annotated(world, 'one', QUERIES, { shard: [1, 2] }),
      await annotated(world, 'two', QUERIES, { shard: [2, 2] }),
    ];
    const file = join(world, 'taken.ontoscribe');
    {
      using _ = new Reservation(file);
      await expect(annotated(world, 'taken', QUERIES)).rejects.toThrow(/Another run is making/);
      expect(() => mergeShards(shards, file, quietTask())).toThrow(/Another run is making/);
    }
    mergeShards(shards, file, quietTask());
    expect(readdirSync(world).filter((name) => name.startsWith('taken.ontoscribe'))).toEqual(['taken.ontoscribe']);
  });

  test('of two that start together, one makes the project and exports its own genome', async () => {
    const folder = scratch();
    const runs = ['a', 'b'].map(async (name) => {
      write(folder, `${name}.fasta`, toFasta([[name, QUERIES[0][1]]]));
      const options = [
        '--taxon',
        '9606',
        '--reference',
        join(world, 'reference'),
        '--backend',
        'wasm',
        '--project',
        'p',
        '--gaf',
        `${name}.gaf`,
      ];
      const [status] = await once(
        spawn(process.execPath, [BIN, 'annotate', `${name}.fasta`, ...options], { cwd: folder, stdio: 'ignore' }),
        'exit',
      );
      return status === 0 ? [name, readRows(join(folder, `${name}.gaf`))[0][1]] : [];
    });
    const [name, exported, ...more] = (await Promise.all(runs)).flat();
    expect([exported, more]).toEqual([name ?? 'a', []]);
  });
});

describe('a damaged project', () => {
  function damage(file, table, page = (pages) => pages.at(-1)) {
    const db = new Database(file);
    const pages = db.prepare("SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf'").pluck().all(table);
    const size = db.pragma('page_size', { simple: true });
    db.close();
    writeFileSync(file, readFileSync(file).fill(0xa5, (page(pages) - 1) * size, page(pages) * size));
  }

  async function salvaged(file) {
    const path = join(scratch(), 'salvaged.tsv');
    return { path, ...(await salvage(file, { path }, quietTask())) };
  }

  test.each(['protein', 'go_part', 'predictions', 'evidence', 'donor', 'meta', 'action'])(
    'with a bad page of %s is named, and gives up every decision',
    async (table) => {
      const app = openCopy(original);
      app.single(0, 'translation', 'accept', { ...cited('IDA', 'PMID:22'), comment: 'figure 2' });
      app.single(1, 'hydrolase', 'reject');
      await app.undo();
      const rows = await app.gaf();
      app[Symbol.dispose]();
      damage(app.project, table);
      await expect(gafOf(app.project)).rejects.toThrow(
        `${app.project}: is damaged. "ontoscribe salvage ${app.project}`,
      );
      const { path, decisions } = await salvaged(app.project);
      const fresh = openCopy(original);
      await fresh.mergeDecisions({ file: path, keep: 'mine', apply: true });
      expect([decisions, await fresh.gaf()]).toEqual([1, rows]);
    },
  );

  test.each([
    ['donor_block', 'items'],
    ['go_part', 'value'],
    ['predictions', 'terms'],
  ])('with other bytes in %s is named too', async (table, column) => {
    const file = join(scratch(), 'changed.ontoscribe');
    copyFileSync(original, file);
    new Database(file).exec(`UPDATE ${table} SET ${column} = substr(${column}, 1, length(${column}) - 1)`).close();
    await expect(gafOf(file)).rejects.toThrow(`${file}: is damaged.`);
  });

  test('with a bad page in its log, or cut short, gives the rest and says so', async () => {
    const app = openCopy(original);
    for (let i = 0; i < 200; i++) app.single(0, 'kinase', 'comment', { comment: `note ${i}` });
    app[Symbol.dispose]();
    const short = join(app.folder, 'short.ontoscribe');
    copyFileSync(app.project, short);
    truncateSync(short, readFileSync(short).length - 3 * 8192);
    damage(app.project, 'decision', (pages) => pages[1]);
    for (const file of [app.project, short]) {
      const { decisions, isWhole } = await salvaged(file);
      expect([isWhole, decisions > 80 && decisions < 200]).toEqual([false, true]);
    }
    expect(readFileSync((await salvaged(app.project)).path, 'utf8')).toMatch(/note 0\t[\s\S]*note 199\t/);
  });

  test('of release 0.1.0 gives its standing decisions too', async () => {
    const release = join(ROOT, 'test/fixtures/release-0.1.0');
    const file = join(scratch(), 'old.ontoscribe');
    copyFileSync(join(release, 'reviewed.ontoscribe'), file);
    damage(file, 'predictions');
    const rows = readRows((await salvaged(file)).path).map((row) => row.slice(0, 11));
    expect(rows).toEqual(readRows(join(release, 'expected/reviewed.decisions')));
  });
});

test('a project that cannot be written says so as it opens', () => {
  const file = join(scratch(), 'locked.ontoscribe');
  copyFileSync(original, file);
  chmodSync(file, 0o444);
  const script = `
    import { Project } from '${join(ROOT, 'src/main/engine/store/project/project.ts')}';
    console.log(new Project(process.argv[1], 'write').isReadOnly);`;
  // Root may write anything, unless it gives that up.
  const [program, ...start] = [
    ...(process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []),
    process.execPath,
  ];
  expect(`${spawnSync(program, [...start, '--input-type=module', '-e', script, file]).stdout}`).toBe('true\n');
});

test('the app keeps a few recent copies of the decisions', async () => {
  const { folder, project, [Symbol.dispose]: close } = openCopy(original);
  close();
  const root = join(folder, 'copies');
  const engine = engineHandlers(host, () => {}, root);
  engine.open({ project });
  engine.decide({
    choices: [{ protein: 0, term: engine.searchTerms({ text: GO.kinase })[0].term, verdict: 'reject' }],
  });
  const copies = () => readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.tsv'));
  await vi.waitFor(() => expect(copies()).toHaveLength(1), 60_000);
  const fresh = openCopy(original);
  expect(await fresh.mergeDecisions({ file: join(root, copies()[0]), keep: 'mine', apply: true })).toMatchObject({
    taken: 1,
  });
  using review = new Review(project, 'read');
  for (let day = 1; day <= 7; day++) await keepCopy(review, root, quietTask().signal, new Date(Date.UTC(2100, 0, day)));
  expect(
    copies()
      .map((name) => basename(name).slice(8, 10))
      .sort(),
  ).toEqual(['03', '04', '05', '06', '07']);
});

test("a killed run's temporary files are cleared, and a live one's are not", async () => {
  const folder = scratch();
  const script = `
    import { writeOutput } from '${join(ROOT, 'src/main/engine/base/output.ts')}';
    const text = function* () { process.kill(process.pid, 'SIGKILL'); };
    await writeOutput({ path: process.argv[1] }, text(), new AbortController().signal);`;
  spawnSync(process.execPath, ['--input-type=module', '-e', script, join(folder, 'killed.gaf')]);
  const [left] = readdirSync(folder);
  expect(left).toMatch(/^\.killed\.gaf.*\.tmp$/);
  const live = temporaryPath(folder, '.live');
  writeFileSync(live, '');
  await writeOutput({ path: join(folder, 'next.gaf') }, ['text'], quietTask().signal);
  expect(readdirSync(folder).sort()).toEqual([basename(live), 'next.gaf']);
});
