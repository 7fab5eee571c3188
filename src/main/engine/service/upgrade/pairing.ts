// Which new protein is which old one. Ids are reused when genes are renumbered, so an id alone never decides.

import type { Locus, ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { joinKey } from '../../formats/text/identifiers.ts';

const WORD_LENGTH = 5;
/** Of the shorter sequence's words. Unrelated proteins share almost none, and the two forms of a corrected gene most. */
const MIN_SHARED_WORDS = 0.2;
const BIN_LENGTH = 10_000;

export interface Pairing {
  /** Several where one protein has become identical ones. Empty unless it is `same` or `changed`. */
  proteins: number[];
  kind: 'same' | 'changed' | 'gone' | 'indistinct';
}

type Keys = (protein: ProteinRecord) => string[];

const sequenceOf = ({ sequence, setAside }: ProteinRecord): string => (setAside ? '' : sequence);
const ids: Keys = ({ id }) => [joinKey(id)];
const genes: Keys = ({ gene }) => (gene ? [gene] : []);
const places: Keys = ({ loci = [] }) =>
  loci.map(({ contig, parts }) => `${contig} ${parts.map(({ start, end, isReverse }) => [start, end, isReverse])}`);
const placesWithId: Keys = (protein) => places(protein).map((place) => `${place} ${joinKey(protein.id)}`);

/** For each old protein. Where a project has no sequences, `byIdAlone` says that nothing better is known. */
export function pairProteins(before: ProteinRecord[], after: ProteinRecord[], byIdAlone: boolean): Pairing[] {
  const pairings = before.map((): Pairing => ({ proteins: [], kind: 'gone' }));
  const taken = new Set<number>();
  const pair = (old: number, proteins: number[], kind: Pairing['kind']): void => {
    pairings[old] = { proteins: [...pairings[old].proteins, ...proteins], kind };
    for (const protein of proteins) taken.add(protein);
  };
  const isFree = (old: number): boolean => pairings[old].kind === 'gone';
  const keyOfSequence = (protein: ProteinRecord): string => (byIdAlone ? joinKey(protein.id) : sequenceOf(protein));
  const newOnes = Map.groupBy(after.keys(), (protein) => keyOfSequence(after[protein]));
  for (const [sequence, olds] of Map.groupBy(before.keys(), (old) => keyOfSequence(before[old]))) {
    const freeNew = (): number[] => (newOnes.get(sequence) ?? []).filter((protein) => !taken.has(protein));
    for (const keysOf of [placesWithId, places, ids, genes]) {
      // A project of format 1 held an identical protein once, with all its loci.
      const lacksPlace = (old: number): boolean =>
        keysOf === places && pairings[old].proteins.length < places(before[old]).length;
      const waiting = indexBy(freeNew(), (protein) => keysOf(after[protein]));
      for (const [key, own] of indexBy(
        olds.filter((old) => isFree(old) || lacksPlace(old)),
        (old) => keysOf(before[old]),
      )) {
        const candidates = (waiting.get(key) ?? []).filter((protein) => !taken.has(protein));
        const isClear = keysOf === places || (own.length === 1 && candidates.length === 1);
        for (const [i, old] of own.entries()) if (isClear && i < candidates.length) pair(old, [candidates[i]], 'same');
      }
    }
    const [left, candidates] = [olds.filter(isFree), freeNew()];
    if (sequence === '' || candidates.length === 0) continue;
    if (left.length === 1) pair(left[0], candidates, 'same');
    else if (left.length > 1) {
      for (const old of left) pair(old, [], 'indistinct');
      for (const protein of candidates) taken.add(protein);
    }
  }

  const keysOf: Keys = (protein) => [...ids(protein), ...genes(protein), ...(protein.loci ?? []).flatMap(binsOf)];
  const waiting = indexBy(
    after.keys().filter((protein) => !taken.has(protein)),
    (protein) => keysOf(after[protein]),
  );
  const offers = [...before.keys()]
    .filter(isFree)
    .flatMap((old) =>
      [...new Set(keysOf(before[old]).flatMap((key) => waiting.get(key) ?? []))]
        .filter((protein) => mayBeSameGene(before[old], after[protein]))
        .map((protein) => ({ old, protein, shared: sharedWords(sequenceOf(before[old]), sequenceOf(after[protein])) })),
    );
  for (const { old, protein, shared } of offers.sort((a, b) => b.shared - a.shared))
    if (shared >= MIN_SHARED_WORDS && isFree(old) && !taken.has(protein)) pair(old, [protein], 'changed');
  return pairings;
}

function indexBy(items: Iterable<number>, keysOf: (item: number) => string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const item of items) for (const key of keysOf(item)) if (!index.get(key)?.push(item)) index.set(key, [item]);
  return index;
}

function binsOf({ contig, parts }: Locus): string[] {
  return parts.flatMap(({ start, end }) =>
    [start, end].map((position) => `${contig} ${Math.floor(position / BIN_LENGTH)}`),
  );
}

function mayBeSameGene(a: ProteinRecord, b: ProteinRecord): boolean {
  const overlap = (first: Locus, second: Locus): boolean =>
    first.contig === second.contig &&
    first.parts.some((x) =>
      second.parts.some((y) => x.isReverse === y.isReverse && x.start <= y.end && y.start <= x.end),
    );
  const shares = (keysOf: Keys): boolean => keysOf(a).some((key) => keysOf(b).includes(key));
  return (
    shares(ids) || shares(genes) || (a.loci ?? []).some((first) => b.loci?.some((second) => overlap(first, second)))
  );
}

function sharedWords(a: string, b: string): number {
  const [first, second] = [a, b].map(
    (sequence) =>
      new Set(Array.from({ length: sequence.length - WORD_LENGTH + 1 }, (_, i) => sequence.slice(i, i + WORD_LENGTH))),
  );
  return first.intersection(second).size / (Math.min(first.size, second.size) || 1);
}
