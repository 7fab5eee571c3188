import { join } from 'node:path';
import { seededRandom } from '../../../base/random.ts';
import type { Training } from '../../../compute/training/plan.ts';
import type { NamedWeights, TrainingTools } from '../../source.ts';
import type { NetworkJobs } from './inference.ts';
import type { TrainingSet } from './jobs.ts';
import { type Architecture, initialWeights } from './weights.ts';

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
}

/** Trains one network for each plan, side by side. The results include the frozen term vectors. */
export async function trainNetworks(
  data: TrainingSet,
  plans: NetworkPlan[],
  run: NetworkRun,
  { device, folder, trainModels }: TrainingTools<NetworkJobs>,
): Promise<NamedWeights[]> {
  const { architecture, maxSteps, seed } = run;
  const trainings = plans.map(({ name, members, leftOut, frequencies }, i): Training => {
    const totalSteps =
      frequencies.length === 0 ? 0 : Math.min(maxSteps, MAX_EPOCHS * Math.ceil(members.length / BATCH_SIZE));
    const job = { data, members, leftOut, batchSize: BATCH_SIZE, schedule: { ...SCHEDULE, totalSteps }, seed };
    return {
      model: name,
      checkpoint: join(folder, `network-${i}.safetensors`),
      weights: initialWeights(architecture, frequencies, seededRandom(seed, i)),
      totalSteps,
      stepsPerCheckpoint: STEPS_PER_CHECKPOINT,
      advance: (state, endStep) => device('trainNetwork', { ...job, state, endStep }),
    };
  });
  const trained = await trainModels('Training the networks', trainings);
  return trained.map((weights, i) => ({ name: trainings[i].checkpoint, weights: { ...weights, ...data.frozen } }));
}
