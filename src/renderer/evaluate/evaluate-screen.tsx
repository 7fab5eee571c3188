import type { ReactElement } from 'react';
import type { Comparison } from '../../main/contract/evaluation.ts';
import { judge } from '../../main/contract/verdict.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { show, usePlace } from '../app/place.ts';
import { runInBackground } from '../app/runs.ts';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { baseName } from '../parts/format.ts';
import { CheckField } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { FixedRecallCard } from './fixed-recall.tsx';
import { MeasuresCard } from './measures.tsx';
import { VerdictCard } from './verdict.tsx';

export function EvaluateScreen({ project }: { project: ProjectInfo }): ReactElement {
  const form = `${project.file} comparison`;
  const [{ truth, testTruth }, field] = usePaths<'truth' | 'testTruth'>(form);
  const [{ withElectronic, result }, change] = useKept(form, {
    withElectronic: false,
    result: undefined as Comparison | undefined,
  });
  // The method may have been changed since.
  const own = result?.methods.indexOf(project.method);
  const comparison = result && { ...result, own, ...judge(result.titles, own, result.confirmed) };
  const compare = (known: string): Promise<void> =>
    runInBackground({
      title: 'Comparing the methods',
      start() {
        change({ result: undefined });
        return call('compareMethods', { truth: known, testTruth, withElectronic });
      },
      finish(found) {
        change({ result: found });
        const { file, screen } = usePlace.getState();
        const text = `The comparison for ${baseName(project.file)} is ready.`;
        if (file !== project.file) return { text: `${text} It is on that project's Evaluate screen.`, stays: true };
        return screen === 'evaluate'
          ? { text }
          : { text, stays: true, action: { label: 'Show it', run: () => show('evaluate') } };
      },
    });
  return (
    <div className="page narrow">
      <FormCard
        title="Compare the reconciliation methods"
        action="Compare"
        lacking={firstLacking({ 'Choose known annotations': truth })}
        onSubmit={() => truth && compare(truth)}
      >
        <p className="muted">
          Give annotations that the predictions did not learn from. A win on the held-out set counts only if the test
          set confirms it. Without a test set, the proteins are split in two at random.
        </p>
        <div className="fields">
          {field('truth', 'annotations', 'Known annotations')}
          {field('testTruth', 'annotations', 'Test set', 'optional')}
        </div>
        <CheckField checked={withElectronic} onChange={(isChecked) => change({ withElectronic: isChecked })}>
          Count electronic (IEA) rows
        </CheckField>
      </FormCard>
      {comparison && <VerdictCard comparison={comparison} />}
      {comparison && <MeasuresCard comparison={comparison} />}
      {comparison && <FixedRecallCard comparison={comparison} />}
      {!comparison && (
        <div className="introduction">
          <h2>How good are this project's scores?</h2>
          <p>
            With annotations that you trust, such as this organism's experiments, you get CAFA's measures for each
            method, and a test of which is better. Your decisions play no part, and nothing in the project changes.
          </p>
        </div>
      )}
    </div>
  );
}
