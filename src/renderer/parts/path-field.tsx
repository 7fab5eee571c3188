import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { call } from '../app/engine.ts';
import { baseName } from './format.ts';

interface Props {
  kind: Input<'pickFile'>['kind'];
  label: string;
  path: string | undefined;
  onChoose(path: string): void;
  onClear?(): void;
}

export function PathField({ kind, label, path, onChoose, onClear }: Props): ReactElement {
  const choose = async (): Promise<void> => {
    const chosen = await call('pickFile', { kind });
    if (chosen) onChoose(chosen);
  };
  return (
    <div className="row">
      <button type="button" onClick={choose}>
        {label}
      </button>
      <strong className="clipped">{path && baseName(path)}</strong>
      {path && onClear && (
        <button type="button" className="plain" aria-label={`Remove ${baseName(path)}`} onClick={onClear}>
          ×
        </button>
      )}
    </div>
  );
}
