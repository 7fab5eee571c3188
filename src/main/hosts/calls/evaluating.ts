import type { EVALUATING_INPUTS } from '../../contract/calls/evaluating.ts';
import type { Handlers } from '../../contract/calls.ts';
import type { Task } from '../../engine/base/task.ts';
import { enrich } from '../../engine/service/tools/enrich.ts';
import { compareMethods } from '../../engine/service/tools/evaluate.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

export function evaluatingHandlers(host: Host, session: Session): Handlers<keyof typeof EVALUATING_INPUTS> {
  // The notes come with the result and are shown beside it.
  const cardTask = (): Task => ({ ...session.projectTask(), note() {} });
  return {
    compareMethods: (request) => session.run((task) => compareMethods(host, session.review, request, task), cardTask()),
    enrich: ({ text, background }) => enrich(session.review, { genes: { text }, background }, cardTask()),
  };
}
