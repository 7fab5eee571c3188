import type { ComponentProps, ReactElement } from 'react';
import { FieldLabel } from './path-field.tsx';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: string;
  onChange(text: string): void;
}

export const WHOLE_NUMBER = { inputMode: 'numeric', pattern: '[0-9]*' } as const;

export function TextField({ label, hint, onChange, ...input }: Props): ReactElement {
  return (
    <label>
      <FieldLabel label={label} hint={hint} />
      <input {...input} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

interface CheckProps {
  checked: boolean;
  onChange(isChecked: boolean): void;
  children: string;
}

export function CheckField({ checked, onChange, children }: CheckProps): ReactElement {
  return (
    <label className="inline">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
