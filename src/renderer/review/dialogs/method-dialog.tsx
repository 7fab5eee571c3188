import type { ReactElement } from 'react';
import { isForComparisonOnly, METHOD_NAMES, METHODS, type MethodName } from '../../../main/contract/methods.ts';
import type { ProjectInfo } from '../../../main/contract/views.ts';
import { Dialog } from '../../parts/dialog.tsx';
import { percent, score } from '../../parts/format.ts';

const ADVICE: Partial<Record<MethodName, string>> = {
  isotonic: 'the default',
  klp: "the paper's choice for high precision",
};

interface Props {
  project: ProjectInfo;
  title: string;
  action: string;
  /** Adds a first choice, which stands for no method. */
  noneLabel?: string;
  chosen: MethodName | undefined;
  onChoose(method: MethodName | undefined): unknown;
  onClose(): void;
}

export function MethodDialog({
  project: { methods },
  title,
  action,
  noneLabel,
  chosen,
  onChoose,
  onClose,
}: Props): ReactElement {
  const offered = METHOD_NAMES.filter((name) => methods[name]).sort(
    (a, b) => Number(isForComparisonOnly(a, methods)) - Number(isForComparisonOnly(b, methods)),
  );
  const choice = (name: MethodName | undefined, label: string): ReactElement => (
    <label className="inline nowrap">
      <input
        type="radio"
        name="method"
        value={name ?? ''}
        defaultChecked={name === chosen}
        data-focus={name === chosen || undefined}
      />
      {label}
    </label>
  );
  return (
    <Dialog
      title={title}
      wide
      action={{ label: action, run: (form) => void onChoose((form.get('method') as MethodName) || undefined) }}
      onClose={onClose}
    >
      {noneLabel && choice(undefined, noneLabel)}
      <table className="compact">
        <thead>
          <tr>
            <th>Method</th>
            <th>What it does</th>
            <th className="number">Threshold</th>
            <th className="number">Precision</th>
          </tr>
        </thead>
        <tbody>
          {offered.map((name) => {
            const { threshold = 0, precision } = methods[name] ?? {};
            const advice = isForComparisonOnly(name, methods)
              ? `for comparison only${METHODS[name].isConsistent ? '' : '; no GAF'}`
              : ADVICE[name];
            return (
              <tr key={name}>
                <td>{choice(name, METHODS[name].title)}</td>
                <td>
                  {METHODS[name].summary}{' '}
                  {advice && (
                    <span className={isForComparisonOnly(name, methods) ? 'badge warning' : 'badge'}>{advice}</span>
                  )}
                </td>
                <td className="number">{score(threshold)}</td>
                <td className="number">{precision === undefined ? '–' : percent(precision)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="muted">
        At its threshold each method passes about as many terms of left-out proteins. Precision is the share of those
        known to be right.
      </p>
    </Dialog>
  );
}
