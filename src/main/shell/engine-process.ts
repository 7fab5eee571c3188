import { type ChildProcess, fork, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type BirpcReturn, createBirpc } from 'birpc';
import { bundledNode } from '../../../bin/bundled-node.js';
import type { EngineRpc, ShellRpc, WindowEvent } from '../contract/bridge.ts';
import type { Reply } from '../contract/events.ts';
import { copiesFolder } from './preferences.ts';

/** On a machine with much memory, V8 would otherwise let garbage pile up by the hundred megabytes. */
const ENGINE_FLAGS = ['--max-semi-space-size=16', '--heap-growing-percent=30'];
const STOPPED =
  'The engine stopped unexpectedly. Every decision that was confirmed is saved, and a run can be started again where it stopped.';

function whyStopped(): string {
  const { status, stderr, error } = spawnSync(bundledNode(), ['--version'], { encoding: 'utf8' });
  if (status === 0) return STOPPED;
  if (stderr?.includes('libatomic'))
    return 'The engine cannot start without libatomic. Install the package libatomic1 (Debian, Ubuntu) or libatomic (RHEL, Fedora).';
  return `The engine cannot start: ${error?.message ?? stderr}`;
}

/** Starts the engine when it is first needed, and again after it dies, with the same project open. */
export class EngineProcess {
  private running: { child: ChildProcess; rpc: BirpcReturn<EngineRpc, ShellRpc> } | undefined;
  /** The input of the call that opened it. */
  openProject: { project: string } | undefined;
  private readonly emit: (event: WindowEvent) => void;

  constructor(emit: (event: WindowEvent) => void) {
    this.emit = emit;
  }

  async call(name: string, input: unknown): Promise<Reply<unknown>> {
    try {
      const reply = await this.start().call(name, input);
      if (reply.ok && name === 'open') this.openProject = input as { project: string };
      return reply;
    } catch {
      return { ok: false, failure: { code: 'engine-stopped', message: whyStopped() } };
    }
  }

  start(): BirpcReturn<EngineRpc, ShellRpc> {
    if (this.running) return this.running.rpc;
    // Plain Node, because WebGPU fails inside Electron and native TensorFlow is much slower there.
    const child = fork(join(import.meta.dirname, 'engine.js'), [copiesFolder()], {
      execPath: bundledNode(),
      execArgv: ENGINE_FLAGS,
      serialization: 'advanced',
    });
    const rpc = createBirpc<EngineRpc, ShellRpc>(
      { notify: this.emit },
      { post: (message) => child.send(message), on: (receive) => child.on('message', receive), timeout: -1 },
    );
    let wasWorking = false;
    child.once('message', () => {
      wasWorking = true;
    });
    const onEnd = (): void => {
      if (this.running?.child !== child) return;
      this.running = undefined;
      rpc.$close();
      // An engine that cannot even start must not be restarted in a loop.
      if (wasWorking) this.emit({ kind: 'engine-restarted' });
    };
    child.on('exit', onEnd).on('error', onEnd);
    this.running = { child, rpc };
    if (this.openProject) rpc.call('open', this.openProject).catch(() => {});
    return rpc;
  }

  stop(): void {
    const child = this.running?.child;
    this.running = undefined;
    if (child?.connected) child.disconnect();
  }
}
