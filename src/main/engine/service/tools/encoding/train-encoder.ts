import { rmSync } from 'node:fs';
import { chunks, range } from '../../../base/arrays.ts';
import { digest } from '../../../base/digest.ts';
import { startStage, type Task } from '../../../base/task.ts';
import type { Device } from '../../../compute/backends/device.ts';
import type { Training } from '../../../compute/training/plan.ts';
import type { Weights } from '../../../compute/training/training.ts';
import type { EncoderPlan } from '../../../encode/plans/index.ts';
import type { Sizes } from '../../../encode/plans/presets.ts';
import { scorePairs, type TermPair } from '../../../encode/term-pairs.ts';
import { areaUnderRoc } from '../../../evaluate/auc.ts';
import { cosine, type TermVectors } from '../../../similarity/vectors.ts';
import type { EngineJobs } from '../../../workers/jobs.ts';
import { trainModels } from '../../../workers/training.ts';

const STEPS_PER_CHECKPOINT = 20;
const PAIRS_PER_CHECK = 64;

export interface EncoderRun {
  device: Device<EngineJobs>;
  seed: number;
  sizes: Pick<Sizes, 'stepFactor' | 'rateFactor'>;
  heldOut: TermPair[];
  /** What the names of the checkpoints start with. */
  stem: string;
}

/** Trains each stage of a plan. The checkpoints stay until the caller has saved the vectors. */
export async function trainEncoder(
  first: EncoderPlan,
  run: EncoderRun,
  task: Task,
): Promise<TermVectors & { removeCheckpoints(): void }> {
  const checkpoints: string[] = [];
  for (let plan = first; ;) {
    const training = trainingOf(plan, run);
    checkpoints.push(training.checkpoint);
    const [weights] = await trainModels(`Training ${training.model}`, [training], task);
    const advance = startStage(task, `Encoding the ${plan.next ? 'words' : 'terms'}`, plan.shape[0]);
    const vectors = await vectorsOf(plan, run, weights, range(plan.shape[0]), advance);
    const removeCheckpoints = (): void => {
      for (const file of checkpoints) rmSync(file, { force: true });
    };
    if (!plan.next) return { ...vectors, removeCheckpoints };
    plan = plan.next(weights, vectors.values);
  }
}

/** Undefined without both kinds of pair. */
export function pairAuc(pairs: TermPair[], vectors: TermVectors): number | undefined {
  const auc = areaUnderRoc(
    scorePairs(pairs, cosine(vectors)),
    pairs.map((pair) => pair.isRelated),
  );
  return Number.isNaN(auc) ? undefined : auc;
}

function trainingOf(plan: EncoderPlan, run: EncoderRun): Training {
  const { data, weights } = plan;
  const {
    seed,
    sizes,
    device: { pool, backend },
  } = run;
  const totalSteps = plan.schedule.totalSteps * sizes.stepFactor;
  const schedule = { ...plan.schedule, totalSteps, learningRate: plan.schedule.learningRate * sizes.rateFactor };
  const checked = plan.next ? [] : run.heldOut.slice(0, PAIRS_PER_CHECK);
  const rows = checked.flatMap(({ first, second }) => [first, second]);
  const pairsOfRows = checked.map(({ isRelated }, i) => ({ first: 2 * i, second: 2 * i + 1, isRelated }));
  return {
    model: data.kind,
    checkpoint: `${run.stem}.${digest({ data, weights, schedule, seed })}.partial`,
    weights,
    totalSteps,
    stepsPerCheckpoint: STEPS_PER_CHECKPOINT * sizes.stepFactor,
    advance: (state, endStep) => pool.run('trainEncoder', { backend, data, state, endStep, schedule, seed }),
    validate: async (trained) => pairAuc(pairsOfRows, await vectorsOf(plan, run, trained, rows)),
  };
}

async function vectorsOf(
  plan: EncoderPlan,
  { device }: EncoderRun,
  weights: Weights,
  rows: number[],
  advance?: (count: number) => void,
): Promise<TermVectors> {
  const [, width] = plan.shape;
  const values = new Float32Array(rows.length * width);
  const job = { backend: device.backend, data: plan.data, weights };
  await Promise.all(
    chunks(rows, plan.rowsPerJob).map(async (some, i) => {
      values.set(await device.pool.run('runEncoder', { ...job, rows: some }), i * plan.rowsPerJob * width);
      advance?.(some.length);
    }),
  );
  return { width, values };
}
