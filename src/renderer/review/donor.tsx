import { type ReactElement, useState } from 'react';
import { SUPPORT, SUPPORT_TITLES, supportOfCode } from '../../main/contract/evidence.ts';
import type { DonorView } from '../../main/contract/views.ts';
import { percent } from '../parts/format.ts';
import { Alignment } from './alignment.tsx';

const SHOWN_ANNOTATIONS = 2;

const strength = ({ evidence }: { evidence: string }): number => SUPPORT[supportOfCode(evidence)];

export function DonorSummary({
  donor: { xref, name, gene, organism, support, alignment, annotations },
}: {
  donor: DonorView;
}): ReactElement {
  const byTerm = [
    ...Map.groupBy(
      annotations.toSorted((a, b) => strength(b) - strength(a)),
      (each) => each.name,
    ),
  ];
  return (
    <span className="donor-summary">
      <span className="clipped" title={`${xref} ${gene} ${name} ${organism}`}>
        <strong>{xref.replace('UniProtKB:', '')}</strong> {gene && <strong>{gene}</strong>} {name}{' '}
        <i className="muted">{organism}</i>
      </span>
      {alignment && (
        <span title={`Coverage of this protein and of the donor. E-value ${alignment.expect.toExponential(0)}`}>
          {`${percent(alignment.identity)} identity · covers ${percent(alignment.queryCoverage)} / ${percent(alignment.donorCoverage)} · ${Math.round(alignment.bits)} bits`}
        </span>
      )}
      <span className={`support ${support}`}>By {SUPPORT_TITLES[support]}</span>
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
