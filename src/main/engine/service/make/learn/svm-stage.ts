import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chunks, pick, range } from '../../../base/arrays.ts';
import { type Random, shuffled } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { nearestRows, type Square } from '../../../learn/matrices.ts';
import { MAX_HITS } from '../../../search/hits.ts';
import { checkpointed } from '../../../workers/training.ts';
import type { Workers } from '../../../workers/workers.ts';
import type { KernelPlan } from './kernel-series.ts';

const FOLDS = 5;
const TERMS_PER_JOB = 128;
const NO_FOLD = -1;

export interface SvmTask {
  proteins: number;
  training: number[];
  /** For each term, each protein's label under the paper's rule. */
  labels: Uint8Array[];
  random: Random;
  /** Keeps each kernel's outputs, for a run that is interrupted later. */
  folder: string;
}

export interface SvmOutputs {
  /** For each term and kernel, each protein's output, or NaN. */
  scores: Float32Array[][];
  /** For each protein, the training proteins most like it, taking turns among the data types. */
  neighbours: number[][];
}

/** Trains five SVMs for each term and kernel. A training protein gets its own fold's output, any other the mean of the five. */
export async function runSvms(
  workers: Workers,
  plans: KernelPlan[],
  { proteins, training, labels, random, folder }: SvmTask,
  task: Task,
): Promise<SvmOutputs> {
  const folds = new Int32Array(proteins).fill(NO_FOLD);
  for (const [i, protein] of shuffled(training, random).entries()) folds[protein] = i % FOLDS;
  const scores = labels.map((): Float32Array[] => []);
  const nearest = range(proteins).map((): number[][] => []);
  const advance = startStage(task, 'Training the SVMs', plans.length * FOLDS * labels.length);
  for (const [index, { members, make, findsNeighbours }] of plans.entries()) {
    const kernel = await make();
    if (findsNeighbours)
      addNeighbours(nearest, kernel, members, [...rowsIn(members, folds, (fold) => fold !== NO_FOLD)]);
    const file = join(folder, `${index}.safetensors`);
    if (existsSync(file)) advance(FOLDS * labels.length);
    const { outputs } = await checkpointed(file, async () => ({
      outputs: await trainOnKernel(workers, { kernel, members, folds, labels }, advance),
    }));
    for (const [term, own] of scores.entries()) own.push(outputs.subarray(term * proteins, (term + 1) * proteins));
  }
  const takeTurns = (lists: number[][]): number[] => [
    ...new Set(range(MAX_HITS).flatMap((rank) => lists.flatMap((list) => list[rank] ?? []))),
  ];
  return { scores, neighbours: nearest.map((lists) => takeTurns(lists).slice(0, MAX_HITS)) };
}

function rowsIn(members: Int32Array, folds: Int32Array, isWanted: (fold: number) => boolean): Int32Array {
  return Int32Array.from(range(members.length).filter((row) => isWanted(folds[members[row]])));
}

/** A row for each term, with each protein's output or NaN. */
async function trainOnKernel(
  workers: Workers,
  { kernel, members, folds, labels }: { kernel: Square; members: Int32Array; folds: Int32Array; labels: Uint8Array[] },
  advance: (units: number) => void,
): Promise<Float32Array> {
  const proteins = folds.length;
  const all = new Float32Array(labels.length * proteins);
  // Each SVM learns from three of the other four folds: the paper's 60%.
  const splits = range(FOLDS).map((own) => ({
    training: rowsIn(members, folds, (fold) => fold !== NO_FOLD && fold !== own && fold !== (own + 1) % FOLDS),
    scored: rowsIn(members, folds, (fold) => fold === own || fold === NO_FOLD),
  }));
  const trainSome = async (terms: number[]): Promise<void> => {
    const byFold = await Promise.all(
      splits.map(async (split) => {
        const learners = split.training.map((row) => members[row]);
        const outputs = await workers.threads.run('trainSvms', {
          kernel,
          ...split,
          labels: terms.map((term) => pick(labels[term], learners, Uint8Array)),
        });
        advance(terms.length);
        return outputs;
      }),
    );
    terms.forEach((term, i) => {
      const [totals, votes] = [all.subarray(term * proteins, (term + 1) * proteins), new Uint8Array(proteins)];
      splits.forEach(({ scored }, fold) => {
        byFold[fold][i]?.forEach((output, at) => {
          totals[members[scored[at]]] += output;
          votes[members[scored[at]]]++;
        });
      });
      for (let protein = 0; protein < proteins; protein++) totals[protein] /= votes[protein];
    });
  };
  await Promise.all(chunks(range(labels.length), TERMS_PER_JOB).map(trainSome));
  return all;
}

function addNeighbours(nearest: number[][][], kernel: Square, members: Int32Array, candidates: number[]): void {
  for (const [row, rows] of nearestRows(kernel, candidates, MAX_HITS).entries())
    nearest[members[row]].push(rows.map((other) => members[other]));
}
