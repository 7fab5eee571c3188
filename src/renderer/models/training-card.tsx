import type { ReactElement } from 'react';
import type { CurvePoint } from '../../main/contract/events.ts';
import { counted } from '../parts/format.ts';
import { LinePlot, type Series } from '../parts/line-plot.tsx';
import type { TrainingRecord, TrainingResult } from './use-training.ts';

export function TrainingCard({
  record: { title, isRunning, points, notes, result, problem },
}: {
  record: TrainingRecord;
}): ReactElement {
  return (
    <section className="card" aria-label="Training">
      <h2>
        {title} {isRunning && <span className="badge">running</span>}
      </h2>
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
      {result && <Result result={result} />}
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

function Result({ result }: { result: TrainingResult }): ReactElement {
  if ('encoder' in result) {
    const { terms, width, auc, heldOutPairs } = result.encoder;
    return (
      <p>
        {`Wrote ${width} numbers for each of ${counted(terms, 'term')}.`}
        {auc !== undefined &&
          ` They tell related terms from unrelated ones with an AUC of ${auc.toFixed(3)}, on ${counted(heldOutPairs, 'held-out pair')}.`}
      </p>
    );
  }
  const { proteins, goVersion, taxonConstraints, accuracy } = result.reference;
  const figures = Object.entries(accuracy ?? {}).map(([aspect, { fmax }]) => `${aspect} ${fmax.toFixed(2)}`);
  return (
    <p>
      {`Built from ${counted(proteins, 'protein')}, GO ${goVersion} and ${counted(taxonConstraints, 'taxon constraint')}. `}
      {figures.length > 0 && `Fmax on proteins left out of its training: ${figures.join(', ')}. `}
      The next run will offer it.
    </p>
  );
}
