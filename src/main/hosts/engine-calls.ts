import type { EngineCall, Handlers } from '../contract/calls.ts';
import type { EngineEvent } from '../contract/events.ts';
import type { Host } from '../engine/workers/workers.ts';
import { evaluatingHandlers } from './calls/evaluating.ts';
import { exchangeHandlers } from './calls/exchange.ts';
import { genomeHandlers } from './calls/genome.ts';
import { makingHandlers } from './calls/making.ts';
import { modelsHandlers } from './calls/models.ts';
import { reviewingHandlers } from './calls/reviewing.ts';
import { Session } from './calls/session.ts';

/** Binds the window's calls to the use cases. */
export function engineHandlers(
  host: Host,
  notify: (event: EngineEvent) => void,
  copiesFolder?: string,
): Handlers<EngineCall> {
  const session = new Session(notify, copiesFolder);
  return {
    ...makingHandlers(host, session),
    ...modelsHandlers(host, session),
    ...reviewingHandlers(host, session),
    ...genomeHandlers(session),
    ...exchangeHandlers(session),
    ...evaluatingHandlers(host, session),
  };
}
