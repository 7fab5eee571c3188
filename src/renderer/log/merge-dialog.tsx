import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { SIDES, type Side } from '../../main/contract/review.ts';
import { effectInWords } from '../../main/contract/words.ts';
import { call, callOptions, reload } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { Decision } from '../parts/decision.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { baseName, counted, whole } from '../parts/format.ts';
import { usePages } from '../parts/use-pages.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { ProteinCell } from './protein-cell.tsx';

const SIDE_TITLES: Record<Side, string> = { mine: 'keep mine', theirs: 'take theirs', both: 'settle later' };

export function MergeDialog({ file, onClose }: { file: string; onClose(): void }): ReactElement {
  const [choice, setChoice] = useState<{ keep: Side; exceptions: Record<string, Side> }>({
    keep: 'mine',
    exceptions: {},
  });
  // Not kept, since the file may change before it is chosen again.
  const {
    data: preview,
    error,
    isPlaceholderData,
  } = useQuery({
    ...callOptions('mergeDecisions', { file, ...choice, apply: false }),
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const [conflicts, pager] = usePages(preview?.conflicts ?? []);
  const [reversed, reversedPager] = usePages(preview?.reversed ?? []);
  const merge = async (): Promise<void> => {
    const { taken } = await call('mergeDecisions', { file, ...choice, apply: true });
    say(`Took in ${counted(taken, 'decision')}.`);
    reload();
  };
  return (
    <Dialog
      title={`Merge ${baseName(file)}`}
      wide
      action={{ label: 'Merge', disabled: !preview?.taken, run: merge }}
      onClose={onClose}
    >
      {!preview && <Waiting error={error}>Reading the file…</Waiting>}
      {preview && (
        <p aria-busy={isPlaceholderData}>
          {`${counted(preview.taken, 'new decision')}, ${whole(preview.alreadyPresent)} already here, ${counted(preview.conflicts.length, 'conflict')}. `}
          <strong>{effectInWords(preview.effect)}</strong> One undo takes the merge back.
          {preview.theirConflicts > 0 &&
            ` The file has ${counted(preview.theirConflicts, 'open conflict')} of its own, which the Log will list.`}
        </p>
      )}
      {conflicts.length > 0 && (
        <>
          <fieldset className="row">
            <legend>In every conflict</legend>
            {SIDES.map((keep) => (
              <label key={keep} className="inline">
                <input
                  type="radio"
                  name="keep"
                  checked={choice.keep === keep && Object.values(choice.exceptions).every((side) => side === keep)}
                  onChange={() => setChoice({ keep, exceptions: {} })}
                />{' '}
                {SIDE_TITLES[keep]}
              </label>
            ))}
          </fieldset>
          <table className="conflicts">
            <thead>
              <tr>
                <th>Protein</th>
                <th>Mine</th>
                <th>Theirs</th>
                <th>In this one</th>
              </tr>
            </thead>
            <tbody>
              {conflicts.map(({ key, mine, theirs }) => (
                <tr key={key}>
                  <ProteinCell decision={mine} />
                  {[mine, theirs].map((decision) => (
                    <td key={decision.id}>
                      <Decision decision={decision} />
                    </td>
                  ))}
                  <td>
                    <select
                      aria-label={`Conflict on ${mine.protein}, ${mine.on?.name ?? 'names'}`}
                      value={choice.exceptions[key] ?? choice.keep}
                      onChange={(event) =>
                        setChoice({
                          ...choice,
                          exceptions: { ...choice.exceptions, [key]: event.target.value as Side },
                        })
                      }
                    >
                      {SIDES.map((side) => (
                        <option key={side} value={side}>
                          {SIDE_TITLES[side]}
                        </option>
                      ))}
                    </select>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {pager}
        </>
      )}
      {reversed.length > 0 && <h3>Overruled or taken back in that copy</h3>}
      {reversed.map((decision) => (
        <Decision key={decision.id} decision={decision} namesProtein />
      ))}
      {reversedPager}
    </Dialog>
  );
}
