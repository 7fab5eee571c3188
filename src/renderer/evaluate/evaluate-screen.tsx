import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { Comparison } from '../../main/contract/evaluation.ts';
import { PathField } from '../parts/path-field.tsx';
import { EnrichmentCard } from './enrichment.tsx';
import { FixedRecallCard } from './fixed-recall.tsx';
import { MeasuresCard } from './measures.tsx';
import { useKept } from './use-kept.ts';
import { VerdictCard } from './verdict.tsx';

interface Props {
  comparison: Comparison | undefined;
  isRunning: boolean;
  onCompare(request: Input<'compareMethods'>): void;
}

export function EvaluateScreen({ comparison, isRunning, onCompare }: Props): ReactElement {
  const [truth, setTruth] = useKept<string | undefined>('truth', undefined);
  const [testTruth, setTestTruth] = useKept<string | undefined>('testTruth', undefined);
  const [withElectronic, setWithElectronic] = useKept('withElectronic', false);
  return (
    <div className="page">
      <section className="card">
        <h2>Compare the reconciliation methods</h2>
        <p className="muted">
          Give annotations that the predictions did not learn from. A win on the held-out set counts only if the test
          set confirms it. Without a test set, the proteins are split in two at random.
        </p>
        <div className="row">
          <PathField kind="annotations" label="Choose known annotations…" path={truth} onChoose={setTruth} />
          <PathField
            kind="annotations"
            label="Choose a test set (optional)…"
            path={testTruth}
            onChoose={setTestTruth}
            onClear={() => setTestTruth(undefined)}
          />
          <label className="inline nowrap">
            <input
              type="checkbox"
              checked={withElectronic}
              onChange={(event) => setWithElectronic(event.target.checked)}
            />
            Count electronic (IEA) rows
          </label>
          <span className="spacer" />
          <button
            type="button"
            className="primary"
            disabled={!truth || isRunning}
            onClick={() => truth && onCompare({ truth, testTruth, withElectronic })}
          >
            Compare
          </button>
        </div>
      </section>
      {comparison && <VerdictCard comparison={comparison} />}
      {comparison && <FixedRecallCard comparison={comparison} />}
      {comparison && <MeasuresCard comparison={comparison} />}
      <EnrichmentCard />
    </div>
  );
}
