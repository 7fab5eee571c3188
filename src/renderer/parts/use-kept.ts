// Every form keeps its values here, so that leaving a screen or closing a dialog loses nothing.
import { create } from 'zustand';

const useForms = create<Record<string, object | undefined>>(() => ({}));

export function keep(form: string, change: object): void {
  useForms.setState((forms) => ({ [form]: { ...forms[form], ...change } }));
}

/** A form's values, and the function that changes some. A form about one project has that project's file in its name. */
export function useKept<Values extends object>(
  form: string,
  first: Values,
): [Values, (change: Partial<Values>) => void] {
  return [{ ...first, ...useForms((forms) => forms[form]) }, (change) => keep(form, change)];
}
