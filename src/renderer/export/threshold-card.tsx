import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { change, useCall } from '../app/engine.ts';
import { restartQueue } from '../app/place.ts';
import { runInBackground, useRunTitle } from '../app/runs.ts';
import { counted, percent } from '../parts/format.ts';
import { useKept } from '../parts/use-kept.ts';
import { Waiting } from '../parts/waiting.tsx';

const shown = (threshold: number): number => Number(threshold.toPrecision(3));

interface Props {
  project: ProjectInfo;
  /** The engine is free to count. The GAF's own preview comes first. */
  isIdle: boolean;
}

export function ThresholdCard({ project, isIdle }: Props): ReactElement {
  const { data: curve, error } = useCall('thresholdCurve', undefined, isIdle);
  const [{ tried }, keep] = useKept<{ tried?: number }>(`${project.file} threshold of ${project.method}`, {});
  const isWorking = useRunTitle() !== undefined;
  const position = curve?.findIndex(({ threshold }) => threshold === (tried ?? project.threshold)) ?? -1;
  const point = curve?.[position];
  const set = (request: Input<'setPolicy'>): Promise<void> =>
    runInBackground({
      title: 'Changing what is exported',
      start: () => change('setPolicy', request),
      finish() {
        keep({ tried: undefined });
        restartQueue();
        return { text: 'The new setting is in use. Undo takes it back.' };
      },
    });
  return (
    <section className="card" aria-label="Threshold" aria-busy={isWorking}>
      <div className="row">
        <h2 className="spacer">Threshold {shown(project.threshold)}</h2>
        <span className="muted">The method's own is {shown(project.methods[project.method]?.threshold ?? 0)}.</span>
      </div>
      {curve ? (
        <div className="row">
          <input
            type="range"
            className="spacer"
            aria-label="Threshold"
            aria-valuetext={point && `${shown(point.threshold)}`}
            min={0}
            max={curve.length - 1}
            value={position}
            onChange={(event) => keep({ tried: curve[Number(event.target.value)].threshold })}
          />
          <button
            type="button"
            disabled={isWorking || !point || point.threshold === project.threshold}
            onClick={() => set({ threshold: point?.threshold })}
          >
            Use this threshold
          </button>
        </div>
      ) : (
        <Waiting error={error}>Counting the rows at each threshold…</Waiting>
      )}
      {point && (
        <p aria-live="polite">
          At {shown(point.threshold)}: <strong>{counted(point.rows, 'row')}</strong>
          {point.precision === undefined ? (
            '. Their precision has not been measured.'
          ) : (
            <>
              , at a measured precision of <strong>{percent(point.precision)}</strong>.
            </>
          )}
        </p>
      )}
      {project.source !== 'scores' && (
        <label className="inline">
          <input
            type="checkbox"
            checked={project.experimentsOnly}
            disabled={isWorking}
            onChange={(event) => set({ experimentsOnly: event.target.checked })}
          />{' '}
          Keep only rows that rest on a donor's experiment, or on a curator's citation
        </label>
      )}
    </section>
  );
}
