import { type ReactElement, useState } from 'react';
import type { Input } from '../../../main/contract/calls.ts';
import type { Filter } from '../../../main/contract/inputs.ts';
import { effectInWords } from '../../../main/contract/words.ts';
import { call, reload, useCall } from '../../app/engine.ts';
import { say } from '../../app/messages.tsx';
import { AuditButton } from '../../parts/audit-button.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { counted, percent, whole } from '../../parts/format.ts';
import { Scores } from '../../parts/scores.tsx';
import { Waiting } from '../../parts/waiting.tsx';

type BulkVerdict = Input<'previewBulk'>['verdict'];
const VERBS: Record<BulkVerdict, string> = { accept: 'Accept', reject: 'Reject', defer: 'Defer' };

interface Props {
  title: string;
  filter: Filter;
  /** The filter in words. It is logged as the reason. */
  rule: string;
  onAudit(sample: Filter): void;
  onClose(): void;
}

export function BulkDialog({ title, filter, rule, onAudit, onClose }: Props): ReactElement {
  const [verdict, setVerdict] = useState<BulkVerdict>('accept');
  const { data: preview, error, isPlaceholderData } = useCall('previewBulk', { filter, verdict });
  const label = `${VERBS[verdict]} ${whole(preview?.suggestions ?? 0)}`;
  const apply = async (form: FormData): Promise<void> => {
    await call('decideInBulk', { filter, verdict, comment: `${form.get('reason')}` });
    say(`${label}: done. One undo takes it all back.`);
    reload();
  };
  return (
    <Dialog
      title={title}
      wide
      action={{ label, disabled: isPlaceholderData || !preview?.suggestions, run: apply }}
      onClose={onClose}
    >
      <fieldset className="row" aria-label="Decision">
        {(Object.keys(VERBS) as BulkVerdict[]).map((each) => (
          <label key={each} className="inline">
            <input
              type="radio"
              name="verdict"
              checked={each === verdict}
              onChange={() => setVerdict(each)}
              data-focus
            />{' '}
            {VERBS[each]}
          </label>
        ))}
      </fieldset>
      {!preview && <Waiting error={error}>Counting…</Waiting>}
      {preview && (
        <>
          <p>
            <strong>{`${counted(preview.suggestions, 'suggestion')} on ${counted(preview.proteins, 'protein')}`}</strong>{' '}
            will change.
            {preview.overturned > 0 && ` Of these, ${whole(preview.overturned)} were decided otherwise in bulk.`}
            {preview.implied > 0 && ` That also settles ${counted(preview.implied, 'suggestion')} above or below them.`}
            {preview.settledSingly > 0 && ` Left as they are: ${whole(preview.settledSingly)} decided singly.`}
            {verdict === 'accept' && ' Rows accepted in bulk stay IEA.'}
          </p>
          <p>
            <strong>{effectInWords(preview.effect)}</strong>
          </p>
          <div className="row">
            <p className="spacer">
              {preview.precision !== undefined && (
                <>
                  In species left out of the reference, <strong>{percent(preview.precision)}</strong> of terms with such
                  scores and homologs were on record.
                </>
              )}
            </p>
            <AuditButton
              filter={filter}
              onAudit={(sample) => {
                onClose();
                onAudit(sample);
              }}
            />
          </div>
          {verdict === 'accept' && preview.belowThreshold > 0 && (
            <p className="note">{`${whole(preview.belowThreshold)} of them score below the export threshold. To accept only the safe ones, filter by score first.`}</p>
          )}
          <table className="compact" aria-label="Examples">
            <tbody>
              {preview.examples.map((example) => (
                <tr key={`${example.proteinId} ${example.term}`}>
                  <td className="nowrap">{example.proteinId}</td>
                  <td>{example.name}</td>
                  <td className="number">
                    <Scores {...example} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
      <label>
        Reason, for the log
        <input name="reason" defaultValue={rule} maxLength={10_000} />
      </label>
    </Dialog>
  );
}
