// Runs every suite that this machine has the tools for, and names those that it has not.
// With --all, as in CI, a missing tool is a failure.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { getPriority, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findElectron } from './electron.ts';
import { ROOT, setUp } from './setup.js';

setUp();
const vulkan = join(ROOT, '.tools/vulkan/share/vulkan/icd.d');
// `.ci/install-tools` builds this last.
const hasTools = existsSync(vulkan) && existsSync(join(ROOT, 'node_modules/@tensorflow/tfjs-node-gpu/lib'));
const isLinux = process.platform === 'linux';
const needsDisplay = isLinux && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
const display = needsDisplay ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] : [];
const hasWindow = (!needsDisplay || spawnSync('xvfb-run', ['--help']).status === 0) && findElectron() !== undefined;

const TOOLS = 'what .ci/install-tools adds';
const SUITES = [
  { path: 'test/engine' },
  { path: 'test/cli' },
  { path: 'test/linux', lacks: !isLinux && 'Linux' },
  { path: 'test/tools', lacks: !hasTools && TOOLS },
  { path: 'test/install', lacks: !(hasTools && process.getuid?.() === 0) && `${TOOLS}, and root to change user` },
  { path: 'test/window', lacks: !hasWindow && 'Electron and a display' },
  { path: 'test/window/package.spec.ts', lacks: !(hasWindow && hasTools) && TOOLS },
];
const runnable = SUITES.filter(({ lacks }) => !lacks).map(({ path }) => path);

const scratch = mkdtempSync(join(tmpdir(), 'ontoscribe-test-'));
const env = {
  ...process.env,
  ...(hasTools && { VK_ICD_FILENAMES: join(vulkan, readdirSync(vulkan)[0]) }),
  ONTOSCRIBE_SCRATCH: scratch,
  // The tests start the command line some hundreds of times.
  NODE_COMPILE_CACHE: join(scratch, 'compiled'),
  // Otherwise each start of a Python peer would compile its libraries again.
  PYTHONDONTWRITEBYTECODE: '',
};

async function passes([program, ...args]: string[]): Promise<boolean> {
  const [status] = await once(spawn(program, args, { cwd: ROOT, env, stdio: 'inherit' }), 'close');
  return status === 0;
}

const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', ...runnable];
const playwright = [...display, process.execPath, 'node_modules/@playwright/test/cli.js', 'test'];
// Side by side. Vitest inherits a lower priority, so that it cannot keep the window's tests waiting.
const windowTests = !hasWindow || passes([...playwright, ...(hasTools ? [] : ['--grep-invert', '@install'])]);
setPriority(Math.max(getPriority(), 5));
const [isEngineSound, isWindowSound] = await Promise.all([passes(vitest), windowTests]);
rmSync(scratch, { recursive: true, force: true });

const notRun = SUITES.filter(({ lacks }) => lacks);
for (const { path, lacks } of notRun) console.error(`NOT RUN: ${path}, which needs ${lacks}.`);
if (!isEngineSound) console.error('FAILED: tests under Vitest');
if (!isWindowSound) console.error('FAILED: tests of the window');
const isWhole = notRun.length === 0 || !process.argv.includes('--all');
process.exitCode = isEngineSound && isWindowSound && isWhole ? 0 : 1;
