import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { call } from '../app/engine.ts';
import { baseName } from './format.ts';

export interface PathOptions {
  kind: Input<'pickFile'>['kind'];
  label: string;
  /** Stands beside the label, such as "optional". */
  hint?: string;
}

interface Props extends PathOptions {
  path: string | undefined;
  onChoose(path: string): void;
  onClear?(): void;
}

export function PathField({ kind, label, hint, path, onChoose, onClear }: Props): ReactElement {
  const choose = async (): Promise<void> => {
    const chosen = await call('pickFile', { kind });
    if (chosen) onChoose(chosen);
  };
  const shown = path ? baseName(path) : 'Choose…';
  return (
    <div className="path-field">
      <FieldLabel label={label} hint={hint} />
      <button type="button" className="path clipped" aria-label={`${label}: ${shown}`} title={path} onClick={choose}>
        {path ? <strong>{shown}</strong> : shown}
      </button>
      {path && onClear && (
        <button type="button" className="plain" aria-label={`Remove ${shown}`} onClick={onClear}>
          ×
        </button>
      )}
    </div>
  );
}

export function FieldLabel({ label, hint }: Pick<PathOptions, 'label' | 'hint'>): ReactElement {
  return (
    <span>
      {label} {hint && <span className="muted">({hint})</span>}
    </span>
  );
}
