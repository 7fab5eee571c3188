import type { ReactElement } from 'react';
import {
  type Comparison,
  MIN_OBSERVATIONS,
  MODES,
  RECALLS,
  type RecallResult,
  TERM_SIZES,
  type TermSize,
} from '../../main/contract/evaluation.ts';
import { ASPECT_NAMES } from '../../main/contract/review.ts';
import { Choice } from '../parts/choice.tsx';
import { ASPECT_TITLES, percent, whole } from '../parts/format.ts';
import { useKept } from '../parts/use-kept.ts';
import { SignificanceGraph } from './significance-graph.tsx';
import { MethodTitle } from './verdict.tsx';

const PASSES = { confirmed: 'Confirmed by the test set', heldOut: 'Held-out set', test: 'Test set' };
const MODE_TITLES = { term: 'Per term', protein: 'Per protein', joint: 'Joint' };
const UNITS = { term: 'terms', protein: 'proteins', joint: 'bootstrap samples' };
const SHOWN = { winLoss: 'Wins less losses', precision: 'Precision' };

/** The paper's win-loss heat map. Choosing a column draws its significance graph. */
export function FixedRecallCard({ comparison }: { comparison: Comparison }): ReactElement {
  const { methods } = comparison;
  const [{ pass, aspect, size, shown, column }, change] = useKept('fixed recall', {
    pass: 'confirmed' as keyof typeof PASSES,
    aspect: 'all' as RecallResult['aspect'],
    size: '3-300' as TermSize,
    shown: 'winLoss' as keyof typeof SHOWN,
    column: RECALLS.length + 1,
  });
  const results = comparison[pass].filter((result) => result.aspect === aspect && result.size === size);
  const chosen = results[column];
  const shade = (score: number): string =>
    `color-mix(in srgb, var(${score > 0 ? '--accent-mid' : '--loss'}) ${percent(Math.abs(score) / methods.length)}, transparent)`;
  return (
    <section className="card">
      <div className="row">
        <h2 className="spacer">At fixed recall</h2>
        <Choice label="Figure" value={shown} options={SHOWN} onChange={(chosen) => change({ shown: chosen })} />
        <Choice label="Pass" value={pass} options={PASSES} onChange={(chosen) => change({ pass: chosen })} />
        <Choice
          label="Terms of aspect"
          value={aspect}
          options={{
            all: 'All aspects',
            ...Object.fromEntries(ASPECT_NAMES.map((each) => [each, ASPECT_TITLES[each]])),
          }}
          onChange={(chosen) => change({ aspect: chosen })}
        />
        <Choice
          label="Term size"
          value={size}
          options={Object.fromEntries(Object.keys(TERM_SIZES).map((each) => [each, `Terms of ${each} proteins`]))}
          onChange={(chosen) => change({ size: chosen })}
        />
      </div>
      <p className="muted">Blue marks significant wins, and orange losses. Choose a column to see who beats whom.</p>
      <table className="heat-map" aria-label={SHOWN[shown]}>
        <thead>
          <tr>
            <td style={{ width: 260 }} />
            {MODES.map((mode) => (
              <th key={mode} colSpan={RECALLS.length}>
                {MODE_TITLES[mode]}
              </th>
            ))}
          </tr>
          <tr>
            <th scope="row">Recall</th>
            {results.map(({ mode, recall }, i) => (
              <th key={mode + recall}>
                <button
                  type="button"
                  aria-label={`${MODE_TITLES[mode]} at ${percent(recall)}`}
                  aria-pressed={i === column}
                  onClick={() => change({ column: i })}
                >
                  {percent(recall)}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {methods.map((method, i) => (
            <tr key={method}>
              <th scope="row">
                <MethodTitle comparison={comparison} method={i} />
              </th>
              {results.map(({ mode, recall, winLoss, precision }) => (
                <td
                  key={mode + recall}
                  className={shown === 'winLoss' && !winLoss[i] ? 'muted' : undefined}
                  style={{ background: shade(winLoss[i]) }}
                >
                  {shown === 'winLoss' ? winLoss[i] : precision[i].toFixed(2)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <figure className="plot">
        <figcaption>{`${MODE_TITLES[chosen.mode]} at ${percent(chosen.recall)} recall, over ${whole(chosen.count)} ${UNITS[chosen.mode]}. An arrow means “significantly better than”, and a box gives the precision.`}</figcaption>
        {chosen.proteins < MIN_OBSERVATIONS ? (
          <p className="note">{`Too few proteins for a win: ${chosen.proteins} with such a term, where ${MIN_OBSERVATIONS} are needed.`}</p>
        ) : (
          <SignificanceGraph methods={comparison.titles} result={chosen} />
        )}
      </figure>
    </section>
  );
}
