// Usage: npm run package [-- OPTIONS of electron-builder]. Makes this system's installers in dist/.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './setup.js';

const local = join(ROOT, '.tools', 'electron');
const electron = existsSync(local)
  ? [`-c.electronDist=${local}`, `-c.electronVersion=${readFileSync(join(local, 'version'), 'utf8').trim()}`]
  : [];
const args = [
  join(ROOT, 'node_modules/electron-builder/cli.js'),
  '--publish',
  'never',
  ...electron,
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
