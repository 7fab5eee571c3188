import { useState } from 'react';
import { queries } from '../app/engine.ts';

/** State that outlasts its screen. It is kept among the project's queries, so opening another project clears it. */
export function useKept<Value>(name: string, first: Value): [Value, (value: Value) => void] {
  const key = ['kept', name];
  const [value, setValue] = useState(queries.getQueryData<{ value: Value }>(key)?.value ?? first);
  const keep = (next: Value): void => {
    queries.setQueryDefaults(key, { gcTime: Number.POSITIVE_INFINITY });
    queries.setQueryData(key, { value: next });
    setValue(next);
  };
  return [value, keep];
}
