// Makes a checkout ready to run, from a bare Node 20: installs what is missing and builds what has changed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundledNode } from '../bin/bundled-node.js';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BUILD_INPUTS = [
  'package.json',
  'package-lock.json',
  'electron.vite.config.ts',
  'scripts/assemblyscript-plugin.ts',
  'bin/bundled-node.js',
];

/** @returns {void} */
export function setUp() {
  if (!isInstalled())
    step('Installing dependencies', 'npm', [
      'install',
      '--no-save',
      '--ignore-scripts',
      '--include=dev',
      '--include=optional',
      '--loglevel=error',
    ]);
  build();
}

/** @returns {void} */
export function build() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).map((name) =>
    join('src', name),
  );
  const hash = createHash('sha256');
  for (const name of [...BUILD_INPUTS, ...sources.sort()]) {
    if (statSync(join(ROOT, name)).isFile()) hash.update(name).update(readFileSync(join(ROOT, name)));
  }
  const stamp = join(ROOT, 'out', 'sources.sha256');
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  step('Building', bundledNode(), [
    join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js'),
    'build',
    '--logLevel',
    'error',
  ]);
  writeFileSync(stamp, digest);
}

/**
 * Compares the lock file with npm's own record of what it has installed.
 * @returns {boolean}
 */
function isInstalled() {
  const record = join(ROOT, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  /** @type {Record<string, { version?: string, optional?: boolean, devOptional?: boolean }>[]} */
  const [wanted, present] = [join(ROOT, 'package-lock.json'), record].map(
    (file) => JSON.parse(readFileSync(file, 'utf8')).packages,
  );
  return Object.entries(wanted).every(([path, { version, optional, devOptional }]) => {
    return path === '' || optional || devOptional || present[path]?.version === version;
  });
}

/**
 * Its output goes to standard error, which keeps a command's results clean.
 * @param {string} title
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
function step(title, command, args) {
  console.error(`${title}…`);
  const shell = command === 'npm' && process.platform === 'win32';
  if (spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], shell }).status !== 0)
    throw new Error(`${title} failed.`);
}
