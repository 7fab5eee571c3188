import type { ReactElement } from 'react';
import type { Progress } from '../../main/contract/events.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName, duration } from '../parts/format.ts';
import { keyLabel, runCommand } from './commands.ts';
import { call } from './engine.ts';

const SCREENS = {
  start: 'Start',
  overview: 'Overview',
  review: 'Review',
  log: 'Log',
  export: 'Export',
  evaluate: 'Evaluate',
  models: 'Models',
};
export type Screen = keyof typeof SCREENS;

interface Props {
  screen: Screen;
  project: ProjectInfo | undefined;
  progress: Progress | undefined;
  /** A project whose run has ended while another was on screen. */
  finished: string | undefined;
  onOpen(project: string): void;
}

export function TopBar({ screen, project, progress, finished, onOpen }: Props): ReactElement {
  return (
    <header className="top-bar">
      <h1>Ontoscribe</h1>
      <nav aria-label="Screens">
        {(Object.keys(SCREENS) as Screen[]).map((each) => (
          <button
            key={each}
            type="button"
            title={keyLabel(each)}
            aria-current={each === screen ? 'page' : undefined}
            disabled={each !== 'start' && each !== 'models' && !project}
            onClick={() => runCommand(each)}
          >
            {SCREENS[each]}
          </button>
        ))}
      </nav>
      <span className="project-name clipped">{project && baseName(project.file)}</span>
      {project?.sampleNotice && (
        <span className="badge warning" title={project.sampleNotice}>
          Sample: only for trying Ontoscribe
        </span>
      )}
      {project?.isReadOnly && (
        <span
          className="badge warning"
          title="The file or its folder cannot be written. To make decisions, open a copy."
        >
          Read-only
        </span>
      )}
      <span className="spacer" />
      {progress && <RunStatus progress={progress} />}
      {finished && (
        <button type="button" className="primary" onClick={() => onOpen(finished)}>
          Open {baseName(finished)}
        </button>
      )}
      {project && (
        <>
          <CommandButton command="undo" title={project.nextUndo} disabled={!project.nextUndo} hideKey />
          <CommandButton command="redo" title={project.nextRedo} disabled={!project.nextRedo} hideKey />
        </>
      )}
      <CommandButton command="help" />
    </header>
  );
}

function RunStatus({ progress }: { progress: Progress }): ReactElement {
  return (
    <div className="run-status">
      <span>
        {progress.stage}
        {progress.secondsLeft !== null && `, ${duration(progress.secondsLeft)} left`}
      </span>
      <progress aria-label="Progress of the run" value={progress.fraction ?? undefined} />
      <button type="button" onClick={() => call('cancelRun')}>
        Cancel run
      </button>
    </div>
  );
}
