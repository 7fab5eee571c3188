import type { ReactElement } from 'react';
import type { Completeness } from '../../main/contract/genome.ts';

export function StepMeter({ found, steps, rare }: Completeness): ReactElement {
  return (
    <span className="step-meter">
      <meter aria-hidden value={found} max={steps} />
      {found} of {steps}
      {rare > 0 && (
        <span
          className="muted"
          title="Steps that no gene has, and that are too rare to be expected. The pathway may need them."
        >
          {` · ${rare} more absent`}
        </span>
      )}
    </span>
  );
}
