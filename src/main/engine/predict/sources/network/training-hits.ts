import { chunksByWeight, type Lists, listAt, range, sharedArray, toLists } from '../../../base/arrays.ts';
import { startStage } from '../../../base/task.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../../search/search.ts';
import { modelOf, type TrainingData, type TrainingTools } from '../../source.ts';
import { cladeSizes, type Species } from '../../species.ts';
import { homology } from '../homology/index.ts';

/** A larger clade cannot be kept from its own members' hits, for too few donors would remain. */
const MAX_WITHHELD_SHARE = 0.7;

/** For each species, the largest clade whose hits can be withheld from it, to show the network a distant genome. */
function widestClades(species: Species): number[] {
  const sizes = cladeSizes(species);
  const isSmall = (taxon: number): boolean => (sizes.get(taxon) as number) <= MAX_WITHHELD_SHARE * species.of.length;
  return range(species.taxa.length).map((each) => listAt(species.lineages, each).find(isSmall) ?? 0);
}

/**
 * Searches the reference with its own proteins, as a new genome would meet it. Half are kept from hits in their
 * own species, and half from their whole clade. One of an unknown species is kept only from itself.
 */
export async function findTrainingHits(
  data: TrainingData,
  members: number[],
  { threads, checkpointed, task }: TrainingTools<Record<never, never>>,
): Promise<{ hits: Lists; bits: Float32Array }> {
  const { sequences, species } = data;
  const { targets } = modelOf(homology, data);
  const clades = widestClades(species);
  const bySpecies = species.of.map((each, protein) => species.taxa[each] || -1 - protein);
  const byClade = bySpecies.map((group, protein) => clades[species.of[protein]] || group);
  const advance = startStage(task, 'Searching the reference with its own proteins', members.length);
  const found = range(sequences.length).map((): { targets: number[]; bits: number[] } => ({ targets: [], bits: [] }));
  for (const [half, groups] of [bySpecies, byClade].entries()) {
    for (const some of chunksByWeight(
      members.filter((protein) => protein % 2 === half),
      BATCH_RESIDUES,
      (protein) => sequences[protein].length,
    )) {
      const rows = await checkpointed(`hits-${some[0]}`, async () => {
        const queries = Int32Array.from(some, (protein) => groups[protein]);
        const batch = await seedBatch(
          some.map((protein) => sequences[protein]),
          targets,
          threads,
          { groups: { queries, targets: groups }, onProgress() {} },
        );
        const lists = await Promise.all(
          spansOf(some.length).map((span) => threads.run('findHits', { ...batch, span })),
        );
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
      });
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
  return { hits, bits };
}
