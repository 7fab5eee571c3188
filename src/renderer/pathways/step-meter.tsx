import type { ReactElement } from 'react';
import type { Completeness } from '../../main/contract/genome.ts';

export function StepMeter({ found, steps }: Completeness): ReactElement {
  return (
    <span className="step-meter">
      <meter aria-hidden value={found} max={steps} />
      {found} of {steps}
    </span>
  );
}
