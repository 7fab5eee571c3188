import type { ReactElement } from 'react';
import { type AspectMeasures, type Comparison, FREQUENCY_GROUPS, TOP_K } from '../../main/contract/evaluation.ts';
import type { Aspect } from '../../main/contract/review.ts';
import { Choice } from '../parts/choice.tsx';
import { ASPECT_TITLES, counted } from '../parts/format.ts';
import { LinePlot, type Series, seriesStroke } from '../parts/line-plot.tsx';
import { useKept } from '../parts/use-kept.ts';
import { MethodTitle } from './verdict.tsx';

const FIGURES = {
  fmax: ['Fmax', 'The best balance of precision and recall at any threshold'],
  weightedFmax: ['Weighted', 'Fmax, with each term weighted by its information'],
  smin: ['Smin', 'The least information that is missed or wrong, in bits. Lower is better.'],
  aupr: ['AUPR', 'The area under the precision-recall curve'],
  macroAuc: ['Macro AUC', 'The ROC area of each term, averaged'],
  microAuc: ['Micro AUC', 'The ROC area of all pairs together'],
};
type Figure = keyof typeof FIGURES;
const FIRST_PLOTTED = ['isotonic', 'klp', 'none'];
/** A bin with fewer scores than this is mostly noise. */
const MIN_BIN_COUNT = 10;

export function MeasuresCard({ comparison }: { comparison: Comparison }): ReactElement {
  const { methods, titles, measures } = comparison;
  const [{ aspect, level, plotted }, change] = useKept('measures', {
    aspect: 'MF' as Aspect,
    level: '1',
    plotted: FIRST_PLOTTED,
  });
  const cell = (own: AspectMeasures, figure: Figure): ReactElement | string => {
    const all = measures.flatMap((each) => each[aspect][figure] ?? []);
    const [text, best] = [own[figure], figure === 'smin' ? Math.min(...all) : Math.max(...all)].map((each) =>
      each?.toFixed(3),
    );
    return text === best ? <strong>{text}</strong> : (text ?? '–');
  };
  const series = (points: (own: AspectMeasures) => Series['points']): Series[] =>
    titles
      .map((name, style) => ({ name, style, points: points(measures[style][aspect]) }))
      .filter(({ style }) => plotted.includes(methods[style]));
  const toggle = (method: string): void =>
    change({ plotted: plotted.includes(method) ? plotted.filter((each) => each !== method) : [...plotted, method] });
  return (
    <section className="card">
      <div className="row">
        <h2 className="spacer">Accuracy on {counted(measures[0][aspect].proteins, 'protein')}</h2>
        <Choice
          label="Top terms"
          value={level}
          options={Object.fromEntries(TOP_K.map((k, i) => [i, `Precision / recall of the top ${k}`]))}
          onChange={(chosen) => change({ level: chosen })}
        />
        <Choice
          label="Aspect"
          value={aspect}
          options={ASPECT_TITLES}
          onChange={(chosen) => change({ aspect: chosen })}
        />
      </div>
      <table className="compact" aria-label="Measures">
        <thead>
          <tr>
            <th>Plot</th>
            {[
              ...Object.values(FIGURES),
              ['Inconsistent', 'The share of edges with the child above its parent'],
              ...FREQUENCY_GROUPS.map((group) => [
                `Top ${TOP_K[Number(level)]}, ${group}`,
                `Precision / recall among the ${group} terms`,
              ]),
            ].map(([heading, meaning]) => (
              <th key={heading} title={meaning} className="number" style={{ whiteSpace: 'normal' }}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {methods.map((method, i) => {
            const own = measures[i][aspect];
            return (
              <tr key={method}>
                <td>
                  <label className="inline">
                    <input type="checkbox" checked={plotted.includes(method)} onChange={() => toggle(method)} />
                    <svg width="28" height="8" aria-hidden="true">
                      <path d="M0 4H28" {...seriesStroke(i)} />
                    </svg>
                    <MethodTitle comparison={comparison} method={i} />
                  </label>
                </td>
                {(Object.keys(FIGURES) as Figure[]).map((figure) => (
                  <td key={figure} className="number">
                    {cell(own, figure)}
                  </td>
                ))}
                <td className="number">{(100 * own.inconsistentEdges).toFixed(1)}%</td>
                {FREQUENCY_GROUPS.map((group) => {
                  const { precision, recall } = own.atK[group][Number(level)];
                  return <td key={group} className="number">{`${precision.toFixed(2)} / ${recall.toFixed(2)}`}</td>;
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="muted">
        The best of a column is bold. A true term that nobody has recorded counts as wrong, so precision and calibration
        are lower bounds.
      </p>
      <div className="cards two">
        <LinePlot
          title="Precision against recall, per protein"
          xLabel="Recall"
          yLabel="Precision"
          series={series(({ curve }) => curve.map(({ recall, precision }) => [recall, precision]))}
        />
        <LinePlot
          title="Calibration"
          xLabel="Score"
          yLabel="Share known to be right"
          hasDiagonal
          series={series(({ calibration }) =>
            calibration.filter(({ count }) => count >= MIN_BIN_COUNT).map(({ score, right }) => [score, right]),
          )}
        />
      </div>
    </section>
  );
}
