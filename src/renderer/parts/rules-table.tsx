import type { ReactElement } from 'react';
import { outcomeOf, type RuleResult } from '../../main/contract/rules.ts';
import { counted } from './format.ts';

const STYLES = { error: 'rejected', warning: 'rejected', 'not checked': 'muted nowrap', passes: 'accepted' };
const rank = (result: RuleResult): number => Object.keys(STYLES).indexOf(outcomeOf(result));

export function RulesTable({ rules }: { rules: RuleResult[] }): ReactElement {
  const { broken = [], passed = [] } = Object.groupBy(rules, (each) =>
    outcomeOf(each) === 'passes' ? 'passed' : 'broken',
  );
  return (
    <>
      <Rows rules={broken.toSorted((a, b) => rank(a) - rank(b) || b.failures - a.failures)} />
      <details>
        <summary>{`${counted(passed.length, 'check')} passed`}</summary>
        <Rows rules={passed} />
      </details>
    </>
  );
}

function Rows({ rules }: { rules: RuleResult[] }): ReactElement {
  return (
    <table className="compact">
      <tbody>
        {rules.map((result) => {
          const { rule, requirement, failures, example, unchecked } = result;
          return (
            <tr key={requirement}>
              <td className={STYLES[outcomeOf(result)]}>{outcomeOf(result)}</td>
              <td className="muted nowrap">{rule && `rule ${rule}`}</td>
              <td>
                {requirement}
                {unchecked && <span className="muted">{` (${unchecked})`}</span>}
                {failures > 0 && <div className="muted">{`${counted(failures, 'row')}, such as ${example}`}</div>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
