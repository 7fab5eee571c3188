import { chunksByWeight, listAt, Numbering, sum } from '../../base/arrays.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { Folds } from '../../predict/calibration/folds.ts';
import type { TestedProtein } from '../../predict/fusion/examples.ts';
import type { SourceModels } from '../../predict/fusion/features.ts';
import { prepareBatch, type SpanJob } from '../../predict/pipeline.ts';
import type { Batch, TrainingData } from '../../predict/source.ts';
import { BATCH_RESIDUES } from '../../search/search.ts';
import type { Workers } from '../../workers/workers.ts';

/** Some tested proteins, with the models that they were new to. */
export interface Tested {
  fold: number;
  predictor: SourceModels;
  proteins: TestedProtein[];
}

/** Examines each fold's tested proteins, as if their species were a new genome. `folds` have not seen them. */
export async function testLeftOut(
  workers: Workers,
  { sequences, species, forbidden, truth }: TrainingData,
  plan: Folds,
  folds: SourceModels[],
  task: Task,
): Promise<Tested[]> {
  const advance = startStage(task, 'Testing on left-out proteins', sum(plan.folds.map((fold) => fold.tested.length)));
  const tested: Tested[] = [];
  for (const [fold, predictor] of folds.entries()) {
    const ordered = plan.folds[fold].tested.toSorted((a, b) => species.of[a] - species.of[b]);
    for (const donors of chunksByWeight(ordered, BATCH_RESIDUES, (donor) => sequences[donor].length)) {
      const present = new Numbering<number>();
      const batch: Batch = {
        sequences: donors.map((donor) => sequences[donor]),
        organismOf: Int32Array.from(donors, (donor) => present.numberOf(species.of[donor])),
        organisms: present.items.map((own) => ({
          lineage: [...listAt(species.lineages, own)],
          forbidden: forbidden[own],
        })),
        leftOut: { donors: Int32Array.from(donors), groups: plan.groups },
      };
      const jobs = await prepareBatch(predictor, batch, workers.threads, (share) => advance(share * donors.length));
      const examine = async (job: SpanJob): Promise<Tested> => {
        const examined = await workers.withDevice('examineSpan', job);
        return {
          fold,
          predictor,
          proteins: examined.map((each, i) => {
            const donor = donors[job.span.first + i];
            return { ...each, donor, known: listAt(truth, donor) };
          }),
        };
      };
      tested.push(...(await Array.fromAsync(workers.inOrder(jobs, examine))));
    }
  }
  return tested;
}
