import type { ReactElement } from 'react';
import type { Filter } from '../../main/contract/inputs.ts';

const SIZE = 50;

/** Draws a new random sample of what the filter matches. */
export function AuditButton({ filter, onAudit }: { filter: Filter; onAudit(sample: Filter): void }): ReactElement {
  return (
    <button type="button" onClick={() => onAudit({ ...filter, sample: { size: SIZE, seed: Date.now() % 2 ** 31 } })}>
      Audit {SIZE} at random
    </button>
  );
}
