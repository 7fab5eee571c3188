import type { ReactElement } from 'react';
import type { Filter } from '../../main/contract/inputs.ts';
import { METHODS } from '../../main/contract/methods.ts';
import type { Aspect } from '../../main/contract/review.ts';
import type { Count, ProjectInfo } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { showRows } from '../app/place.ts';
import { saveExport } from '../export/save-export.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { ASPECT_TITLES, counted, whole } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';

const total = (counts: Count[]): number => counts.reduce((sum, { count }) => sum + count, 0);
const largest = (counts: Count[]): number => Math.max(1, ...counts.map(({ count }) => count));

export function OverviewScreen({ project }: { project: ProjectInfo }): ReactElement {
  const { data: overview, error } = useCall('overview', undefined);
  const showProteins = (filter: Filter): void => showRows('protein', filter);
  const showSuggestions = (filter: Filter): void => showRows('confidence', filter);
  return (
    <div className="page overview">
      <div className="row">
        <div className="spacer">
          <h2 className="title">{project.organism || `Taxon ${project.taxon}`}</h2>
          <p className="muted">
            {`${project.fastaName} · taxon ${project.taxon} · reference ${project.referenceName} · GO ${project.goVersion} · ${project.backend} · ${project.date}`}
          </p>
        </div>
        <CommandButton command="switchMethod" hideKey>
          {METHODS[project.method].title}…
        </CommandButton>
        <CommandButton command="review" className="primary">
          Review
        </CommandButton>
      </div>
      {project.notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      {project.isReadOnly && (
        <p className="note">This file or its folder cannot be written. To make decisions, open a copy.</p>
      )}
      {overview && overview.conflicts > 0 && (
        <p className="note row">
          <span className="spacer">{counted(overview.conflicts, 'conflict')} between decisions to settle.</span>
          <CommandButton command="log" hideKey />
        </p>
      )}
      {project.upgradeCases > 0 && (
        <p className="note row">
          <span className="spacer">{`In the upgrade, ${counted(project.upgradeCases, 'item')} could not simply follow.`}</span>
          <button type="button" onClick={() => attempt(() => saveExport(project, 'upgrade'))}>
            Save the report…
          </button>
        </p>
      )}
      {!overview && <Waiting error={error}>Counting…</Waiting>}
      {overview && (
        <>
          <div className="cards four">
            <section className="card">
              <h2>{counted(total(overview.proteins), 'protein')}</h2>
              <Bars counts={overview.proteins} scale={total(overview.proteins)} onShow={showProteins} />
              <h3>Proteins with</h3>
              <Bars counts={overview.functions} scale={total(overview.proteins)} onShow={showProteins} />
            </section>
            <section className="card">
              <h2>Coverage</h2>
              <Bars
                counts={overview.coverage.map((each) => ({
                  ...each,
                  label: ASPECT_TITLES[each.label as Aspect].toLowerCase(),
                }))}
                scale={total(overview.proteins)}
                onShow={showProteins}
              />
              <p className="muted">
                Proteins with a row in the GAF. One “without evidence” has no{' '}
                {project.source === 'data' ? 'annotated neighbour in the data' : 'homolog in the reference'}. A general
                function is too vague for a row.
              </p>
            </section>
            <section className="card">
              <h2>Inconsistent predictions</h2>
              <Bars counts={overview.changes} scale={largest(overview.changes)} onShow={showSuggestions} />
              <p className="muted">
                {((100 * overview.violatedEdges) / (overview.edges || 1)).toFixed(1)}% of edges had the child above its
                parent.
              </p>
            </section>
            <section className="card">
              <h2>{counted(total(overview.progress), 'suggestion')}</h2>
              <Bars counts={overview.progress} scale={total(overview.progress)} onShow={showSuggestions} />
            </section>
          </div>
          <div className="cards three">
            {overview.aspects.map(({ aspect, scores, slim }) => (
              <section key={aspect} className="card">
                <h2>{ASPECT_TITLES[aspect]}</h2>
                <h3>Suggestions by reconciled score</h3>
                <Histogram bins={scores} threshold={project.threshold} onShow={showSuggestions} />
                <h3>Proteins by GO slim term</h3>
                <Bars counts={slim} scale={largest(slim)} onShow={showProteins} />
              </section>
            ))}
          </div>
        </>
      )}
    </div>
  );
}

function Bars({
  counts,
  scale,
  onShow,
}: {
  counts: Count[];
  scale: number;
  onShow(filter: Filter): void;
}): ReactElement {
  return (
    <div className="bars">
      {counts.map(({ label, count, filter }) => (
        <button key={label} type="button" title={label} onClick={() => onShow(filter)}>
          <span className="bar" style={{ width: `${(100 * count) / (scale || 1)}%` }} />
          <span className="clipped">{label}</span> <strong>{whole(count)}</strong>
        </button>
      ))}
    </div>
  );
}

function Histogram({
  bins,
  threshold,
  onShow,
}: {
  bins: Count[];
  threshold: number;
  onShow(filter: Filter): void;
}): ReactElement {
  return (
    <div className="histogram">
      {bins.map(({ label, count, filter }) => (
        <button
          key={label}
          type="button"
          title={`${counted(count, 'suggestion')} from ${label}`}
          onClick={() => onShow(filter)}
        >
          <span>{whole(count)}</span>
          <span
            className={Number(label) >= threshold ? 'column exported' : 'column'}
            style={{ height: `${(58 * count) / largest(bins)}%` }}
          />
          <span className="muted">{label}</span>
        </button>
      ))}
    </div>
  );
}
