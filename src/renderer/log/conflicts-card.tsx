import type { ReactElement } from 'react';
import type { DecisionView } from '../../main/contract/views.ts';
import { change, useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { Decision } from '../parts/decision.tsx';
import { counted } from '../parts/format.ts';
import { usePages } from '../parts/use-pages.tsx';
import { ProteinCell } from './protein-cell.tsx';

export function ConflictsCard(): ReactElement | undefined {
  const conflicts = useCall('openConflicts', undefined).data ?? [];
  const [shown, pager] = usePages(conflicts);
  const settle = (pairs: DecisionView[][], side: number): Promise<void> =>
    attempt(() =>
      change('settleConflicts', { choices: pairs.map((pair) => ({ keep: pair[side].id, drop: pair[1 - side].id })) }),
    );
  if (conflicts.length === 0) return undefined;
  return (
    <section className="card" aria-label="Open conflicts">
      <div className="row">
        <h2 className="spacer">{counted(conflicts.length, 'open conflict')}</h2>
        <button type="button" onClick={() => settle(conflicts, 0)}>
          Keep all that are in force
        </button>
      </div>
      <div className="open-conflicts">
        <table className="conflicts">
          <thead>
            <tr>
              <th>Protein</th>
              <th>In force until it is settled</th>
              <th>Against it</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((pair) => (
              <tr key={pair[0].id + pair[1].id}>
                <ProteinCell decision={pair[0]} />
                {pair.map((decision, side) => (
                  <td key={decision.id}>
                    <Decision decision={decision} />
                    {/* A double click's second would land on the next conflict, which has moved up. */}
                    <button type="button" onClick={({ detail }) => detail <= 1 && settle([pair], side)}>
                      Keep this
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </section>
  );
}
