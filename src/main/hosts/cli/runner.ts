import type { Task } from '../../engine/base/task.ts';
import type { ComputeFlags } from './options.ts';

type Handlers<Requests> = { [Name in keyof Requests]: (request: Requests[Name], task: Task) => Promise<void> };

/** An option that the handler does not declare is a type error, except those that every long command takes. */
type Runner<Requests> = <Name extends keyof Requests, Given extends Requests[Name]>(
  name: Name,
  request: Given & Record<Exclude<keyof Given, keyof Requests[Name] | keyof ComputeFlags>, never>,
) => Promise<void>;

/** Loads an area's handlers, and so the engine, only when one of its commands runs. That keeps `--help` instant. */
export function lazyRunner<Requests>(load: () => Promise<Handlers<Requests>>): Runner<Requests> {
  return async <Name extends keyof Requests>(name: Name, request: Requests[Name]) => {
    const { runInTerminal } = await import('./terminal.ts');
    const handlers: Handlers<Requests> = await load();
    await runInTerminal((task) => handlers[name](request, task));
  };
}
