import type { ReactElement } from 'react';

/** Stands beside a result that is still growing. */
export function SoFar({ done, children }: { done: number; children: string }): ReactElement {
  return (
    <label className="inline muted so-far">
      {children} <progress value={done} />
    </label>
  );
}
