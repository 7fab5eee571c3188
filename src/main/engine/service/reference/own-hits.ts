import { join } from 'node:path';
import { chunksByWeight, type Lists, range, sharedArray, toLists } from '../../base/arrays.ts';
import { startStage, type Task } from '../../base/task.ts';
import { type Species, widestClades } from '../../predict/sources/lineage/organism.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../search/search.ts';
import type { Sequences } from '../../search/sequences.ts';
import { checkpointed } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';

interface Request {
  sequences: string[];
  targets: Sequences;
  species: Species;
  /** For each protein; 0 where unknown. */
  taxa: Int32Array;
  /** The proteins that the network trains on. */
  members: number[];
  folder: string;
}

/**
 * Searches the reference with its own proteins, as a new genome would meet it. Half are kept from hits in their
 * own species, and half from their whole clade. One of an unknown species is kept only from itself.
 */
export async function findOwnHits(
  workers: Workers,
  request: Request,
  task: Task,
): Promise<{ hits: Lists; bits: Float32Array }> {
  const { sequences, targets, species, taxa, members, folder } = request;
  const { threads } = workers;
  const clades = widestClades(species);
  const bySpecies = taxa.map((taxon, protein) => taxon || -1 - protein);
  const byClade = bySpecies.map((group, protein) => clades[species.of[protein]] || group);
  const advance = startStage(task, 'Searching the reference with its own proteins', members.length);
  const found = range(sequences.length).map((): { targets: number[]; bits: number[] } => ({ targets: [], bits: [] }));
  for (const [half, groups] of [bySpecies, byClade].entries()) {
    for (const some of chunksByWeight(
      members.filter((protein) => protein % 2 === half),
      BATCH_RESIDUES,
      (protein) => sequences[protein].length,
    )) {
      const rows = await checkpointed(join(folder, `hits-${some[0]}.safetensors`), async () => {
        const queries = Int32Array.from(some, (protein) => groups[protein]);
        const batch = await seedBatch(
          some.map((protein) => sequences[protein]),
          targets,
          threads,
          { groups: { queries, targets: groups }, onProgress() {} },
        );
        const lists = await Promise.all(spansOf(batch).map((span) => threads.run('findHits', { ...batch, span })));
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
