import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { outputOf, type ResumableRun } from '../../main/contract/runs.ts';
import { change } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { openProject, show } from '../app/place.ts';
import { useRunTitle } from '../app/runs.ts';
import { makeReference, trainEncoder, trainingTitle } from '../models/training.ts';
import { makeProject, makingTitle } from './project-runs.ts';

const titleOf = ({ call, input }: ResumableRun): string =>
  input.project ? makingTitle(input.project) : trainingTitle(call, input.out);

/** The engine checks the input again. */
async function resume({ call, input, from }: ResumableRun): Promise<void> {
  if (from) {
    await openProject(from);
    show('start');
  }
  if (call === 'encode') await trainEncoder(input as Input<typeof call>);
  else if (call === 'buildReference' || call === 'fetchReference') await makeReference(call, input);
  else await makeProject(call, input as Input<'annotate'>);
}

export function UnfinishedRuns({ runs }: { runs: ResumableRun[] }): ReactElement | undefined {
  const running = useRunTitle();
  const waiting = runs.filter((run) => titleOf(run) !== running);
  if (waiting.length === 0) return undefined;
  return (
    <section className="card" aria-label="Unfinished runs">
      <h2>Unfinished runs</h2>
      <p className="muted">Each goes on where it stopped.</p>
      {waiting.map((run) => (
        <div key={outputOf(run)} className="row">
          <strong className="clipped spacer" title={outputOf(run)}>
            {titleOf(run)}
          </strong>
          <button
            type="button"
            className="primary"
            disabled={Boolean(running)}
            onClick={() => attempt(() => resume(run))}
          >
            Resume
          </button>
          <button
            type="button"
            title="Takes it off this list. Its .partial files stay."
            onClick={() => attempt(() => change('forgetRun', { output: outputOf(run) }))}
          >
            Forget
          </button>
        </div>
      ))}
    </section>
  );
}
