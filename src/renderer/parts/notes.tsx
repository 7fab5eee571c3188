import type { ReactElement } from 'react';
import { withControlNames } from '../../main/contract/controls.ts';

/** What the engine wants known about an input or a result. */
export function Notes({ notes = [] }: { notes: string[] | undefined }): ReactElement[] {
  return [...new Set(notes)].map((note) => (
    <p key={note} className="note">
      {withControlNames(note)}
    </p>
  ));
}
