import type { Sourced } from '../../../contract/names.ts';

const levelsOf = (ec: string): string[] => ec.split('.').filter((level) => level !== '-');

export const ecDepth = (ec: string): number => levelsOf(ec).length;

/** The narrowest class that holds them all. Empty if there is none. */
export function commonClass(numbers: readonly string[]): string {
  const [first = [], ...others] = numbers.map(levelsOf);
  const differs = first.findIndex((level, i) => others.some((levels) => levels[i] !== level));
  const shared = differs < 0 ? first : first.slice(0, differs);
  return shared.length > 0 ? [...shared, '-', '-', '-'].slice(0, 4).join('.') : '';
}

/** Each number once, from its first source, and no class that holds another of them. */
export function narrowest(numbers: Sourced[]): Sourced[] {
  const isAbove = (a: string, b: string): boolean =>
    ecDepth(a) < ecDepth(b) && commonClass([a, b]) === commonClass([a]);
  return numbers.filter(
    ({ value }, i) =>
      numbers.findIndex((each) => each.value === value) === i && !numbers.some((each) => isAbove(value, each.value)),
  );
}
