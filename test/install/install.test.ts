// Every install step of the docs and of `doctor`, on npm 12, by an ordinary user with an empty home folder.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { version } from '../../package.json';
import { TOOLS_ELECTRON } from '../../scripts/electron.ts';
import { ROOT } from '../../scripts/setup.js';
import { readRows } from '../support/world.ts';

vi.setConfig({ testTimeout: 600_000 });

const NOBODY = 65534;
const AS_USER = ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
// Not among the scratch folders, which only their maker may enter.
const home = mkdtempSync(join(tmpdir(), 'ontoscribe-user-'));
const [clone, electron] = ['clone', 'electron'].map((name) => join(home, name));

const requests = [];
/** Stands in for every download site, and has nothing. */
const server = createServer((request, response) => {
  requests.push(request.url);
  response.writeHead(404).end();
});

const SYSTEM_PATH = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /CERT|PROXY/i.test(name))),
  HOME: home,
  PATH: [join(home, 'npm/node_modules/.bin'), join(home, 'node'), ...SYSTEM_PATH].join(delimiter),
  npm_config_registry: execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim(),
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
};

function start(cwd, script, { more = {}, prefix = [] } = {}) {
  const [program, ...args] = [...prefix, ...AS_USER, 'sh', '-ec', script];
  const child = spawn(program, args, { cwd, env: { ...env, ...more }, detached: true });
  const run = { child, output: '', ended: once(child, 'close').then(([status]) => status) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  return run;
}

async function succeed(cwd, script, options) {
  const run = start(cwd, script, options);
  expect(await run.ended, run.output).toBe(0);
  return run.output;
}

/** The command that starts like this, as a page gives it. */
const documented = (page, start) => new RegExp(`${start}[^\`#\n]*`).exec(readFileSync(join(ROOT, page), 'utf8'))[0];
const expectSampleGaf = (folder) => expect(readRows(join(folder, 'sample.gaf')).length).toBeGreaterThan(100);

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const mirror = `http://127.0.0.1:${server.address().port}/`;
  Object.assign(env, { ELECTRON_MIRROR: mirror, TFJS_NODE_CDN_STORAGE: mirror });
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of `${files}`.split('\0').filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(clone, file));
  cpSync(join(ROOT, '.tools/npm/'), join(home, 'npm'), { recursive: true, verbatimSymlinks: true });
  cpSync(TOOLS_ELECTRON, electron, { recursive: true, verbatimSymlinks: true });
  cpSync(process.execPath, join(home, 'node/node'));
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, home]);
  await succeed(
    clone,
    'git init -q && git add . && git -c user.name=test -c user.email=test@example.org commit -qm test',
  );
  expect(await succeed(home, 'npm --version')).toMatch(/^12\./);
});

afterAll(() => {
  server.close();
  rmSync(home, { recursive: true });
});

test('npm start installs and builds a new clone, and shows why Electron could not be downloaded', async () => {
  const run = start(clone, documented('README.md', 'npm start'));
  expect(await run.ended).toBe(1);
  expect(run.output).toMatch(/Installing.*Building.*404.*Electron could not be downloaded/s);
});

test("the README's second command annotates the sample, on the system's own Node", async () => {
  await succeed(clone, documented('README.md', 'npm run -s cli'), { more: { PATH: SYSTEM_PATH.join(delimiter) } });
  expectSampleGaf(clone);
});

/** As on Ubuntu 24.04, the user can make no namespace. The limit holds only inside a namespace of the test's own. */
const NO_NAMESPACES = [
  ...['unshare', '--user', 'sh', '-c', 'echo; read mapped; exec "$@"', 'sh'],
  ...['sh', '-c', 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"', 'sh'],
];

/** Runs `npm start` until its page has had the sample annotated. */
async function openApp({ hasNamespaces }) {
  const settings = join(home, '.config');
  rmSync(settings, { recursive: true, force: true });
  const run = start(clone, 'xvfb-run -a npm start -- --disable-gpu', {
    more: { ELECTRON_OVERRIDE_DIST_PATH: electron },
    prefix: hasNamespaces ? [] : NO_NAMESPACES,
  });
  const { pid, stdin, stdout } = run.child;
  try {
    if (!hasNamespaces) {
      await once(stdout, 'data');
      for (const map of ['uid_map', 'gid_map']) writeFileSync(`/proc/${pid}/${map}`, '0 0 65536');
      stdin.write('\n');
    }
    const sample = join(settings, `Ontoscribe/sample-${version}.ontoscribe`);
    await vi.waitUntil(() => existsSync(sample) || run.child.exitCode !== null, 120_000);
    expect(existsSync(sample), run.output).toBe(true);
    const processes = `${execFileSync('pgrep', ['--session', `${pid}`])}`.trim().split('\n');
    const { stdout: states } = spawnSync(
      'cat',
      processes.map((each) => `/proc/${each}/status`),
      { encoding: 'utf8' },
    );
    // Only the sandbox gives a process a second id, in a namespace of its own.
    return { output: run.output, isSandboxed: /^NSpid:\t\d+\t/m.test(states) };
  } finally {
    if (run.child.exitCode === null) process.kill(-pid, 'SIGTERM');
    await run.ended;
  }
}

test('npm start opens the app on the sample, in its sandbox', async () => {
  expect(await openApp({ hasNamespaces: true })).toEqual({
    isSandboxed: true,
    output: expect.not.stringContaining('WITHOUT'),
  });
});

test('where the sandbox is refused, the app starts, says so, and gives a step that brings it back', async () => {
  const { output, isSandboxed } = await openApp({ hasNamespaces: false });
  expect([isSandboxed, output]).toEqual([false, expect.stringContaining("WITHOUT Chromium's sandbox")]);
  execFileSync('sh', ['-c', /sudo .*/.exec(output)[0].replaceAll('sudo ', '')]);
  expect((await openApp({ hasNamespaces: false })).isSandboxed).toBe(true);
});

test.each([
  ['TARBALL', async () => join(clone, (await succeed(clone, 'npm pack --silent')).trim())],
  ['GIT-URL', async () => `git+file://${clone}`],
])('an install from a %s annotates the sample', async (name, locate) => {
  const install = documented('docs/guide/install.md', `npm install [\\w =-]*${name}`).replace(name, await locate());
  const annotate = 'npx --no ontoscribe annotate --sample --project sample.ontoscribe --gaf sample.gaf';
  await succeed(home, `mkdir ${name}; cd ${name}; echo {} > package.json; ${install}; ${annotate}`);
  expectSampleGaf(join(home, name));
});

test("doctor's step for TensorFlow, which is that of the docs, goes as far as to download the library", async () => {
  const [step] = /npm install .*/.exec(await succeed(clone, 'npm run -s cli -- doctor'));
  expect(step.replace(`"${home}/.ontoscribe"`, '~/.ontoscribe')).toBe(
    documented('docs/back-ends.md', 'npm install --'),
  );
  await start(home, step).ended;
  expect(requests.at(-1)).toMatch(/libtensorflow-gpu-linux/);
});
