// Checks every model on one back end against WASM, and times it beside PyTorch. It runs inside the bundle.

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { BackendName } from '../../src/main/contract/compute.ts';
import { joined, range, sum } from '../../src/main/engine/base/arrays.ts';
import type { Trained, TrainingState } from '../../src/main/engine/compute/training/training.ts';
import type { NetworkOutput } from '../../src/main/engine/predict/sources/network/jobs.ts';
import { sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { printTable, QUIET } from '../measure.ts';
import { trainInTorch } from '../peers/torch.ts';
import type { TrainingCase } from './jobs.ts';
import { realCases } from './real-sizes.ts';

const CHECKED_STEPS = 2;
const TOLERANCE = 1e-4;
const COMMON = { schedule: { totalSteps: 1000, learningRate: 0.001, weightDecay: 0.1 }, seed: 1 };

const { values } = parseArgs({
  options: {
    backend: { type: 'string', default: 'webgpu' },
    /** PyTorch's device, or `none`. */
    peer: { type: 'string', default: 'cuda' },
    steps: { type: 'string', default: '20' },
    only: { type: 'string', default: '' },
  },
});
const folder = import.meta.dirname;
const steps = Number(values.steps);

interface Outcome {
  /** What must agree between back ends. */
  results: ArrayLike<number>;
  milliseconds: number;
}

async function train(workers: Workers, [, job, input]: TrainingCase, count: number): Promise<Outcome> {
  const { pool, backend } = await workers.device();
  const run = (state: TrainingState, endStep: number): Promise<Trained> =>
    pool.run(job, { ...COMMON, ...input, backend, state, endStep });
  const { state, loss } = await run(input.state, CHECKED_STEPS);
  return { results: [loss], milliseconds: (await run(state, CHECKED_STEPS + count)).milliseconds };
}

async function infer(workers: Workers, [name, job, input]: TrainingCase, count: number): Promise<Outcome> {
  if (job !== 'trainNetwork') throw new Error('Only the annotation model is timed on proteins');
  const { data, state, batchSize, members } = input;
  const { pool, backend } = await workers.device();
  const width = data.extras.length / members.length;
  const run = (batches: number): Promise<NetworkOutput[]> =>
    pool.run('runNetwork', {
      backend,
      name,
      weights: { ...state.weights, ...data.frozen },
      proteins: range(batches * batchSize).map((i) => ({
        residues: sequenceAt(data.sequences, i).slice(),
        extras: data.extras.slice(i * width, (i + 1) * width),
      })),
    });
  const alone = (await run(1)).map((output) => output.alone);
  const started = performance.now();
  await run(count);
  return { results: joined(alone), milliseconds: (performance.now() - started) / count };
}

const host = { workerFile: join(folder, 'worker.js'), sampleFolder: '', version: '' };
await using device = new Workers(host, { backend: values.backend as BackendName, threads: 1 }, QUIET);
await using wasm = new Workers(host, { backend: 'wasm', threads: 1 }, QUIET);
const rows: (string | number)[][] = [];
for await (const each of realCases(folder, new RegExp(values.only))) {
  const [name, , input] = each;
  const peer =
    values.peer === 'none'
      ? undefined
      : await trainInTorch(folder, { ...COMMON, ...input, endStep: CHECKED_STEPS + steps }, values.peer);
  const report = async (label: string, measure: typeof train, peerSeconds?: number[]): Promise<void> => {
    const [ours, expected] = [await measure(device, each, steps), await measure(wasm, each, Math.ceil(steps / 4))];
    const difference = range(ours.results.length).reduce(
      (most, i) =>
        Math.max(most, Math.abs(ours.results[i] - expected.results[i]) / Math.max(1, Math.abs(expected.results[i]))),
      0,
    );
    if (!(difference < TOLERANCE)) process.exitCode = 1;
    const theirs = peerSeconds && (1000 * sum(peerSeconds.slice(CHECKED_STEPS))) / steps;
    const ratio = theirs && ours.milliseconds / theirs;
    rows.push([
      label,
      ours.milliseconds,
      theirs ?? '',
      ratio ?? '',
      expected.milliseconds,
      difference.toExponential(0),
    ]);
    console.error(rows.at(-1)?.join('\t'));
  };
  await report(name, train, peer?.seconds);
  if (name === 'vectors') await report('vectors: inference', infer, peer?.inference);
}
printTable(
  `Milliseconds for a step: ${(await device.device()).description}`,
  ['Model', 'Ours', `PyTorch (${values.peer})`, 'Ours / PyTorch', 'WASM, one core', 'Difference from WASM'],
  rows,
);
if (process.exitCode) console.log(`\nFAILED: a result differs from WASM's by ${TOLERANCE} or more.`);
