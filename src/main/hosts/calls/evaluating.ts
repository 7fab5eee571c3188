import type { EVALUATING_INPUTS } from '../../contract/calls/evaluating.ts';
import type { Handlers } from '../../contract/calls.ts';
import { enrich } from '../../engine/service/tools/enrich.ts';
import { compareMethods } from '../../engine/service/tools/evaluate.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

export function evaluatingHandlers(host: Host, session: Session): Handlers<keyof typeof EVALUATING_INPUTS> {
  return {
    compareMethods: (request) =>
      session.runOnProject((review, task) => compareMethods(host, review, request, task), session.silentTask()),
    enrich: ({ text, background }) =>
      session.holding((review) => enrich(review, { genes: { text }, background }, session.silentTask())),
  };
}
