import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { ProjectSource } from '../../main/contract/review.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName } from '../parts/format.ts';
import { LearnForm } from './learn-form.tsx';
import { NewRunForm } from './new-run-form.tsx';
import { ScoresForm } from './scores-form.tsx';

const SOURCES: Record<ProjectSource, string> = {
  sequence: 'From sequences',
  data: 'From your own data',
  scores: 'From a score table',
};

interface Props {
  isRunning: boolean;
  onOpen(project: string): void;
  onSample(project: string): void;
  onAnnotate(request: Input<'annotate'>): void;
  onLearn(request: Input<'learn'>): void;
  onImport(request: Input<'importScores'>): void;
}

export function StartScreen({
  isRunning,
  onOpen,
  onSample,
  onAnnotate,
  onLearn,
  onImport,
}: Props): ReactElement | undefined {
  const [source, setSource] = useState<ProjectSource>('sequence');
  const startup = useCall('startup', undefined).data;
  if (!startup) return undefined;
  return (
    <div className="page start">
      <div className="stack">
        <div className="row">
          {(Object.keys(SOURCES) as ProjectSource[]).map((each) => (
            <button key={each} type="button" aria-pressed={each === source} onClick={() => setSource(each)}>
              {SOURCES[each]}
            </button>
          ))}
        </div>
        {source === 'sequence' && (
          <NewRunForm lastReference={startup.lastReference} isRunning={isRunning} onAnnotate={onAnnotate} />
        )}
        {source === 'data' && <LearnForm isRunning={isRunning} onLearn={onLearn} />}
        {source === 'scores' && (
          <ScoresForm lastReference={startup.lastReference} isRunning={isRunning} onImport={onImport} />
        )}
      </div>
      <div className="stack">
        <section className="card">
          <h2>Recent projects</h2>
          {startup.recentProjects.length === 0 && <p className="muted">None yet.</p>}
          {startup.recentProjects.map((file) => (
            <button key={file} type="button" className="recent" title={file} onClick={() => onOpen(file)}>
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
          <button type="button" disabled={isRunning} onClick={() => onSample(startup.sampleProject)}>
            Open the sample
          </button>
        </section>
      </div>
    </div>
  );
}
