import { join } from 'node:path';
import { seededRandom } from '../../base/random.ts';
import type { Task } from '../../base/task.ts';
import type { NamedWeights, TrainingSet } from '../../predict/sources/network/network-jobs.ts';
import { type Architecture, initialWeights } from '../../predict/sources/network/network-weights.ts';
import { type Training, trainModels } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';

const BATCH_SIZE = 128;
const MAX_EPOCHS = 20;
const STEPS_PER_CHECKPOINT = 100;
const SCHEDULE = { learningRate: 0.004, weightDecay: 0.3 };

export interface NetworkPlan {
  name: string;
  members: Int32Array;
  leftOut?: Uint8Array;
  /** Of the network's terms, among `members`. */
  frequencies: Float32Array;
}

export interface NetworkRun {
  architecture: Architecture;
  maxSteps: number;
  seed: number;
  /** For checkpoints. It must belong to this data alone. */
  folder: string;
}

/** Trains one network for each plan, side by side. The results include the frozen term vectors. */
export async function trainNetworks(
  workers: Workers,
  data: TrainingSet,
  plans: NetworkPlan[],
  run: NetworkRun,
  task: Task,
): Promise<NamedWeights[]> {
  const { architecture, maxSteps, seed, folder } = run;
  const { pool, backend } = await workers.device();
  const trainings = plans.map(({ name, members, leftOut, frequencies }, i): Training => {
    const totalSteps =
      frequencies.length === 0 ? 0 : Math.min(maxSteps, MAX_EPOCHS * Math.ceil(members.length / BATCH_SIZE));
    const job = { backend, data, members, leftOut, batchSize: BATCH_SIZE, schedule: { ...SCHEDULE, totalSteps }, seed };
    return {
      model: name,
      checkpoint: join(folder, `network-${i}.safetensors`),
      weights: initialWeights(architecture, frequencies, seededRandom(seed, i)),
      totalSteps,
      stepsPerCheckpoint: STEPS_PER_CHECKPOINT,
      advance: (state, endStep) => pool.run('trainNetwork', { ...job, state, endStep }),
    };
  });
  const trained = await trainModels('Training the networks', trainings, task);
  return trained.map((weights, i) => ({ name: trainings[i].checkpoint, weights: { ...weights, ...data.frozen } }));
}
