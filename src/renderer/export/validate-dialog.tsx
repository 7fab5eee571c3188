import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { callOptions } from '../app/engine.ts';
import { Dialog } from '../parts/dialog.tsx';
import { baseName, counted, whole } from '../parts/format.ts';
import { RulesTable } from '../parts/rules-table.tsx';
import { useOntologyChoice } from '../parts/use-reference.tsx';
import { Waiting } from '../parts/waiting.tsx';

interface Props {
  file: string;
  onClose(): void;
}

export function ValidateDialog({ file, onClose }: Props): ReactElement {
  const [choice, fields] = useOntologyChoice('validate');
  const { data, error } = useQuery({
    ...callOptions('validate', { ...choice, file }),
    enabled: choice !== undefined,
    gcTime: 0,
  });
  return (
    <Dialog title={`Check ${baseName(file)}${data ? `: ${counted(data.rows, 'row')}` : ''}`} wide onClose={onClose}>
      <h3>The GO release to check against</h3>
      {fields}
      {choice && !data && <Waiting error={error}>Checking…</Waiting>}
      {choice && data && (
        <>
          <p>{`GO would drop ${counted(data.dropped, 'row')}, and warn of ${whole(data.warned)}.`}</p>
          <RulesTable rules={data.rules} />
          {data.problems.length > 0 && (
            <textarea
              className="listing"
              aria-label="Faulty rows"
              readOnly
              wrap="off"
              rows={8}
              value={data.problems
                .map(({ line, rule, message }) => `line ${line}, rule ${rule}: ${message}`)
                .join('\n')}
            />
          )}
        </>
      )}
    </Dialog>
  );
}
