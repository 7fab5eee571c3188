import type { Input } from '../../main/contract/calls.ts';
import type { PROJECT_RUNS } from '../../main/contract/runs.ts';
import { call } from '../app/engine.ts';
import { openProject, usePlace } from '../app/place.ts';
import { runInBackground } from '../app/runs.ts';
import { baseName } from '../parts/format.ts';

type Maker = (typeof PROJECT_RUNS)[number] | 'annotateSample';

export const makingTitle = (project: string): string => `Making ${baseName(project)}`;

export function makeProject<Name extends Maker>(name: Name, input: Input<Name> & { project: string }): Promise<void> {
  const { project } = input;
  return runInBackground({
    title: makingTitle(project),
    isResumable: name !== 'annotateSample',
    start: () => call<Maker>(name, input),
    async finish() {
      const text = `${baseName(project)} is ready.`;
      // Someone who has gone on to other work is not pulled away from it.
      if (usePlace.getState().screen !== 'start')
        return { text, stays: true, action: { label: `Open ${baseName(project)}`, run: () => openProject(project) } };
      await openProject(project);
      return { text };
    },
  });
}
