// Makes a checkout ready to run: installs what is missing and builds what has changed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ADDRESS_LIMIT_ENV } from '../bin/address-limit.js';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const INSTALL = 'npm install --no-save --ignore-scripts --include=dev --include=optional --loglevel=error';
const BUILD_INPUTS = [
  'package.json',
  'package-lock.json',
  'electron.vite.config.ts',
  'scripts/assemblyscript-plugin.ts',
  'bin/address-limit.js',
  'bin/bundled-node.js',
];

/** @returns {void} */
export function setUp() {
  // Through a shell, because on Windows npm is a batch file.
  if (!isInstalled()) step('Installing dependencies', INSTALL, [], { shell: true });
  build();
}

/** @returns {void} */
function build() {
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
  const vite = [join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'error'];
  step('Building', process.execPath, vite, { env: { ...process.env, ...ADDRESS_LIMIT_ENV } });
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
 * Its output goes to standard error, which keeps a command's results clean. A failure ends the program.
 * @param {string} title
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 * @returns {void}
 */
function step(title, command, args, options) {
  console.error(`${title}…`);
  if (spawnSync(command, args, { ...options, cwd: ROOT, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(`${title} failed.`);
  process.exit(1);
}
