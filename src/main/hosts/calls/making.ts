import type { MAKING_INPUTS } from '../../contract/calls/making.ts';
import type { Handlers } from '../../contract/calls.ts';
import type { Task } from '../../engine/base/task.ts';
import { annotate, sampleGenome } from '../../engine/service/make/annotate.ts';
import { importScores } from '../../engine/service/make/import-scores.ts';
import { findOrganisms, inspectInput, inspectOrganism } from '../../engine/service/make/inspect.ts';
import { learn } from '../../engine/service/make/learn/learn.ts';
import { defaultReference, referenceOrDefault } from '../../engine/service/reference/default-place.ts';
import { holdsData } from '../../engine/store/project/reservation.ts';
import type { Host } from '../../engine/workers/workers.ts';
import type { Session } from './session.ts';

export function makingHandlers(host: Host, session: Session): Handlers<keyof typeof MAKING_INPUTS> {
  /** A run's notes are kept in its project and shown on the overview. */
  const makeProject = (work: (task: Task) => Promise<void>): Promise<void> => session.run(work, session.silentTask());
  return {
    findOrganisms: ({ reference, text }) => findOrganisms(referenceOrDefault(reference), text),
    inspectInput: (request) =>
      inspectInput({ ...request, reference: request.reference ?? defaultReference() }, session.quietTask()),
    inspectOrganism: (request) =>
      inspectOrganism({ ...request, reference: referenceOrDefault(request.reference) }, session.quietTask()),
    annotate: (request) =>
      makeProject((task) => annotate(host, { ...request, reference: referenceOrDefault(request.reference) }, task)),
    async annotateSample({ project }) {
      // The sample may have been reviewed, or reconciled another way, since it was made.
      if (!holdsData(project)) await makeProject((task) => annotate(host, { ...sampleGenome(host), project }, task));
    },
    learn: (request) => makeProject((task) => learn(host, request, task)),
    importScores: (request) => makeProject((task) => importScores(host, request, task)),
    cancelRun: () => session.cancelRun(),
  };
}
