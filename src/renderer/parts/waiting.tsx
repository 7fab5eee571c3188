import type { ReactElement } from 'react';

/** Stands in for an answer that has not come, or says why it will not. */
export function Waiting({ error, children }: { error: Error | null; children: string }): ReactElement {
  return <p className={error ? 'problem' : 'muted'}>{error?.message ?? children}</p>;
}
