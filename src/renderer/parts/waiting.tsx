import type { ReactElement } from 'react';

/** A placeholder while a call loads, or its error. */
export function Waiting({ error, children }: { error: Error | null; children: string }): ReactElement {
  return <p className={error ? 'problem' : 'muted'}>{error?.message ?? children}</p>;
}
