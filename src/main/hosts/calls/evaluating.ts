import type { EVALUATING_INPUTS } from '../../contract/calls/evaluating.ts';
import type { Handlers } from '../../contract/calls.ts';
import { compareMethods } from '../../engine/service/tools/evaluate.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

export function evaluatingHandlers(host: Host, session: Session): Handlers<keyof typeof EVALUATING_INPUTS> {
  return {
    compareMethods: (request) =>
      session.runOnProject((review, task) => compareMethods(host, review, request, task), session.silentTask()),
  };
}
