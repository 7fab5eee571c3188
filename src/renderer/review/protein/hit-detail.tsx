import type { ReactElement } from 'react';
import { SUPPORT } from '../../../main/contract/evidence.ts';
import type { DonorView, HitView } from '../../../main/contract/protein.ts';
import { ASPECT_NAMES } from '../../../main/contract/review.ts';
import { attempt } from '../../app/messages.tsx';
import { Copyable } from '../../parts/copyable.tsx';
import { score } from '../../parts/format.ts';
import { Alignment } from './alignment.tsx';
import { accessionOf, Codes } from './donor.tsx';

type Record = HitView['records'][0];

interface Props {
  donor: DonorView;
  hit: HitView;
  onTake(term: number): unknown;
}

/** All that is on record for one hit, beside what this protein has of it, and their alignment. */
export function HitDetail({ donor, hit, onTake }: Props): ReactElement {
  const { extent } = donor;
  const bearsOnTerm = ({ term }: Record): boolean => donor.records.some((each) => each.term === term);
  const records = hit.records.toSorted(
    (a, b) =>
      ASPECT_NAMES.indexOf(a.aspect) - ASPECT_NAMES.indexOf(b.aspect) ||
      SUPPORT[b.support] - SUPPORT[a.support] ||
      (b.score ?? 0) - (a.score ?? 0),
  );
  return (
    <section className="hit-detail" aria-label="Chosen hit">
      <header className="panel-heading">
        <Copyable text={donor.xref}>{accessionOf(donor)}</Copyable>
        <span className="clipped spacer" title={`${donor.name} ${donor.organism}`}>
          <strong>{[donor.gene, donor.name].filter(Boolean).join(' · ')}</strong> <i>{donor.organism}</i>
        </span>
        {extent && (
          <span className="nowrap" title="The hit's aligned residues, its length and the E-value">
            {`${extent.donorSpan.join('–')} of ${extent.donorLength} · E ${extent.expect === 0 ? 0 : extent.expect.toExponential(0)}`}
          </span>
        )}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div className="body" key={`${hit.protein} ${hit.donor}`} tabIndex={0}>
        <ul aria-label="Its terms">
          {records.map((record) => (
            <li key={`${record.term} ${record.isNegated}`} className={bearsOnTerm(record) ? 'marked' : undefined}>
              <span className="muted">{record.aspect}</span>
              <span title={record.goId}>
                {record.isNegated && <strong className="rejected">NOT </strong>}
                {record.name} <Codes codes={record.codes} />
              </span>
              <span className="number muted" title="This protein's score for it">
                {score(record.score)}
              </span>
              <Standing record={record} onTake={onTake} />
            </li>
          ))}
        </ul>
        {hit.alignment && <Alignment alignment={hit.alignment} width={60} />}
      </div>
    </section>
  );
}

function Standing({ record, onTake }: Pick<Props, 'onTake'> & { record: Record }): ReactElement {
  if (record.isStated) return <span className="muted">in GAF</span>;
  if (record.status === 'rejected') return <span className="rejected">rejected</span>;
  if (record.isNegated) return <span />;
  if (record.restriction)
    return (
      <span className="muted" title={`It cannot be a row: ${record.restriction}.`}>
        barred
      </span>
    );
  return (
    <button
      type="button"
      aria-label={`Take ${record.name}`}
      title="Accept it for this protein"
      onClick={({ detail }) => detail < 2 && attempt(() => onTake(record.term))}
    >
      Take
    </button>
  );
}
