// Usage: npm run package [-- OPTIONS of electron-builder]. Makes this system's installers in dist/.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOLS_ELECTRON } from './electron.ts';
import { ROOT } from './setup.js';

const electron = existsSync(TOOLS_ELECTRON)
  ? [
      `-c.electronDist=${TOOLS_ELECTRON}`,
      `-c.electronVersion=${readFileSync(join(TOOLS_ELECTRON, 'version'), 'utf8').trim()}`,
    ]
  : [];
const args = [
  join(ROOT, 'node_modules/electron-builder/cli.js'),
  '--publish',
  'never',
  ...electron,
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
