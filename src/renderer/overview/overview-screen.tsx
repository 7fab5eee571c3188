import type { ReactElement } from 'react';
import { METHODS } from '../../main/contract/methods.ts';
import type { Count, ProjectInfo } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { showRows } from '../app/place.ts';
import { saveExport } from '../export/save-export.ts';
import { showGenes } from '../genes/genes-screen.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { ASPECT_TITLES, counted, goRelease, score } from '../parts/format.ts';
import { Notes } from '../parts/notes.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { Bars, Histogram } from './bars.tsx';
import { FirstSteps } from './first-steps.tsx';

function basisOf({ source, referenceName, sampleNotice }: ProjectInfo): string {
  if (sampleNotice) return 'the starter reference';
  const kind = { sequence: 'reference', data: 'learned from', scores: 'ontology of' }[source];
  return referenceName.startsWith(kind) ? referenceName : `${kind} “${referenceName}”`;
}

const total = (counts: { count: number }[]): number => counts.reduce((sum, { count }) => sum + count, 0);

export function OverviewScreen({ project }: { project: ProjectInfo }): ReactElement {
  const { data: overview, error } = useCall('overview', undefined);
  const gaf = useCall('previewExport', undefined, overview !== undefined).data;
  const showProteins = ({ filter }: Count): void => showRows('protein', filter);
  const showSuggestions = ({ filter }: Count): void => showRows('confidence', filter);
  const { fastaName, taxon, goVersion, backend, date, source } = project;
  const origin = [fastaName, `taxon ${taxon}`, basisOf(project), goRelease(goVersion), date];
  return (
    <div className="page overview">
      <div className="row">
        <div className="spacer">
          <h2 className="title">{project.organism || `Taxon ${taxon}`}</h2>
          <p className="muted" title={source === 'scores' ? undefined : `Computed with ${backend}`}>
            {origin.join(' · ')}
          </p>
        </div>
        <CommandButton command="switchMethod" hideKey>
          Method: {METHODS[project.method].title}…
        </CommandButton>
        <CommandButton command="review" className="primary">
          Review
        </CommandButton>
      </div>
      {project.sampleNotice && <FirstSteps />}
      <Notes notes={project.notes} />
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
              <h2>{counted(total(overview.genes), 'gene')}</h2>
              <Bars
                counts={overview.genes}
                scale={total(overview.genes)}
                onShow={({ label }) => showGenes(project, label)}
              />
              <div className="buttons">
                <CommandButton command="genes" hideKey>
                  All genes
                </CommandButton>
                <CommandButton command="pathways" hideKey />
              </div>
            </section>
            <section className="card">
              <h2>Coverage</h2>
              <Bars counts={overview.coverage} scale={overview.proteins} onShow={showProteins} />
              <p className="muted">
                {`Of ${counted(overview.proteins, 'protein')}. One without evidence has no ${project.source === 'data' ? 'annotated neighbour in the data' : 'homolog in the reference'}.`}
              </p>
            </section>
            <section className="card">
              <h2>Inconsistent predictions</h2>
              <Bars counts={overview.changes} onShow={({ filter }) => showRows('inconsistency', filter)} />
              <p className="muted">
                {((100 * overview.violatedEdges) / (overview.edges || 1)).toFixed(1)}% of edges had the child above its
                parent.
              </p>
            </section>
            <section className="card">
              <h2>{counted(total(overview.progress), 'suggestion')}</h2>
              <Bars counts={overview.progress} scale={total(overview.progress)} onShow={showSuggestions} />
              {gaf && (
                <CommandButton command="export" hideKey>
                  The GAF: {counted(gaf.rows, 'row')}
                </CommandButton>
              )}
            </section>
          </div>
          <div className="cards three">
            {overview.aspects.map(({ aspect, scores, slim }) => (
              <section key={aspect} className="card">
                <h2>{ASPECT_TITLES[aspect]}</h2>
                <h3>Suggestions by score, blue from {score(project.threshold)}</h3>
                <Histogram bins={scores} threshold={project.threshold} onShow={showSuggestions} />
                <h3>Proteins in the GAF, by GO slim term</h3>
                <Bars counts={slim} onShow={showProteins} />
              </section>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
