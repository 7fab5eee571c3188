import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../base/arrays.ts';
import { startStage, type Task } from '../base/task.ts';
import { readCheckpoint, writeCheckpoint } from '../compute/training/checkpoint.ts';
import type { Training } from '../compute/training/plan.ts';
import type { TrainingState, Weights } from '../compute/training/training.ts';
import { readArrays, type StoredTensor, writeArrays } from '../formats/tensors/safetensors.ts';
import type { TrainingTools } from '../predict/source.ts';
import type { EngineJobs } from './jobs.ts';
import type { Workers } from './workers.ts';

/** A stretch grows until its steps take this many times as long as sending and saving the model, or 20 s. */
const WORK_PER_OVERHEAD = 8;
const MAX_STRETCH_MILLISECONDS = 20_000;

/** Trains models side by side, each going on from its checkpoint if there is one. */
export async function trainModels(stage: string, trainings: Training[], task: Task): Promise<Weights[]> {
  const starts = await Promise.all(
    trainings.map(({ checkpoint, weights }): TrainingState | Promise<TrainingState> =>
      existsSync(checkpoint) ? readCheckpoint(checkpoint) : { step: 0, weights },
    ),
  );
  const done = sum(starts.map(({ step }) => step));
  if (done > 0) task.note(`Going on from step ${done}.`);
  const report = startStage(task, stage, sum(trainings.map(({ totalSteps }) => totalSteps)) - done);
  const trainOne = async (training: Training, i: number): Promise<Weights> => {
    const { model, totalSteps } = training;
    let [state, stretch] = [starts[i], training.stepsPerCheckpoint];
    while (state.step < totalSteps) {
      const started = performance.now();
      const step = Math.min(totalSteps, state.step + stretch);
      const { state: next, loss, milliseconds } = await training.advance(state, step);
      if (!Number.isFinite(loss)) throw new Error(`The training of ${model} diverged. Try another seed or back end.`);
      await writeCheckpoint(training.checkpoint, next);
      const auc = await training.validate?.(next.weights);
      task.curve?.({ model, step, totalSteps, loss, auc });
      report(step - state.step);
      const overhead = performance.now() - started - milliseconds * (step - state.step);
      const wanted = Math.min(WORK_PER_OVERHEAD * overhead, MAX_STRETCH_MILLISECONDS);
      stretch = Math.max(training.stepsPerCheckpoint, Math.round(wanted / milliseconds));
      state = next;
    }
    return state.weights;
  };
  return Promise.all(trainings.map(trainOne));
}

/** Arrays that take long to compute are kept in `file`, for a run that is interrupted later. */
export async function checkpointed<Arrays extends Record<string, StoredTensor['data']>>(
  file: string,
  compute: () => Promise<Arrays>,
): Promise<Arrays> {
  if (!existsSync(file)) await writeArrays(file, await compute());
  return (await readArrays(file)) as Arrays;
}

/** What a source of evidence trains with. */
export function trainingTools(workers: Workers, folder: string, task: Task): TrainingTools<EngineJobs> {
  return {
    threads: workers.threads,
    device: workers.onDevice,
    task,
    folder,
    trainModels: (stage, trainings) => trainModels(stage, trainings, task),
    checkpointed: (name, compute) => checkpointed(join(folder, `${name}.safetensors`), compute),
  };
}
