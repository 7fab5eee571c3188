import type { ReactElement } from 'react';
import type { ProjectSource } from '../../main/contract/review.ts';
import { useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { openProject } from '../app/place.ts';
import { useRunTitle } from '../app/runs.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName } from '../parts/format.ts';
import { useKept } from '../parts/use-kept.ts';
import { LearnForm } from './learn-form.tsx';
import { NewRunForm } from './new-run-form.tsx';
import { makeProject } from './project-runs.ts';
import { ScoresForm } from './scores-form.tsx';
import { UnfinishedRuns } from './unfinished-runs.tsx';

const SOURCES: Record<ProjectSource, string> = {
  sequence: 'From sequences',
  data: 'From your own data',
  scores: 'From a score table',
};

export function StartScreen(): ReactElement | undefined {
  const [{ source }, change] = useKept('start', { source: 'sequence' as ProjectSource });
  const isRunning = useRunTitle() !== undefined;
  const startup = useCall('startup', undefined).data;
  if (!startup) return undefined;
  return (
    <div className="page start">
      <div className="stack">
        <div className="row">
          {(Object.keys(SOURCES) as ProjectSource[]).map((each) => (
            <button key={each} type="button" aria-pressed={each === source} onClick={() => change({ source: each })}>
              {SOURCES[each]}
            </button>
          ))}
        </div>
        {source === 'sequence' && <NewRunForm />}
        {source === 'data' && <LearnForm />}
        {source === 'scores' && <ScoresForm />}
      </div>
      <div className="stack">
        <UnfinishedRuns runs={startup.unfinishedRuns} />
        <section className="card">
          <h2>Recent projects</h2>
          {startup.recentProjects.length === 0 && <p className="muted">None yet.</p>}
          {startup.recentProjects.map((file) => (
            <button
              key={file}
              type="button"
              className="recent"
              title={file}
              onClick={() => attempt(() => openProject(file))}
            >
              <strong className="clipped">{baseName(file)}</strong>
              <span className="muted clipped">{file}</span>
            </button>
          ))}
          <CommandButton command="open" />
        </section>
        <section className="card">
          <h2>Try it first</h2>
          <p>
            A few hundred proteins of <i>Mycoplasma genitalium</i> and a small starter reference. It takes seconds, and
            is only for trying Ontoscribe.
          </p>
          <button
            type="button"
            disabled={isRunning}
            onClick={() => makeProject('annotateSample', { project: startup.sampleProject })}
          >
            Open the sample
          </button>
        </section>
      </div>
    </div>
  );
}
