import type { ReactElement } from 'react';
import { type GeneLabel, MIN_STEPS, type PathwayPage, type Step, UNCOUNTED } from '../../main/contract/genome.ts';
import { useGrowingCall } from '../app/engine.ts';
import { showRows } from '../app/place.ts';
import { CandidateLine, GeneLink, Product } from '../genes/gene-link.tsx';
import { Copyable } from '../parts/copyable.tsx';
import { counted, percent, whole } from '../parts/format.ts';
import { usePages } from '../parts/use-pages.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { StepMeter } from './step-meter.tsx';

/** With more genes than this, a step names them without their products. */
const DESCRIBED_GENES = 3;
const REFRESH_MS = 500;

interface Props {
  term: number;
  onChoose(term: number): void;
}

export function PathwayView({ term, onChoose }: Props): ReactElement {
  const { data: page, error } = useGrowingCall('pathway', { term }, ({ searched }) => searched, REFRESH_MS);
  if (!page) return <Waiting error={error}>Finding its genes…</Waiting>;
  const byState = Object.groupBy(page.activities, ({ state }) => state);
  const { missing = [], found = [] } = byState;
  return (
    <>
      <Heading page={page} />
      {missing.length > 0 && (
        <section className="card gaps" aria-label="Missing">
          <h2>Missing from the GAF</h2>
          <Steps steps={missing} heading="Best candidates" isSearching={page.searched < 1} />
        </section>
      )}
      {found.length > 0 && (
        <section className="card" aria-label="Found">
          <h2>Found</h2>
          <Steps steps={found} heading="Genes" />
        </section>
      )}
      {(Object.keys(UNCOUNTED) as (keyof typeof UNCOUNTED)[]).map(
        (state) =>
          byState[state] && (
            <details key={state} className="card">
              <summary>{`${counted(byState[state].length, 'step')} not counted: ${UNCOUNTED[state]}`}</summary>
              <Steps steps={byState[state]} heading="Best candidates" isSearching={page.searched < 1} />
            </details>
          ),
      )}
      {page.others.length > 0 && (
        <section className="card" aria-label="Other genes">
          <h2>{page.activities.length > 0 ? 'In it, with none of these activities' : 'Its genes'}</h2>
          <div className="gene-columns">
            <Genes genes={page.others} isDescribed />
          </div>
          {page.moreOthers > 0 && <p className="muted">And {whole(page.moreOthers)} more. Review shows them all.</p>}
        </section>
      )}
      <Related page={page} onChoose={onChoose} />
    </>
  );
}

function Related({ page, onChoose }: { page: PathwayPage } & Pick<Props, 'onChoose'>): ReactElement {
  const { parents, children } = page;
  const link = (other: { term: number; name: string; genes?: number }): ReactElement => (
    <button key={other.term} type="button" className="link" onClick={() => onChoose(other.term)}>
      {other.name}
      {other.genes !== undefined && ` (${whole(other.genes)})`}
    </button>
  );
  return (
    <section className="card related" aria-label="Around it in GO">
      <h2>Around it in GO</h2>
      {parents.length > 0 && <p className="links">Part or kind of {parents.map(link)}</p>}
      {children.length > 0 && <p className="links">Parts and kinds {children.map(link)}</p>}
    </section>
  );
}

function Heading({ page }: { page: PathwayPage }): ReactElement {
  const { term, goId, name, definition, activities, others, isForbidden } = page;
  return (
    <header className="pathway-heading">
      <div className="row">
        <h2 className="title spacer">
          {name}{' '}
          <span className="muted">
            <Copyable text={goId} />
          </span>
        </h2>
        {page.steps >= MIN_STEPS && <StepMeter {...page} />}
        <button type="button" onClick={() => showRows('protein', { under: term })}>
          Review its genes
        </button>
      </div>
      <p>{definition}</p>
      {isForbidden && <p className="note">GO rules this out for the organism.</p>}
      {activities.length === 0 && !isForbidden && (
        <p className="note">
          Neither GO nor the reference ties an activity to this
          {others.length === 0 && ', and the GAF has no gene in it'}.
        </p>
      )}
    </header>
  );
}

function Steps({
  steps,
  heading,
  isSearching,
}: {
  steps: Step[];
  heading: string;
  isSearching?: boolean;
}): ReactElement {
  const [shown, pager] = usePages(steps);
  return (
    <>
      <table className="steps">
        <thead>
          <tr>
            <th>Activity</th>
            <th>{heading}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((step) => (
            <tr key={step.term}>
              <td>
                {step.name}
                <div className="muted">{evidenceFor(step)}</div>
              </td>
              <td>
                <Genes genes={step.genes} term={step.term} isDescribed={step.genes.length <= DESCRIBED_GENES} />
                {step.candidates.map((candidate) => (
                  <CandidateLine key={candidate.id} candidate={candidate} />
                ))}
                {step.ruledOut.length > 0 && (
                  <div className="links">
                    <span className="muted">Rejected or marked as done:</span>
                    {step.ruledOut.map((gene) => (
                      <GeneLink key={gene.id} gene={gene} term={step.term} />
                    ))}
                  </div>
                )}
                {step.genes.length + step.candidates.length + step.ruledOut.length === 0 && (
                  <span className="muted">{isSearching ? 'None so far.' : 'No gene has a score for it.'}</span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </>
  );
}

function evidenceFor({ goId, ec, isInGo, share }: Step): string {
  const tie = isInGo ? 'part of it in GO' : `${percent(share ?? 0)} of its carriers are in it`;
  return [goId, ...ec.slice(0, 1).map((number) => `EC ${number}`), tie].join(' · ');
}

function Genes({
  genes,
  term,
  isDescribed,
}: {
  genes: GeneLabel[];
  term?: number;
  isDescribed: boolean;
}): ReactElement | ReactElement[] {
  if (!isDescribed)
    return (
      <div className="links">
        {genes.map((gene) => (
          <GeneLink key={gene.id} gene={gene} term={term} />
        ))}
      </div>
    );
  return genes.map((gene) => (
    <div key={gene.id}>
      <GeneLink gene={gene} term={term} /> <Product gene={gene} />
    </div>
  ));
}
