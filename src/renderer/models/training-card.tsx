import type { ReactElement } from 'react';
import type { CurvePoint } from '../../main/contract/events.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { attempt } from '../app/messages.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName, counted, goRelease } from '../parts/format.ts';
import { LinePlot, type Series } from '../parts/line-plot.tsx';
import { Notes } from '../parts/notes.tsx';
import { adoptVectors, type TrainingResult, useTraining } from './training.ts';

export function TrainingCard({ project }: { project: ProjectInfo | undefined }): ReactElement | undefined {
  const { title, points, notes, result, problem } = useTraining();
  if (!title) return undefined;
  return (
    <section className="card" aria-label="Training">
      <h2>
        {title} {!problem && <span className="badge">{result ? 'finished' : 'running'}</span>}
      </h2>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {result && <Result result={result} project={project} />}
      <div className="curves">
        {[...Map.groupBy(points, ({ model }) => model.replace(/ \(.*/, ''))].map(([kind, own]) => (
          <Curves key={kind} kind={kind} points={own} />
        ))}
      </div>
      {notes.length > 0 && (
        <details>
          <summary>{counted(notes.length, 'note')}</summary>
          {[...new Set(notes)].map((note) => (
            <p key={note} className="muted">
              {note}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}

/** Models of one kind, such as the networks of the folds, share a plot. */
function Curves({ kind, points }: { kind: string; points: CurvePoint[] }): ReactElement {
  const series = [...Map.groupBy(points, ({ model }) => model)].map(
    ([name, own], style): Series => ({ name, style, points: own.map(({ step, loss }) => [step, loss]) }),
  );
  const { loss, auc } = points[points.length - 1];
  return (
    <LinePlot
      title={`${kind}: loss ${loss.toPrecision(3)}${auc === undefined ? '' : `, AUC ${auc.toFixed(3)}`}`}
      xLabel="Step"
      yLabel="Loss"
      series={series}
      limits={[Math.max(...points.map(({ totalSteps }) => totalSteps)), Math.max(...points.map((point) => point.loss))]}
      hasDots
    />
  );
}

function Result({ result, project }: { result: TrainingResult; project: ProjectInfo | undefined }): ReactElement {
  if ('encoder' in result) {
    const { terms, width, auc, heldOutPairs } = result.encoder;
    return (
      <>
        <p>
          {`Wrote ${width} numbers for each of ${counted(terms, 'term')} to ${result.file}.`}
          {auc !== undefined &&
            ` They tell related terms from unrelated ones with an AUC of ${auc.toFixed(3)}, on ${counted(heldOutPairs, 'held-out pair')}.`}
        </p>
        <div className="row">
          <button
            type="button"
            className="primary"
            disabled={!project}
            onClick={() => attempt(() => adoptVectors(result.file))}
          >
            Use in {project ? baseName(project.file) : 'the open project'}
          </button>
          <span className="muted">A new reference takes the file too, as “Term vectors”.</span>
        </div>
      </>
    );
  }
  const { proteins, goVersion, taxonConstraints, accuracy, cautions } = result.reference;
  const figures = Object.entries(accuracy ?? {}).map(([aspect, { fmax }]) => `${aspect} ${fmax.toFixed(2)}`);
  return (
    <>
      <p>
        {`Built from ${counted(proteins, 'protein')}, ${goRelease(goVersion)} and ${counted(taxonConstraints, 'taxon constraint')}.`}
        {figures.length > 0 && ` Fmax on proteins left out of its training: ${figures.join(', ')}.`}
      </p>
      <Notes notes={cautions} />
      <div className="row">
        <CommandButton command="start" className="primary" hideKey>
          Annotate a genome with it
        </CommandButton>
      </div>
    </>
  );
}
