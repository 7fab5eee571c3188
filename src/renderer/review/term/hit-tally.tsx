import type { ReactElement } from 'react';
import { SUPPORT_TITLES } from '../../../main/contract/evidence.ts';
import type { DonorView } from '../../../main/contract/protein.ts';
import type { EvidenceView } from '../../../main/contract/views.ts';
import { percent } from '../../parts/format.ts';

/** A hit with less than this share of another's bits is not of its class. */
const FAR_WEAKER = 0.5;

/** The evidence for and against the term, in a line or two. `noun` is what a donor is called. */
export function HitTally({
  evidence: { donors, support },
  noun,
}: {
  evidence: EvidenceView;
  noun: string;
}): ReactElement {
  const annotated = donors.filter(({ stance }) => stance !== 'unannotated');
  const [carrying, negating] = ['carries', 'negates'].map((wanted) => donors.filter(({ stance }) => stance === wanted));
  const [best, bestCarrier] = [annotated.at(0), carrying.at(0)];
  const isOutweighed = (bestCarrier?.extent?.bits ?? 1) < FAR_WEAKER * (best?.extent?.bits ?? 1);
  const warnings = [
    negating.length > 0 && `${negating.length} ${negating.length === 1 ? 'has' : 'have'} it on record as NOT.`,
    best?.extent &&
      bestCarrier &&
      best !== bestCarrier &&
      `The best (${describe(best)}) lacks it. The best that carries it has ${describe(bestCarrier)}.`,
  ].filter(Boolean);
  return (
    <div className="tally">
      <h3>
        {bestCarrier
          ? `${carrying.length} of ${annotated.length} annotated ${noun}s ${carrying.length === 1 ? 'carries' : 'carry'} it`
          : `No ${noun} carries it`}
      </h3>
      {donors.length > 0 && (
        <div className="marks" aria-hidden>
          {donors.map((donor) => (
            <span
              key={donor.donor}
              className={`${donor.stance} ${donor.support}`}
              style={{ flexGrow: donor.extent?.bits }}
            />
          ))}
        </div>
      )}
      {warnings.length > 0 && (
        <p className={isOutweighed || negating.length > 0 ? 'note' : undefined}>{warnings.join(' ')}</p>
      )}
      {support !== 'none' && (
        <p>
          It rests on <strong>{SUPPORT_TITLES[support]}</strong>.
        </p>
      )}
    </div>
  );
}

function describe({ extent }: DonorView): string {
  return extent ? `${Math.round(extent.bits)} bits over ${percent(extent.queryCoverage)}` : '';
}
