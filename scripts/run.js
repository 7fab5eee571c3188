// Runs one of the project's TypeScript scripts, after setting up.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, setUp } from './setup.js';

setUp();
const [script, ...args] = process.argv.slice(2);
process.exitCode =
  spawnSync(process.execPath, [join(ROOT, script), ...args], { stdio: 'inherit', cwd: process.env.INIT_CWD }).status ??
  1;
