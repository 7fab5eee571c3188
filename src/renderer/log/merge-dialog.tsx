import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { call, callOptions, reload } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { baseName, counted, describeDecision, whole } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';

export function MergeDialog({ file, onClose }: { file: string; onClose(): void }): ReactElement {
  // Not kept, since the file may change before it is chosen again.
  const { data: preview, error } = useQuery({ ...callOptions('mergeDecisions', { file }), gcTime: 0 });
  const merge = async (form: FormData): Promise<void> => {
    const { taken } = await call('mergeDecisions', { file, keep: form.get('keep') === 'theirs' ? 'theirs' : 'mine' });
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
        <p>{`${counted(preview.taken, 'new decision')}, ${whole(preview.alreadyPresent)} already here, ${counted(preview.conflictCount, 'conflict')}. One undo takes the merge back.`}</p>
      )}
      {preview && preview.conflictCount > 0 && (
        <>
          <fieldset className="row">
            <legend>In a conflict</legend>
            <label className="inline">
              <input type="radio" name="keep" value="mine" defaultChecked /> keep mine
            </label>
            <label className="inline">
              <input type="radio" name="keep" value="theirs" /> take theirs
            </label>
          </fieldset>
          <table>
            <thead>
              <tr>
                <th>Protein</th>
                <th>Mine</th>
                <th>Theirs</th>
              </tr>
            </thead>
            <tbody>
              {preview.conflicts.map(({ protein, mine, theirs }) => (
                <tr key={`${protein} ${theirs.on.term}`}>
                  <td>{protein}</td>
                  {[mine, theirs].map((decision) => (
                    <td key={decision === mine ? 'mine' : 'theirs'}>
                      {describeDecision(decision)}
                      <div className="muted">{decision.comment}</div>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
    </Dialog>
  );
}
