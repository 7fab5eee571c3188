// The engine process: plain Node, started by the shell, and the only writer of a project.
import { createBirpc } from 'birpc';
import type { EngineRpc, ShellRpc } from '../contract/bridge.ts';
import { ENGINE_INPUTS } from '../contract/calls.ts';
import { dispatch } from './dispatch.ts';
import { engineHandlers } from './engine-calls.ts';
import { host } from './installation.ts';

const handlers = engineHandlers(host, (event) => shell.notify(event), process.argv[2]);
const shell = createBirpc<ShellRpc, EngineRpc>(
  { call: (name, input) => dispatch(ENGINE_INPUTS, handlers, name, input) },
  {
    post: (message) => process.send?.(message),
    on: (receive) => process.on('message', receive),
    eventNames: ['notify'],
  },
);

// Everything acknowledged is on disk already, and an unfinished run can be resumed.
process.on('disconnect', () => {
  handlers.cancelRun(undefined);
  process.exit();
});
