import { chunksByWeight, listAt, sum } from '../../base/arrays.ts';
import { mapInOrder } from '../../base/pool.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { Folds } from '../../predict/calibration/folds.ts';
import type { EvidenceModel, ProteinInput } from '../../predict/fusion/evidence.ts';
import { describeOrganism, type Species, type SpeciesCounts } from '../../predict/sources/lineage/organism.ts';
import type { NamedWeights } from '../../predict/sources/network/network-jobs.ts';
import type { Donors } from '../../predict/statistics.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../search/search.ts';
import type { Sequences, Span } from '../../search/sequences.ts';
import type { Workers } from '../../workers/workers.ts';
import { gatherInputs } from '../make/evidence-pass.ts';

export interface LeftOutInputs extends Donors {
  sequences: string[];
  targets: Sequences;
  species: Species;
  clades: Int32Array;
  /** By species. */
  forbidden: Uint8Array[];
  networkTerms: Int32Array;
  /** By protein, from a protein language model. */
  extras?: Float32Array[];
  plan: Folds;
  /** For each fold: a network and counts that have not seen it. */
  folds: { network: NamedWeights; frequencies: Float32Array; bySpecies: SpeciesCounts }[];
}

/** Some tested proteins of one species, with the model that they were new to. */
export interface Tested {
  fold: number;
  model: EvidenceModel;
  proteins: (ProteinInput & { donor: number })[];
}

/** Gathers the evidence on each fold's tested proteins, as if their species were a new genome. */
export async function testLeftOut(workers: Workers, inputs: LeftOutInputs, task: Task): Promise<Tested[]> {
  const { graph, terms, sequences, targets, species, clades, networkTerms, extras, plan } = inputs;
  const advance = startStage(task, 'Testing on left-out proteins', sum(plan.folds.map((fold) => fold.tested.length)));
  const tested: Tested[] = [];
  for (const [fold, { network, frequencies, bySpecies }] of inputs.folds.entries()) {
    const relatives = { aspects: graph.aspects, lineages: species.lineages, clades, bySpecies, frequencies };
    const ordered = plan.folds[fold].tested.toSorted((a, b) => species.of[a] - species.of[b]);
    const models = new Map<number, EvidenceModel>();
    for (const own of new Set(ordered.map((donor) => species.of[donor]))) {
      const organism = describeOrganism(relatives, listAt(species.lineages, own), inputs.forbidden[own]);
      models.set(own, { graph, terms, frequencies, networkTerms, organism, speciesOf: species.of });
    }
    for (const donors of chunksByWeight(ordered, BATCH_RESIDUES, (donor) => sequences[donor].length)) {
      const groups = { queries: Int32Array.from(donors, (donor) => plan.groups[donor]), targets: plan.groups };
      const onProgress = (share: number): void => advance(share * donors.length);
      const batch = await seedBatch(
        donors.map((donor) => sequences[donor]),
        targets,
        workers.threads,
        { groups, onProgress },
      );
      const spans = spansOf(batch).flatMap((span) => cutAtChanges(span, (i) => species.of[donors[i]]));
      const testSpan = async (span: Span): Promise<Tested> => {
        const some = donors.slice(span.first, span.end);
        const model = models.get(species.of[some[0]]) as EvidenceModel;
        const gathered = await gatherInputs(
          workers,
          { ...batch, span, model },
          network,
          extras && some.map((donor) => extras[donor]),
        );
        return { fold, model, proteins: gathered.inputs.map((input, i) => ({ ...input, donor: some[i] })) };
      };
      tested.push(...(await Array.fromAsync(mapInOrder(spans, 2 * workers.threads.size, testSpan))));
    }
  }
  return tested;
}

function cutAtChanges({ first, end }: Span, keyAt: (i: number) => number): Span[] {
  const spans: Span[] = [];
  for (let i = first; i < end; i++) {
    if (i === first || keyAt(i) !== keyAt(i - 1)) spans.push({ first: i, end: i });
    spans[spans.length - 1].end++;
  }
  return spans;
}
