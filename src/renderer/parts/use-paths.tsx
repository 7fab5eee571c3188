import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { PathField } from './path-field.tsx';

type Paths<Name extends string> = Partial<Record<Name, string>>;
type Field<Name> = (name: Name, kind: Input<'pickFile'>['kind'], label: string) => ReactElement;

/** The files that a form has been given, and the function that draws the field for one. */
export function usePaths<Name extends string>(first: Paths<Name> = {}): [Paths<Name>, Field<Name>] {
  const [paths, setPaths] = useState(first);
  const set = (name: Name, path?: string): void => setPaths((now) => ({ ...now, [name]: path }));
  return [
    paths,
    (name, kind, label) => (
      <PathField
        kind={kind}
        label={label}
        path={paths[name]}
        onChoose={(path) => set(name, path)}
        onClear={() => set(name)}
      />
    ),
  ];
}
