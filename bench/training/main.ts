// Checks one back end: every model against WASM and beside PyTorch, and then the command line. It runs inside the bundle.

import { parseArgs } from 'node:util';
import type { BackendName } from '../../src/main/contract/compute.ts';
import { checkCommands } from './commands.ts';
import { checkModels } from './models.ts';

const TOLERANCE = 1e-4;

const { values } = parseArgs({
  options: {
    backend: { type: 'string', default: 'webgpu' },
    /** PyTorch's device, or `none`. */
    peer: { type: 'string', default: 'cuda' },
    steps: { type: 'string', default: '20' },
    /** A pattern of models' names, or `commands`. */
    only: { type: 'string', default: '' },
  },
});
const folder = import.meta.dirname;
const [backend, wanted] = [values.backend as BackendName, new RegExp(values.only)];

const agreements = [
  values.only === 'commands' ||
    (await checkModels({ folder, backend, wanted, peer: values.peer, steps: Number(values.steps) }, TOLERANCE)),
  !wanted.test('commands') || checkCommands(folder, backend, TOLERANCE),
];
if (agreements.includes(false)) {
  console.log(`\nFAILED: a result differs from the CPU's by ${TOLERANCE} or more.`);
  process.exitCode = 1;
}
