import type { ReactElement } from 'react';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName } from '../parts/format.ts';
import { keyLabel, runCommand } from './commands.ts';
import { SCREENS, type Screen } from './place.ts';

export function TopBar({ screen, project }: { screen: Screen; project: ProjectInfo | undefined }): ReactElement {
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
      <div className="project">
        <span className="project-name clipped" title={project?.file}>
          {project && baseName(project.file)}
        </span>
        {project?.sampleNotice && (
          <span className="badge warning" title={project.sampleNotice}>
            Sample: only for trying Ontoscribe
          </span>
        )}
      </div>
      {project?.isReadOnly && (
        <span
          className="badge warning"
          title="The file or its folder cannot be written. To make decisions, open a copy."
        >
          Read-only
        </span>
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
