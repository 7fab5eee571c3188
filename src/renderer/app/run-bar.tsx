import type { ReactElement } from 'react';
import { duration } from '../parts/format.ts';
import { call } from './engine.ts';
import { useRun } from './runs.ts';

export function RunBar(): ReactElement | undefined {
  const { work, progress } = useRun();
  if (!work || !progress) return undefined;
  return (
    <footer className="run-bar row">
      <strong className="clipped">{work.title}</strong>
      <span className="clipped spacer">
        {progress.stage}
        {progress.secondsLeft !== null && `, ${duration(progress.secondsLeft)} left`}
      </span>
      <progress aria-label="Progress of the run" value={progress.fraction ?? undefined} />
      <button type="button" onClick={() => call('cancelRun')}>
        Cancel run
      </button>
    </footer>
  );
}
