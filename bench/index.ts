// Usage: npm run bench -- DATA [--work DIR] [--only SUITE] [--full]. See docs/benchmarks.md.
import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchAccuracy } from './accuracy.ts';
import { benchAnnotationTask } from './annotation-task.ts';
import { benchMethods } from './methods.ts';
import { benchPaper } from './paper.ts';
import { benchBuild, benchPipeline } from './pipeline.ts';
import { benchProteinModel } from './protein-model.ts';
import { benchFiles, benchSwissProt } from './scale.ts';
import { benchTerms } from './terms.ts';
import { benchTraining, packForGpu } from './training/bundle.ts';
import { benchWorkbench } from './workbench.ts';

const SUITES = {
  accuracy: benchAccuracy,
  'protein-model': benchProteinModel,
  pipeline: benchPipeline,
  workbench: benchWorkbench,
  methods: benchMethods,
  paper: benchPaper,
  terms: benchTerms,
  annotation: benchAnnotationTask,
  training: benchTraining,
  files: benchFiles,
  'swiss-prot': benchSwissProt,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { work: { type: 'string' }, only: { type: 'string' }, full: { type: 'boolean' } },
});
if (positionals.length !== 1) throw new Error('Name the folder of benchmark data: npm run bench -- DATA');
const work = resolve(values.work ?? join(tmpdir(), 'ontoscribe-bench'));
const bench = { data: resolve(positionals[0]), work, reference: join(work, 'reference'), isFull: values.full ?? false };
mkdirSync(work, { recursive: true });

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (
  !['protein-model', 'terms', 'annotation', 'training', 'swiss-prot', 'gpu-bundle'].includes(values.only ?? '') &&
  !existsSync(bench.reference)
)
  benchBuild(bench);
for (const [name, suite] of Object.entries(SUITES)) if (name === (values.only ?? name)) await suite(bench);
if (values.only === 'gpu-bundle') await packForGpu(bench);
