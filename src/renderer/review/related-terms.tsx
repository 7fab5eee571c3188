import { type ReactElement, useEffect, useState } from 'react';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';

const SHOWN = 5;
/** Related terms load only after this pause, so that they never delay stepping through the queue. */
const DWELL_MS = 500;

export function RelatedTerms({ term }: { term: number }): ReactElement {
  const [hasStayed, setStayed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setStayed(true), DWELL_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data: related } = useCall('relatedTerms', { term }, hasStayed);
  return (
    <section aria-label="Related terms">
      <h3>Related terms</h3>
      {related?.slice(0, SHOWN).map(({ goId, name }) => (
        <p key={goId} className="clipped" title={`${goId} ${name}`}>
          {name}
        </p>
      ))}
      <div className="row submit">
        <CommandButton command="exploreTerms">More</CommandButton>
        <CommandButton command="similarProteins">Similar proteins</CommandButton>
      </div>
    </section>
  );
}
