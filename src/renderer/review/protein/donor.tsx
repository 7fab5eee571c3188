import type { ReactElement } from 'react';
import { SUPPORT_TITLES, supportOfCode } from '../../../main/contract/evidence.ts';
import type { DonorLabel, DonorView } from '../../../main/contract/protein.ts';
import type { ProjectSource } from '../../../main/contract/review.ts';
import { percent } from '../../parts/format.ts';
import { captionOf } from './hit-rows.ts';

export const accessionOf = ({ xref }: DonorLabel): string => xref.replace('UniProtKB:', '');

/** Whether they are hits of a search, and not neighbours by a protein model or a lab's data. */
export const areAligned = (donors: DonorLabel[], source: ProjectSource): boolean =>
  source === 'sequence' && donors.every(({ extent }) => extent);

export const donorTitle = ({ xref, gene, name, organism }: DonorLabel): string =>
  [xref, gene, name, organism && `(${organism})`].filter(Boolean).join(' ');

/** Without the strain, for which a row has no room. */
const speciesOf = ({ organism }: DonorLabel): string => organism.replace(/ (\(|str\. |subsp\. |serovar ).*/, '');

export function DonorName({ donor }: { donor: DonorView }): ReactElement {
  return (
    <span className="donor-name" title={donorTitle(donor)}>
      <strong>{donor.gene || accessionOf(donor)}</strong>
      <span className={donor.name ? 'clipped' : 'clipped muted'}>{captionOf(donor)}</span>
      <i className="clipped muted">{speciesOf(donor)}</i>
    </span>
  );
}

/** Evidence codes, strongest first. A record without one counts as an experiment. */
export function Codes({ codes, limit = 2 }: { codes: string[]; limit?: number }): ReactElement {
  const support = supportOfCode(codes[0] ?? '');
  return (
    <span className={`code ${support}`} title={[SUPPORT_TITLES[support], ...codes].join(' · ')}>
      {codes.slice(0, limit).join(' ') || 'exp.'}
    </span>
  );
}

export function DonorSummary({ donor }: { donor: DonorView }): ReactElement {
  const { extent, records } = donor;
  return (
    <span className="donor-summary">
      {/* The record that matters is shown below, and another term would only distract from it. */}
      <DonorName donor={{ ...donor, leadingTerm: undefined }} />
      {extent && (
        <span>
          {`${percent(extent.identity)} identity · covers ${percent(extent.queryCoverage)}, and ${percent(extent.donorCoverage)} of the donor · ${Math.round(extent.bits)} bits`}
        </span>
      )}
      {records[0] && (
        <span className="clipped muted" title={records.map(({ name }) => name).join('\n')}>
          <Codes codes={records[0].codes} /> {records[0].name}
        </span>
      )}
    </span>
  );
}
