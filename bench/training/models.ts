// Checks every model on one back end against WASM, and times it beside PyTorch.

import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import type { BackendName } from '../../src/main/contract/compute.ts';
import { joined, range, sum } from '../../src/main/engine/base/arrays.ts';
import type { Trained, TrainingState } from '../../src/main/engine/compute/training/training.ts';
import type { NetworkOutput } from '../../src/main/engine/predict/sources/network/jobs.ts';
import { sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { host } from '../../src/main/hosts/installation.ts';
import { printTable, QUIET } from '../measure.ts';
import { embedInTorch, trainInTorch } from '../peers/torch.ts';
import type { TrainingCase } from './jobs.ts';
import { type EmbeddingCase, embeddingCases, realCases } from './real-sizes.ts';

const CHECKED_STEPS = 2;
const COMMON = { schedule: { totalSteps: 1000, learningRate: 0.001, weightDecay: 0.1 }, seed: 1 };

export interface ModelCheck {
  folder: string;
  backend: BackendName;
  wanted: RegExp;
  /** PyTorch's device, or `none`. */
  peer: string;
  steps: number;
}

interface Outcome {
  /** What must agree between back ends. */
  results: ArrayLike<number>;
  milliseconds: number;
}

interface Row {
  label: string;
  measure(workers: Workers, steps: number): Promise<Outcome>;
  peerMilliseconds?: number;
}

/** Returns whether every result agrees. */
export async function checkModels(check: ModelCheck, tolerance: number): Promise<boolean> {
  const rows = [...(await trainingRows(check)), ...(await embeddingRows(check))];
  // A worker keeps the pretrained model that it has loaded, so each row has its own.
  const measureOn = async (backend: BackendName, row: Row, steps: number): Promise<Outcome & { device: string }> => {
    await using workers = new Workers(host, { backend, threads: 1 }, { ...QUIET, note: console.error });
    return { ...(await row.measure(workers, steps)), device: (await workers.device()).description };
  };
  const onWasm = await pMap(rows, (row) => measureOn('wasm', row, Math.ceil(check.steps / 8)), {
    concurrency: Math.ceil(availableParallelism() / 2),
  });
  const table: (string | number)[][] = [];
  let [device, agrees] = ['', true];
  for (const [i, row] of rows.entries()) {
    const [ours, expected, theirs] = [
      await measureOn(check.backend, row, check.steps),
      onWasm[i],
      row.peerMilliseconds,
    ];
    const difference = range(expected.results.length).reduce(
      (most, at) =>
        Math.max(most, Math.abs(ours.results[at] - expected.results[at]) / Math.max(1, Math.abs(expected.results[at]))),
      0,
    );
    [device, agrees] = [ours.device, agrees && difference < tolerance];
    const beside = theirs ? [theirs, ours.milliseconds / theirs] : ['', ''];
    table.push([row.label, ours.milliseconds, ...beside, expected.milliseconds, difference.toExponential(0)]);
    console.error(table[i].join('\t'));
  }
  printTable(
    `Milliseconds for a step: ${device}`,
    ['Model', 'Ours', `PyTorch (${check.peer})`, 'Ours / PyTorch', 'WASM, one core', 'Difference from WASM'],
    table,
  );
  return agrees;
}

async function trainingRows({ folder, wanted, peer, steps }: ModelCheck): Promise<Row[]> {
  const cases = await Array.fromAsync(realCases(folder, wanted));
  const jobs = cases.map(([, , input]) => ({ ...COMMON, ...input, endStep: CHECKED_STEPS + steps }));
  const peers = peer === 'none' ? [] : await trainInTorch(folder, jobs, peer);
  const meanOf = (seconds?: number[]): number | undefined =>
    seconds && (1000 * sum(seconds.slice(CHECKED_STEPS))) / steps;
  return cases.flatMap((each, i): Row[] => {
    const [label] = each;
    const training: Row = {
      label,
      measure: (workers, count) => train(workers, each, count),
      peerMilliseconds: meanOf(peers[i]?.seconds),
    };
    if (label !== 'vectors') return [training];
    const measure: Row['measure'] = (workers, count) => infer(workers, each, count);
    return [training, { label: 'vectors: inference', measure, peerMilliseconds: meanOf(peers[i]?.inference) }];
  });
}

async function embeddingRows({ folder, wanted, peer }: ModelCheck): Promise<Row[]> {
  return (await embeddingCases(folder, wanted)).map((each) => ({
    label: `${each.name}: 1,000 residues`,
    measure: (workers) => embed(workers, each),
    peerMilliseconds: peer === 'none' ? undefined : perThousand(1000 * embedInTorch(each, peer), each.sequences),
  }));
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
  const width = data.extras.length / members.length;
  const run = (batches: number): Promise<NetworkOutput[]> =>
    workers.onDevice('runNetwork', {
      name,
      weights: { ...state.weights, ...data.frozen },
      proteins: range(Math.min(batches * batchSize, members.length)).map((i) => ({
        residues: sequenceAt(data.sequences, i).slice(),
        extras: data.extras.slice(i * width, (i + 1) * width),
      })),
    });
  const alone = (await run(1)).map((output) => output.alone);
  const started = performance.now();
  const { length } = await run(count);
  return { results: joined(alone), milliseconds: ((performance.now() - started) * batchSize) / length };
}

/** A CPU is timed on the checked proteins alone. A GPU is first given all the proteins once, as PyTorch is. */
async function embed(workers: Workers, { folder, checked, sequences }: EmbeddingCase): Promise<Outcome> {
  const run = (some: string[]): Promise<Float32Array[]> =>
    workers.onDevice('embedProteins', { folder, sequences: some });
  const { backend, description } = await workers.device();
  const isGpu = ['cuda', 'webgpu'].includes(backend.name) && !description.includes('software');
  await run(isGpu ? sequences : ['MK']);
  const timed = isGpu ? [...checked, ...sequences] : checked;
  const started = performance.now();
  const results = joined((await run(timed)).slice(0, checked.length));
  return { results, milliseconds: perThousand(performance.now() - started, timed) };
}

function perThousand(milliseconds: number, sequences: string[]): number {
  return (1000 * milliseconds) / sum(sequences.map(({ length }) => length));
}
