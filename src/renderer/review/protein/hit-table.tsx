import { Fragment, type ReactElement } from 'react';
import type { DonorView, Stance } from '../../../main/contract/protein.ts';
import type { EvidenceView, ProteinView } from '../../../main/contract/views.ts';
import { attempt } from '../../app/messages.tsx';
import { CommandButton } from '../../parts/command-button.tsx';
import { copy } from '../../parts/copyable.tsx';
import { ASPECT_TITLES, percent } from '../../parts/format.ts';
import { scrollIntoView } from '../../parts/scroll-into-view.ts';
import { Codes, DonorName } from './donor.tsx';
import type { HitRow } from './hit-rows.ts';
import { Hydropathy, Residues } from './sequence.tsx';
import { DomainLane, HitBar, HitLines, lanesOf, Ruler } from './tracks.tsx';

const STANCE_WORDS: Record<Stance, string> = {
  carries: '✓ has',
  negates: '✗ NOT',
  lacks: '– lacks',
  unannotated: '· no data',
};

interface Props {
  protein: ProteinView;
  evidence: EvidenceView;
  rows: HitRow[];
  chosen: number | undefined;
  scrollsToChosen: boolean;
  onChoose(donor: number): void;
}

/** The protein to scale, with its domains and every hit, and what each hit says of the selected term. */
export function HitTable({
  protein: { length, domains, sequence },
  evidence,
  rows,
  chosen,
  scrollsToChosen,
  onChoose,
}: Props): ReactElement {
  const hasHits = evidence.donors.length > 0;
  const isAligned = evidence.donors.every(({ extent }) => extent) && length > 0;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div className="hits" key={evidence.protein} tabIndex={0}>
      <table aria-label="Hits">
        <thead>
          <tr>
            <th className="stance">{hasHits ? 'This term' : 'Residue'}</th>
            <th>{isAligned ? <Ruler length={length} /> : 'Similar protein'}</th>
            {isAligned && hasHits && (
              <>
                <th className="number" title="Identity">
                  Id.
                </th>
                <th className="number cover" title="How much of this protein is aligned, and how much of the hit">
                  Cover
                </th>
                <th className="number">Bits</th>
              </>
            )}
          </tr>
        </thead>
        {domains.length > 0 && (
          <tbody className="domains">
            {lanesOf(domains).map((lane, i) => (
              <tr key={lane[0].id}>
                <td className="muted">{i === 0 && 'Domains'}</td>
                <td>
                  <DomainLane domains={lane} length={length} onChoose={({ id }) => attempt(() => copy(id))} />
                </td>
                {hasHits && <td colSpan={3} />}
              </tr>
            ))}
          </tbody>
        )}
        <tbody>
          {isAligned && !hasHits && (
            <tr>
              <td className="muted">Hydropathy</td>
              <td>
                <Hydropathy sequence={sequence} />
              </td>
            </tr>
          )}
          {rows.map(({ hit: donor, alike }) => (
            <Fragment key={donor.donor}>
              <tr
                className={`hit ${donor.stance} ${donor.support}`}
                aria-current={donor.donor === chosen}
                ref={scrollsToChosen && donor.donor === chosen ? scrollIntoView : undefined}
                onMouseDown={() => onChoose(donor.donor)}
              >
                <td className="stance" title={explainStance(donor, evidence)}>
                  {STANCE_WORDS[donor.stance]} {donor.records[0] && <Codes codes={donor.records[0].codes} limit={1} />}
                </td>
                <td>
                  <DonorName donor={donor} />
                  {donor.extent && <HitBar extent={donor.extent} length={length} />}
                </td>
                {donor.extent && (
                  <>
                    <td className="number">{percent(donor.extent.identity)}</td>
                    <td className="number">
                      {percent(donor.extent.queryCoverage).slice(0, -1)}
                      <span className="muted">/{percent(donor.extent.donorCoverage)}</span>
                    </td>
                    <td className="number">{Math.round(donor.extent.bits)}</td>
                  </>
                )}
              </tr>
              {alike.length > 0 && <FoldedHits hits={alike} length={length} />}
            </Fragment>
          ))}
        </tbody>
      </table>
      {!hasHits && <Residues sequence={sequence} />}
    </div>
  );
}

function FoldedHits({ hits, length }: { hits: DonorView[]; length: number }): ReactElement {
  const extents = hits.flatMap(({ extent }) => extent ?? []);
  const spread = (values: number[]): string =>
    [...new Set([Math.max(...values), Math.min(...values)].map(Math.round))].join('–');
  return (
    <tr className={`alike ${hits[0].stance} ${hits[0].support}`}>
      <td />
      <td>
        <CommandButton command="unfoldHits" className="link">{`${hits.length} more like it`}</CommandButton>
        <HitLines extents={extents} length={length} />
      </td>
      <td colSpan={3} className="number muted">
        {`${spread(extents.map(({ identity }) => 100 * identity))}% · ${spread(extents.map(({ bits }) => bits))}`}
      </td>
    </tr>
  );
}

function explainStance({ stance, records }: DonorView, { term }: EvidenceView): string {
  const aspect = ASPECT_TITLES[term.aspect].toLowerCase();
  if (stance === 'lacks') return `It has another ${aspect} on record, but not this one.`;
  if (stance === 'unannotated') return `It has no ${aspect} on record that this organism can have.`;
  return records.map(({ isNegated, name, codes }) => `${isNegated ? 'NOT ' : ''}${name} ${codes.join(' ')}`).join('\n');
}
