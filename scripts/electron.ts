import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from './setup.js';

/** The folder where `.ci/install-tools` puts an Electron. */
export const TOOLS_ELECTRON = join(ROOT, '.tools', 'electron');

/**
 * The Electron that the user names, or that of the tools, or else the package's own, downloaded on first use.
 * Where there is none, it says why.
 */
export function findElectron(): string | undefined {
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    if (existsSync(TOOLS_ELECTRON)) return join(TOOLS_ELECTRON, 'electron');
    if (!download()) return undefined;
  }
  const path: string = createRequire(import.meta.url)('electron');
  if (existsSync(path)) return path;
  console.error(`There is no Electron at ${path}.`);
  return undefined;
}

function download(): boolean {
  const folder = join(ROOT, 'node_modules', 'electron');
  if (existsSync(join(folder, 'path.txt'))) return true;
  console.error('Downloading Electron…');
  // Without this variable the download ignores HTTPS_PROXY.
  const env = { ...process.env, NODE_USE_ENV_PROXY: '1' };
  if (spawnSync(process.execPath, [join(folder, 'install.js')], { env, stdio: ['ignore', 2, 2] }).status === 0)
    return true;
  console.error(
    'Electron could not be downloaded. Set HTTPS_PROXY or ELECTRON_MIRROR, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds a copy. The command line works without it.',
  );
  return false;
}
