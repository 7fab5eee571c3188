// Runs every suite that this machine has the tools for, and names those that it has not.
// With --all, as in CI, a missing tool is a failure.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundledNode } from '../bin/bundled-node.js';
import { findElectron } from './electron.js';
import { ROOT, setUp } from './setup.js';

setUp();
const vulkan = join(ROOT, '.tools/vulkan/share/vulkan/icd.d');
const tools = [vulkan, join(ROOT, '.tools/python'), join(ROOT, 'node_modules/@tensorflow/tfjs-node-gpu/lib')];
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
const display = needsDisplay ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] : [];
const vitest = [bundledNode(), 'node_modules/vitest/vitest.mjs', 'run'];

const hasTools = tools.every(existsSync);
const hasWindow = findElectron() !== undefined && (!needsDisplay || spawnSync('xvfb-run', ['--help']).status === 0);
const playwright = [...display, bundledNode(), 'node_modules/@playwright/test/cli.js', 'test'];
const env = hasTools ? { VK_ICD_FILENAMES: join(vulkan, readdirSync(vulkan)[0]) } : {};

const suites = [
  { name: 'engine and command line', canRun: true, command: [...vitest, 'test/engine', 'test/cli'] },
  { name: 'other back ends, other tools and installs', canRun: hasTools, command: [...vitest, 'test/tools'], env },
  { name: 'window', canRun: hasWindow, command: [...playwright, '--grep-invert', '@install'] },
  { name: 'packaged app', canRun: hasWindow && hasTools, command: [...playwright, '--grep', '@install'], env },
];

const scratch = mkdtempSync(join(tmpdir(), 'ontoscribe-test-'));
const failed = suites.filter(({ canRun, command: [program, ...args], env }) => {
  const options = { cwd: ROOT, env: { ...process.env, ...env, ONTOSCRIBE_SCRATCH: scratch } };
  return canRun && spawnSync(program, args, { ...options, stdio: 'inherit' }).status !== 0;
});
rmSync(scratch, { recursive: true, force: true });
const notRun = suites.filter(({ canRun }) => !canRun);
for (const { name } of notRun) console.error(`NOT RUN: ${name}. Its tools are missing; .ci/install-tools adds them.`);
for (const { name } of failed) console.error(`FAILED: ${name}`);
process.exitCode = failed.length > 0 || (notRun.length > 0 && process.argv.includes('--all')) ? 1 : 0;
