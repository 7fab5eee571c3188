import type { ReactElement } from 'react';

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: Record<string, string>;
  onChange(value: NoInfer<Value>): void;
}

export function Choice<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactElement {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      {Object.entries(options).map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
