import type { ReactElement } from 'react';
import type { Comparison } from '../../main/contract/evaluation.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { Notes } from '../parts/notes.tsx';

export function VerdictCard({ comparison: { truth, verdict, notes } }: { comparison: Comparison }): ReactElement {
  return (
    <section className="card">
      <div className="row">
        <h2 className="spacer">Against {truth.join(' and ')}</h2>
        <CommandButton command="switchMethod" hideKey />
      </div>
      <p>
        <strong>{verdict}</strong>
      </p>
      <Notes notes={notes} />
    </section>
  );
}

/** A method's title, marked if it is the best or the project's own. */
export function MethodTitle({ comparison, method }: { comparison: Comparison; method: number }): ReactElement {
  const { titles, best, own } = comparison;
  return (
    <span className="nowrap">
      {titles[method]} {best.includes(method) && <span className="badge">best</span>}{' '}
      {own === method && <span className="badge">in use</span>}
    </span>
  );
}
