import type { ReactElement } from 'react';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';

/** Leads from the sample to the user's own genome. */
export function FirstSteps(): ReactElement {
  const { data: startup } = useCall('startup', undefined);
  const { data: installed } = useCall('defaultReference', undefined);
  const hasReference = Boolean(installed ?? startup?.lastReference);
  return (
    <section className="card first-steps" aria-label="First steps">
      <h2>From this sample to your own genome</h2>
      <ol className="cards three">
        <li>
          <p>
            <strong>1. Try the review.</strong> A accepts a term, R rejects it, and Undo takes anything back. The sample
            is only for trying.
          </p>
          <CommandButton command="review" hideKey>
            Review the sample
          </CommandButton>
        </li>
        <li>
          <p>
            <strong>2. Make a reference.</strong>{' '}
            {hasReference
              ? 'This computer has one already.'
              : "It downloads GO and Swiss-Prot once, or unpacks a colleague's. The rest works offline."}
          </p>
          <CommandButton command="models" className={hasReference ? undefined : 'primary'} hideKey>
            {hasReference ? 'Make another…' : 'Make a reference…'}
          </CommandButton>
        </li>
        <li>
          <p>
            <strong>3. Annotate your genome.</strong> Give its proteins or gene models, and name the organism.
          </p>
          <CommandButton command="start" className={hasReference ? 'primary' : undefined} hideKey>
            Annotate a genome…
          </CommandButton>
        </li>
      </ol>
    </section>
  );
}
