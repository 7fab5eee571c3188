import { type ReactElement, useState } from 'react';
import type { DonorView } from '../../main/contract/views.ts';
import { percent } from '../parts/format.ts';
import { Alignment } from './alignment.tsx';

const SHOWN_ANNOTATIONS = 2;

export function DonorSummary({
  donor: { xref, name, organism, alignment, annotations },
}: {
  donor: DonorView;
}): ReactElement {
  const byTerm = [...Map.groupBy(annotations, (each) => each.name)];
  return (
    <span className="donor-summary">
      <span className="clipped" title={`${xref} ${name}`}>
        <strong>{xref.replace('UniProtKB:', '')}</strong> {name} <i className="muted">{organism}</i>
      </span>
      {alignment && (
        <span title={`Coverage of this protein and of the donor. E-value ${alignment.expect.toExponential(0)}`}>
          {`${percent(alignment.identity)} identity · covers ${percent(alignment.queryCoverage)} / ${percent(alignment.donorCoverage)} · ${Math.round(alignment.bits)} bits`}
        </span>
      )}
      {byTerm.slice(0, SHOWN_ANNOTATIONS).map(([term, rows]) => (
        <span key={term} className="clipped muted" title={term}>
          {rows[0].evidence && <span className="badge">{[...new Set(rows.map((row) => row.evidence))].join(' ')}</span>}{' '}
          {term}
          {term === byTerm[SHOWN_ANNOTATIONS - 1]?.[0] &&
            byTerm.length > SHOWN_ANNOTATIONS &&
            ` +${byTerm.length - SHOWN_ANNOTATIONS}`}
        </span>
      ))}
    </span>
  );
}

/** The alignment is laid out only once it is opened. */
export function Donor({ donor }: { donor: DonorView }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  if (!donor.alignment) {
    return (
      <div className="donor">
        <DonorSummary donor={donor} />
      </div>
    );
  }
  return (
    <details className="donor" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <DonorSummary donor={donor} />
      </summary>
      {isOpen && <Alignment alignment={donor.alignment} width={40} />}
    </details>
  );
}
