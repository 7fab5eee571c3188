import type { ReactElement } from 'react';
import { SUPPORT_TITLES } from '../../../main/contract/evidence.ts';
import { CAUTIONS, cautionAbout, type DonorView, FAR_WEAKER } from '../../../main/contract/protein.ts';
import type { EvidenceView } from '../../../main/contract/views.ts';
import { counted, percent } from '../../parts/format.ts';
import { accessionOf, donorTitle } from '../protein/donor.tsx';

interface Props {
  evidence: EvidenceView;
  /** What a donor is called. */
  noun: string;
  onShowHit(donor: number): void;
}

/** The evidence for and against the term, in a few lines that name the hits that matter. */
export function HitTally({ evidence: { donors, support }, noun, onShowHit }: Props): ReactElement {
  const annotated = donors.filter(({ stance }) => stance !== 'unannotated');
  const [carrying, negating] = ['carries', 'negates'].map((wanted) => donors.filter(({ stance }) => stance === wanted));
  const [best, bestCarrier] = [annotated.at(0), carrying.at(0)];
  const caution = cautionAbout(donors);
  const strongest = carrying.find((donor) => donor.support === support);
  const isFarWeaker = (donor: DonorView): boolean => (donor.extent?.bits ?? 1) < FAR_WEAKER * (best?.extent?.bits ?? 1);
  const named = (donor: DonorView): ReactElement => (
    <>
      <button type="button" className="link" title={donorTitle(donor)} onClick={() => onShowHit(donor.donor)}>
        {donor.gene || accessionOf(donor)}
      </button>
      {donor.extent && ` (${Math.round(donor.extent.bits)} bits over ${percent(donor.extent.queryCoverage)})`}
    </>
  );
  return (
    <div className="tally">
      <h3>
        {bestCarrier
          ? `${carrying.length} of ${counted(annotated.length, `annotated ${noun}`)} ${carrying.length === 1 ? 'carries' : 'carry'} it`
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
      {negating.length > 0 && (
        <p className="note">
          It is on record as NOT for {named(negating[0])}
          {negating.length > 1 && ` and ${negating.length - 1} more`}.
        </p>
      )}
      {best?.stance === 'lacks' && bestCarrier && (
        <p className={isFarWeaker(bestCarrier) ? 'note' : undefined}>
          The best, {named(best)}, lacks it.
          {bestCarrier !== strongest && <> The best that has it is {named(bestCarrier)}.</>}
        </p>
      )}
      {(caution === 'partial' || caution === 'fragment') && <p className="note">{CAUTIONS[caution]}</p>}
      {support !== 'none' && (
        <p>
          It rests on <strong>{SUPPORT_TITLES[support]}</strong>
          {strongest && (
            <>
              {isFarWeaker(strongest) ? ', but in the far weaker ' : ' in '}
              {named(strongest)}
            </>
          )}
          .
        </p>
      )}
    </div>
  );
}
