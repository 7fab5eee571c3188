import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { range, sum } from '../../base/arrays.ts';
import { seededRandom } from '../../base/random.ts';
import { startStage, type Task } from '../../base/task.ts';
import { readCheckpoint, writeCheckpoint } from '../../compute/checkpoint.ts';
import type { TrainingState } from '../../compute/training.ts';
import type { TrainingSet } from '../../predict/network-jobs.ts';
import { initialWeights, type NetworkWeights, type WeightName } from '../../predict/network-weights.ts';
import type { Workers } from '../workers.ts';

const BATCH_SIZE = 128;
const MAX_STEPS = 2000;
const MAX_EPOCHS = 20;
const STEPS_PER_CHECKPOINT = 100;
const SCHEDULE = { learningRate: 0.004, weightDecay: 0.3 };

type State = TrainingState<WeightName>;

export interface NetworkPlan {
  members: Int32Array;
  /** Of the network's terms, among `members`. */
  frequencies: Float32Array;
}

/** Trains one network for each plan, side by side, going on from any checkpoints in `folder`. */
export async function trainNetworks(
  workers: Workers,
  data: TrainingSet,
  plans: NetworkPlan[],
  { seed, folder }: { seed: number; folder: string },
  task: Task,
): Promise<NetworkWeights[]> {
  const files = plans.map((_, i) => join(folder, `network-${i}.safetensors`));
  const fresh = (i: number): State => ({
    step: 0,
    weights: initialWeights(plans[i].frequencies, seededRandom(seed, i)),
  });
  const states = await Promise.all(
    files.map((file, i) => (existsSync(file) ? readCheckpoint<WeightName>(file) : fresh(i))),
  );
  if (data.outputAspects.length === 0) return states.map((state) => state.weights);
  const { pool, backend } = await workers.device();
  const totals = plans.map(({ members }) => Math.min(MAX_STEPS, MAX_EPOCHS * Math.ceil(members.length / BATCH_SIZE)));
  const advance = startStage(
    task,
    'Training the sequence networks',
    sum(totals) - sum(states.map((state) => state.step)),
  );
  const trainOne = async (i: number): Promise<NetworkWeights> => {
    const schedule = { ...SCHEDULE, totalSteps: totals[i] };
    while (states[i].step < totals[i]) {
      const state = states[i];
      const endStep = Math.min(totals[i], state.step + STEPS_PER_CHECKPOINT);
      const job = { backend, data, members: plans[i].members, state, endStep, batchSize: BATCH_SIZE, schedule, seed };
      const trained = await pool.run('trainNetwork', job);
      if (!Number.isFinite(trained.loss)) throw new Error(`Training diverged on the ${backend.name} back end.`);
      states[i] = trained.state;
      await writeCheckpoint(files[i], trained.state);
      advance(endStep - state.step);
    }
    return states[i].weights;
  };
  return Promise.all(range(plans.length).map(trainOne));
}
