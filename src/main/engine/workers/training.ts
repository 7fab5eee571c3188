import { existsSync } from 'node:fs';
import { sum } from '../base/arrays.ts';
import { startStage, type Task } from '../base/task.ts';
import { readCheckpoint, writeCheckpoint } from '../compute/training/checkpoint.ts';
import type { Trained, TrainingState, Weights } from '../compute/training/training.ts';
import { readArrays, type StoredTensor, writeArrays } from '../formats/tensors/safetensors.ts';

export interface Training {
  model: string;
  checkpoint: string;
  weights: Weights;
  totalSteps: number;
  stepsPerCheckpoint: number;
  /** Trains on a worker, up to `endStep`. */
  advance(state: TrainingState, endStep: number): Promise<Trained>;
  validate?(weights: Weights): Promise<number | undefined>;
}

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
    let state = starts[i];
    while (state.step < totalSteps) {
      const step = Math.min(totalSteps, state.step + training.stepsPerCheckpoint);
      const { state: next, loss } = await training.advance(state, step);
      if (!Number.isFinite(loss)) throw new Error(`The training of ${model} diverged. Try another seed or back end.`);
      await writeCheckpoint(training.checkpoint, next);
      const auc = await training.validate?.(next.weights);
      task.curve?.({ model, step, totalSteps, loss, auc });
      report(step - state.step);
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
