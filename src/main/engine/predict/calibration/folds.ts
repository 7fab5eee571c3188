import { range, sum } from '../../base/arrays.ts';
import { type Random, shuffled } from '../../base/random.ts';

const FOLDS = 3;
/** Leaving out a larger species would leave a network unlike the one that ships. */
const MAX_SPECIES_SHARE = 0.2;
const MAX_TESTED_PER_SPECIES = 1500;
const MAX_TESTED_PER_FOLD = 8000;
const MIN_TESTED = 100;

/** How reference proteins take turns at being new. */
export interface Folds {
  by: 'species' | 'protein' | 'none';
  /** For each protein. A tested protein gets no hits from its own group. */
  groups: Int32Array;
  /** A fold's network never sees `leftOut`; `tested` is the part of it that calibrates. */
  folds: { leftOut: Set<number>; tested: number[] }[];
}

/** Leaves out whole species where the reference names enough of them, and otherwise a random fifth. */
export function planFolds(species: Int32Array, random: Random): Folds {
  const everyone = shuffled(range(species.length), random);
  const bySize = [...Map.groupBy(everyone, (protein) => species[protein]).values()].sort((a, b) => b.length - a.length);
  const named = (lists: number[][]): number[][] => lists.filter(([protein]) => species[protein] !== 0);
  const small = bySize.filter(({ length }) => length <= MAX_SPECIES_SHARE * species.length);
  const needed = Math.max(MIN_TESTED, Math.min(MAX_TESTED_PER_SPECIES, species.length / 20));
  const chosen = [named(small), named(bySize.slice(1))].find(
    (lists) => sum(lists.map(({ length }) => length)) >= needed,
  );
  if (chosen) {
    const folds: Folds['folds'] = range(Math.min(FOLDS, chosen.length)).map(() => ({ leftOut: new Set(), tested: [] }));
    for (const members of chosen) {
      const fold = folds.reduce((a, b) => (b.leftOut.size < a.leftOut.size ? b : a));
      for (const protein of members) fold.leftOut.add(protein);
      fold.tested.push(...members.slice(0, MAX_TESTED_PER_SPECIES));
    }
    for (const fold of folds) fold.tested = shuffled(fold.tested, random).slice(0, MAX_TESTED_PER_FOLD);
    return { by: 'species', groups: species, folds };
  }
  const tested = everyone.slice(0, Math.min(FOLDS * MAX_TESTED_PER_FOLD, Math.floor(species.length / 5)));
  if (tested.length < MIN_TESTED) return { by: 'none', groups: species, folds: [] };
  const leftOut = new Set(tested);
  return {
    by: 'protein',
    groups: species.map((_, protein) => Number(leftOut.has(protein))),
    folds: [{ leftOut, tested }],
  };
}
