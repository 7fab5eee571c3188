import { chunksByWeight, type Lists, listAt, pick, range, sharedArray, toLists } from '../../../base/arrays.ts';
import { seededRandom } from '../../../base/random.ts';
import { startStage } from '../../../base/task.ts';
import type { Hiding } from '../../../search/chains.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../../search/search.ts';
import type { Targets } from '../../../search/sequences.ts';
import type { TrainingData, TrainingTools } from '../../source.ts';
import { cladeSizes, type Species } from '../../species.ts';

/** The networks' steps would hardly see more, and the search takes as long as they do. */
const MAX_TRAINING_PROTEINS = 50_000;
/** A larger clade cannot be kept from its own members' hits, for too few donors would remain. */
const MAX_WITHHELD_SHARE = 0.7;
/** A new genome may have close relatives in the reference, or none. Each training protein gets one of these limits. */
const IDENTITY_LIMITS = [1, 0.8, 0.8, 0.65, 0.5];

/** The reference's own proteins, searched as if they were new. */
export interface TrainingHits {
  /** Ascending. Large species have fewer than their share. */
  members: Int32Array;
  /** For each protein of the reference, best first. Empty unless it is a member. */
  hits: Lists;
  /** Parallel to the hits' items. */
  bits: Float32Array;
}

/** What a reference protein may not find when it stands in for a new one: its own group, and hits above a limit of identity. */
export function hidingFor(donors: ArrayLike<number>, groups: Int32Array): Hiding {
  return {
    queries: pick(groups, donors, Int32Array),
    targets: groups,
    maxIdentities: Float32Array.from(
      donors,
      (donor) => IDENTITY_LIMITS[Math.floor(seededRandom(donor)() * IDENTITY_LIMITS.length)],
    ),
  };
}

/** For each species, the largest clade whose hits can be withheld from it, to show the network a distant genome. */
function widestClades(species: Species): number[] {
  const sizes = cladeSizes(species);
  const named = species.of.filter((each) => species.taxa[each] !== 0).length;
  const isSmall = (taxon: number): boolean => (sizes.get(taxon) as number) <= MAX_WITHHELD_SHARE * named;
  return range(species.taxa.length).map((each) => listAt(species.lineages, each).find(isSmall) ?? 0);
}

/** Half are kept from hits in their own species, and half from their whole clade. One of an unknown species is kept from itself. */
export async function findTrainingHits(
  { sequences, species, importance, seed }: TrainingData,
  targets: Targets,
  { threads, checkpointed, task }: TrainingTools<Record<never, never>>,
): Promise<TrainingHits> {
  const random = seededRandom(seed, 6);
  const keys = importance.map((weight) => -Math.log(1 - random()) / weight);
  const members = Int32Array.from(
    range(keys.length)
      .sort((a, b) => keys[a] - keys[b])
      .slice(0, MAX_TRAINING_PROTEINS),
  ).sort();
  const clades = widestClades(species);
  const bySpecies = toLists([species.of.map((each, protein) => species.taxa[each] || -1 - protein)]).items;
  const byClade = toLists([bySpecies.map((group, protein) => clades[species.of[protein]] || group)]).items;
  const advance = startStage(task, 'Searching the reference with its own proteins', members.length);
  const found = range(sequences.length).map((): { targets: number[]; bits: number[] } => ({ targets: [], bits: [] }));
  const searchSome = async (some: number[], groups: Int32Array): Promise<Record<string, Int32Array | Float32Array>> => {
    const hiding = hidingFor(some, groups);
    const batch = await seedBatch(
      some.map((protein) => sequences[protein]),
      targets,
      threads,
      { hiding, onProgress() {} },
    );
    const lists = await Promise.all(spansOf(some.length).map((span) => threads.run('findHits', { ...batch, span })));
    const all = lists
      .flat()
      .flatMap(({ hits, weakHits }, i) =>
        [...hits, ...weakHits].map(({ target, bits }) => ({ query: some[i], target, bits })),
      );
    return {
      queries: Int32Array.from(all, (hit) => hit.query),
      targets: Int32Array.from(all, (hit) => hit.target),
      bits: Float32Array.from(all, (hit) => hit.bits),
    };
  };
  for (const [half, groups] of [bySpecies, byClade].entries()) {
    const own = [...members].filter((protein) => protein % 2 === half);
    for (const some of chunksByWeight(own, BATCH_RESIDUES, (protein) => sequences[protein].length)) {
      const rows = await checkpointed(`hits-${some[0]}`, () => searchSome(some, groups));
      rows.queries.forEach((query, i) => {
        found[query].targets.push(rows.targets[i]);
        found[query].bits.push(rows.bits[i]);
      });
      advance(some.length);
    }
  }
  const hits = toLists(found.map((own) => own.targets));
  const bits = sharedArray<Float32Array>(Float32Array, hits.items.length);
  for (const [protein, own] of found.entries()) bits.set(own.bits, hits.starts[protein]);
  return { members: toLists([members]).items, hits, bits };
}
