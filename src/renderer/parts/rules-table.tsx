import type { ReactElement } from 'react';
import type { RuleResult } from '../../main/contract/views.ts';
import { counted } from './format.ts';

export function RulesTable({ rules }: { rules: RuleResult[] }): ReactElement {
  return (
    <table className="compact">
      <tbody>
        {rules
          .toSorted((a, b) => b.failures - a.failures)
          .map(({ rule, requirement, drops, failures, example }) => (
            <tr key={requirement}>
              <td className={failures > 0 ? 'rejected' : 'accepted'}>
                {failures === 0 ? 'passes' : drops ? 'error' : 'warning'}
              </td>
              <td className="number">{rule}</td>
              <td>
                {requirement}
                {failures > 0 && <div className="muted">{`${counted(failures, 'row')}, such as ${example}`}</div>}
              </td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
