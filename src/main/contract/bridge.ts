import type { CallName, Input, Result } from './calls.ts';
import type { CommandId } from './commands.ts';
import type { EngineEvent, Reply } from './events.ts';

export const CHANNELS = { call: 'call', event: 'event', dropped: 'dropped' } as const;

export type WindowEvent =
  | EngineEvent
  | { kind: 'command'; command: CommandId }
  | { kind: 'engine-restarted' }
  | { kind: 'open-project'; project: string };

/** All that the page can reach outside itself. */
export interface Bridge {
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Reply<Result<Name>>>;
  /** Returns the function that stops listening. */
  listen(listener: (event: WindowEvent) => void): () => void;
  /** The path of a file that the user dropped on the window. */
  pathOfDropped(file: File): Promise<string>;
}

/** What the engine process and the shell offer each other. */
export interface EngineRpc {
  call(name: string, input: unknown): Promise<Reply<unknown>>;
}

export interface ShellRpc {
  notify(event: EngineEvent): void;
}
