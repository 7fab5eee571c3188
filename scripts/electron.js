import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bundledNode } from '../bin/bundled-node.js';
import { ROOT } from './setup.js';

/**
 * The Electron that `.ci/install-tools` put in place, or else the package's own, downloaded on first use.
 * @returns {string | undefined}
 */
export function findElectron() {
  const local = join(ROOT, '.tools', 'electron', 'electron');
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && existsSync(local)) return local;
  const { stdout } = spawnSync(bundledNode(), ['-p', "require('electron')"], { cwd: ROOT, encoding: 'utf8' });
  const path = stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

/** Chromium refuses to start its sandbox as root. */
export const ROOT_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
