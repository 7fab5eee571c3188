import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { callOptions } from '../app/engine.ts';
import { Dialog } from '../parts/dialog.tsx';
import { baseName, counted } from '../parts/format.ts';
import { RulesTable } from '../parts/rules-table.tsx';
import { useOntologyChoice } from '../parts/use-ontology-choice.tsx';
import { Waiting } from '../parts/waiting.tsx';

interface Props {
  file: string;
  lastReference: string | undefined;
  onClose(): void;
}

export function ValidateDialog({ file, lastReference, onClose }: Props): ReactElement {
  const [choice, fields] = useOntologyChoice(lastReference);
  const { data, error } = useQuery({
    ...callOptions('validate', { ...choice, file }),
    enabled: choice !== undefined,
    gcTime: 0,
  });
  return (
    <Dialog title={`Check ${baseName(file)}${data ? `: ${counted(data.rows, 'row')}` : ''}`} wide onClose={onClose}>
      <h3>The GO release to check against</h3>
      {fields}
      {choice && (data ? <RulesTable rules={data.rules} /> : <Waiting error={error}>Checking…</Waiting>)}
    </Dialog>
  );
}
