import { spawnSync } from 'node:child_process';
import { findElectron, ROOT_FLAGS } from './electron.js';
import { ROOT, setUp } from './setup.js';

setUp();
const electron = findElectron();
if (electron) {
  process.exitCode =
    spawnSync(electron, [ROOT, ...ROOT_FLAGS, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
} else {
  console.error(
    'Electron could not be downloaded. Set ELECTRON_OVERRIDE_DIST_PATH to a copy of it, or on Debian run .ci/install-tools.',
  );
  process.exitCode = 1;
}
