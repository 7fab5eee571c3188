import type { ReactElement } from 'react';
import { PathField, type PathOptions } from './path-field.tsx';
import { useKept } from './use-kept.ts';

type Paths<Name extends string> = Partial<Record<Name, string>>;
type Field<Name> = (name: Name, kind: PathOptions['kind'], label: string, hint?: string) => ReactElement;

/** The files that a form has been given, and the function that draws the field for one. */
export function usePaths<Name extends string>(form: string): [Paths<Name>, Field<Name>] {
  const [paths, change] = useKept<Paths<Name>>(`${form} files`, {});
  const set = (name: Name, path?: string): void => change({ [name]: path } as Paths<Name>);
  return [
    paths,
    (name, kind, label, hint) => (
      <PathField
        kind={kind}
        label={label}
        hint={hint}
        path={paths[name]}
        onChoose={(path) => set(name, path)}
        onClear={() => set(name)}
      />
    ),
  ];
}
