import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import type { Host } from '../engine/workers/workers.ts';

/** Every built script lies in `out/main`. */
const folder = import.meta.dirname;

export const host: Host = {
  workerFile: join(folder, 'worker.js'),
  sampleFolder: join(dirname(dirname(folder)), 'resources', 'sample'),
  version,
};
