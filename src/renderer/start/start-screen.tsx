import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName } from '../parts/format.ts';
import { LearnForm } from './learn-form.tsx';
import { NewRunForm } from './new-run-form.tsx';

interface Props {
  isRunning: boolean;
  onOpen(project: string): void;
  onSample(project: string): void;
  onAnnotate(request: Input<'annotate'>): void;
  onLearn(request: Input<'learn'>): void;
}

export function StartScreen({ isRunning, onOpen, onSample, onAnnotate, onLearn }: Props): ReactElement | undefined {
  const [isLearning, setLearning] = useState(false);
  const startup = useCall('startup', undefined).data;
  if (!startup) return undefined;
  return (
    <div className="page start">
      <div className="stack">
        <div className="row">
          <button type="button" aria-pressed={!isLearning} onClick={() => setLearning(false)}>
            From sequences
          </button>
          <button type="button" aria-pressed={isLearning} onClick={() => setLearning(true)}>
            From your own data
          </button>
        </div>
        {isLearning ? (
          <LearnForm isRunning={isRunning} onLearn={onLearn} />
        ) : (
          <NewRunForm lastReference={startup.lastReference} isRunning={isRunning} onAnnotate={onAnnotate} />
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
