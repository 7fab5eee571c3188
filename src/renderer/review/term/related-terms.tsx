import { type ReactElement, useEffect, useState } from 'react';
import type { RelatedTerm } from '../../../main/contract/protein.ts';
import { useCall } from '../../app/engine.ts';
import { CommandButton } from '../../parts/command-button.tsx';
import { percent } from '../../parts/format.ts';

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
      {related?.slice(0, SHOWN).map((each) => (
        <p key={each.goId} className="row" title={`${each.goId} ${each.name}`}>
          <span className="clipped spacer">{each.name}</span>
          <Strength of={each} />
        </p>
      ))}
      <div className="tools">
        <CommandButton command="exploreTerms">More</CommandButton>
        <CommandButton command="similarProteins">Similar proteins</CommandButton>
      </div>
    </section>
  );
}

export function Strength({ of: { strength } }: { of: RelatedTerm }): ReactElement {
  return (
    <span className="strength number muted" title="How close it is">
      {strength === undefined ? 'this id' : percent(strength)}
    </span>
  );
}
