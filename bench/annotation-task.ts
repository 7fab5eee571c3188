// Task 3 of Duong et al.: their Tables 3 and 4, and the recall of their Figures 3 and 4.

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pMap from 'p-map';
import { ROOT } from '../scripts/setup.js';
import { ENCODER_NAMES, type EncoderName } from '../src/main/contract/encoders.ts';
import { type AspectMeasures, FREQUENCY_GROUPS, type Measures } from '../src/main/contract/evaluation.ts';
import { sum } from '../src/main/engine/base/arrays.ts';
import { type Bench, printTable, referenceFiles } from './measure.ts';
import { encode } from './terms.ts';

const BASELINES = ['deepgoseq', 'baseline1', 'baseline2'];
/** Those of the paper's Table 4. */
const EXPANDED = ['baseline2', 'bilstm', 'elmo', 'bert12', 'bert11-12', 'gcn'];
const SEEDS = [1, 2, 3];
const ASPECTS = ['BP', 'MF', 'CC'] as const;
const RECALL_AT = 10;

interface Trial {
  model: string;
  labels: string;
  seed: number;
}
type Result = Trial & Measures & { seconds: number };

export async function benchAnnotationTask(bench: Bench): Promise<void> {
  for (const name of ENCODER_NAMES) encode(bench, name);
  const trials = (models: readonly string[], labels: string, seeds = [1]): Trial[] =>
    models.flatMap((model) => seeds.map((seed) => ({ model, labels, seed })));
  const runAll = (all: Trial[]): Promise<Result[]> =>
    pMap(all, (trial) => runTrial(bench, trial), { concurrency: availableParallelism() });
  const standard = await runAll(trials([...BASELINES, ...ENCODER_NAMES], 'standard'));
  printResults('Standard cut-offs', standard);
  const meanFmax = (result: Result): number => sum(ASPECTS.map((aspect) => result[aspect].fmax));
  const best = standard.slice(BASELINES.length).reduce((a, b) => (meanFmax(b) > meanFmax(a) ? b : a)).model;
  const repeated = await runAll(trials([...BASELINES, best], 'standard', SEEDS));
  const spread = (values: number[]): string => {
    const mean = sum(values) / values.length;
    return `${(100 * mean).toFixed(2)} ± ${(100 * Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1))).toFixed(2)}`;
  };
  printTable(
    `Mean and standard deviation over ${SEEDS.length} seeds`,
    ['Model', ...ASPECTS.map((aspect) => `${aspect} Fmax`), ...ASPECTS.map((aspect) => `${aspect} rare recall`)],
    [...Map.groupBy(repeated, ({ model }) => model)].map(([model, own]) => [
      model,
      ...[(each: AspectMeasures) => each.fmax, (each: AspectMeasures) => recallOf(each, 'rare')].flatMap((pick) =>
        ASPECTS.map((aspect) => spread(own.map((result) => pick(result[aspect])))),
      ),
    ]),
  );
  printResults('Expanded cut-offs', await runAll(trials(EXPANDED, 'expanded')));
}

/** Each takes one core. Results stay in the work folder, so a second run goes on from them. */
async function runTrial(bench: Bench, trial: Trial): Promise<Result> {
  const { model, labels, seed } = trial;
  const file = join(bench.work, `task3-${model}-${labels}-${seed}.json`);
  if (!existsSync(file)) {
    const choice = ENCODER_NAMES.includes(model as EncoderName)
      ? ['vectors', '--vectors', join(bench.work, `${model}.safetensors`)]
      : [model];
    const options = [
      '--network',
      join(bench.data, 'pairs/network.tsv.gz'),
      '--labels',
      labels,
      '--seed',
      `${seed}`,
      '--threads',
      '1',
      '--work',
      join(bench.work, 'task3'),
    ];
    const started = performance.now();
    const { stdout } = await promisify(execFile)(process.execPath, [
      join(ROOT, 'bin/ontoscribe.js'),
      'experiment',
      ...referenceFiles(bench),
      ...options,
      '--model',
      ...choice,
    ]);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(stdout), seconds: (performance.now() - started) / 1000 }));
  }
  return { ...JSON.parse(readFileSync(file, 'utf8')), ...trial };
}

function recallOf({ atK }: AspectMeasures, group: (typeof FREQUENCY_GROUPS)[number]): number {
  return atK[group].find(({ k }) => k === RECALL_AT)?.recall ?? Number.NaN;
}

function printResults(title: string, results: Result[]): void {
  const picks: [string, (each: AspectMeasures) => number | null][] = [
    ['Fmax', (each) => each.fmax],
    ['Macro AUC', (each) => each.macroAuc],
    ['Micro AUC', (each) => each.microAuc],
    ...FREQUENCY_GROUPS.map((group): (typeof picks)[0] => [
      `Recall at ${RECALL_AT}, ${group}`,
      (each) => recallOf(each, group),
    ]),
  ];
  printTable(
    `${title}: percent, for ${ASPECTS.join(' / ')}`,
    ['Model', ...picks.map(([name]) => name), 'Wall s'],
    results.map((result) => [
      result.model,
      ...picks.map(([, pick]) =>
        ASPECTS.map((aspect) => (100 * (pick(result[aspect]) ?? Number.NaN)).toFixed(1)).join(' / '),
      ),
      result.seconds,
    ]),
  );
}
