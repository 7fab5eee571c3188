import type { ReactElement, ReactNode } from 'react';
import { call } from '../app/engine.ts';
import { attempt, say } from '../app/messages.tsx';

export async function copy(text: string, description = text): Promise<void> {
  await call('copyText', { text });
  say(`Copied ${description}.`);
}

/** An id or a reference, which a click copies. */
export function Copyable({ text, children }: { text: string; children?: ReactNode }): ReactElement {
  return (
    <button type="button" className="copyable" title={`Copy ${text}`} onClick={() => attempt(() => copy(text))}>
      {children ?? text}
    </button>
  );
}
