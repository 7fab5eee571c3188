import type { Sourced } from '../../../contract/names.ts';

/** GO has a stray number or two in most classes. */
const NEARLY_ALL = 0.9;

const levelsOf = (ec: string): string[] => ec.split('.').filter((level) => level !== '-');

export const ecDepth = (ec: string): number => levelsOf(ec).length;

/** The narrowest class that holds them all. Empty if there is none. */
export function commonClass(numbers: readonly string[]): string {
  const [first = [], ...others] = numbers.map(levelsOf);
  const differs = first.findIndex((level, i) => others.some((levels) => levels[i] !== level));
  const shared = differs < 0 ? first : first.slice(0, differs);
  return shared.length > 0 ? [...shared, '-', '-', '-'].slice(0, 4).join('.') : '';
}

const holds = (outer: string, inner: string): boolean => commonClass([outer, inner]) === commonClass([outer]);

/**
 * What a term's number says of a protein, given the numbers of the terms below it. In GO an enzyme of broad specificity
 * is the parent of several narrow ones, so it gives only its class. A class that its descendants leave gives nothing.
 */
export function numberOfTerm(own: string, below: readonly string[]): string | undefined {
  const others = below.filter((each) => !holds(own, each) && !holds(each, own));
  if (ecDepth(own) < 4) return others.length <= (1 - NEARLY_ALL) * below.length ? own : undefined;
  return new Set(others).size < 2 ? own : numberOfTerm(own.replace(/[^.]+$/, '-'), below);
}

/** Each number once, from its first source, and no class that holds another of them. */
export function narrowest(numbers: Sourced[]): Sourced[] {
  const isAbove = (a: string, b: string): boolean => ecDepth(a) < ecDepth(b) && holds(a, b);
  return numbers.filter(
    ({ value }, i) =>
      numbers.findIndex((each) => each.value === value) === i && !numbers.some((each) => isAbove(value, each.value)),
  );
}
