// Runs one of the project's TypeScript scripts under the bundled Node, after setting up.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { bundledNode } from '../bin/bundled-node.js';
import { ROOT, setUp } from './setup.js';

setUp();
const [script, ...args] = process.argv.slice(2);
process.exitCode =
  spawnSync(bundledNode(), [join(ROOT, script), ...args], { stdio: 'inherit', cwd: process.env.INIT_CWD }).status ?? 1;
