// Usage: npm run bench -- DATA [--work DIR] [--only SUITE] [--full]. See docs/benchmarks.md.

import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchAccuracy } from './accuracy.ts';
import { benchAnnotationTask } from './annotation-task.ts';
import { benchGrowth } from './growth.ts';
import { type Bench, isGenomeBenchmark } from './measure.ts';
import { benchMethods } from './methods.ts';
import { benchPaper } from './paper.ts';
import { benchBuild, benchPipeline, benchReconciliation } from './pipeline.ts';
import { benchProteinModel } from './protein-model.ts';
import { benchFiles } from './scale.ts';
import { benchTerms } from './terms.ts';
import { benchTraining, packForGpu } from './training/bundle.ts';
import { benchWorkbench } from './workbench.ts';

type Suite = (bench: Bench) => unknown;
const GENOME_SUITES: Record<string, Suite> = {
  accuracy: benchAccuracy,
  pipeline: benchPipeline,
  workbench: benchWorkbench,
  reconciliation: benchReconciliation,
  growth: benchGrowth,
};
const PAPER_SUITES: Record<string, Suite> = {
  methods: benchMethods,
  paper: benchPaper,
  terms: benchTerms,
  annotation: benchAnnotationTask,
  training: benchTraining,
  files: benchFiles,
};
/** These run only when they are named. */
const GPU_SUITES: Record<string, Suite> = { 'protein-model': benchProteinModel, 'gpu-bundle': packForGpu };
const NEED_NO_REFERENCE = ['protein-model', 'terms', 'annotation', 'training', 'gpu-bundle'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { work: { type: 'string' }, only: { type: 'string' }, full: { type: 'boolean' } },
});
if (positionals.length !== 1) throw new Error('Name the folder of benchmark data: npm run bench -- DATA');
const work = resolve(values.work ?? join(tmpdir(), 'ontoscribe-bench'));
const data = resolve(positionals[0]);
const [suites, reference] = isGenomeBenchmark(data) ? [GENOME_SUITES, 'swiss-prot'] : [PAPER_SUITES, 'reference'];
if (values.only && !(values.only in GPU_SUITES) && !(values.only in suites))
  throw new Error(`The suites of this data are ${Object.keys(suites).join(', ')}.`);
const bench = { data, work, reference: join(work, reference), isFull: values.full ?? false };
mkdirSync(work, { recursive: true });

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (!NEED_NO_REFERENCE.includes(values.only ?? '') && !existsSync(bench.reference)) benchBuild(bench);
for (const [name, suite] of Object.entries(suites)) if (name === (values.only ?? name)) await suite(bench);
await GPU_SUITES[values.only ?? '']?.(bench);
