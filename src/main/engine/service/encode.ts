import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DEFAULT_BERT, type EncoderName } from '../../contract/encoders.ts';
import { bytesOf, chunks, type Lists, listAt, range, toLists } from '../base/arrays.ts';
import { inputError } from '../base/errors.ts';
import { checkOutput, type Output, writeOutput } from '../base/output.ts';
import { seededRandom } from '../base/random.ts';
import { startStage, type Task } from '../base/task.ts';
import { readCheckpoint, writeCheckpoint } from '../compute/checkpoint.ts';
import type { Device } from '../compute/device.ts';
import type { TrainingState, Weights } from '../compute/training.ts';
import { BERT_FILES } from '../encode/bert-files.ts';
import { type EncoderPlan, PLANNERS } from '../encode/plans/index.ts';
import { samplePairs, scorePairs, type TermPair } from '../encode/term-pairs.ts';
import { areaUnderRoc } from '../evaluate/auc.ts';
import { vectorFileContent } from '../formats/term-vectors.ts';
import type { ReadOntology } from '../ontology/read-ontology.ts';
import { aic, informationContent } from '../similarity/information.ts';
import { cosine, type TermVectors } from '../similarity/vectors.ts';
import type { EngineJobs } from './jobs.ts';
import { findModel } from './models.ts';
import { loadKnownTerms, loadOntologyFile } from './score-table.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from './workers.ts';

const DEFAULT_DIMENSIONS = 128;
const VALIDATION_SHARE = 0.1;
const STEPS_PER_CHECKPOINT = 20;
const PAIRS_PER_CHECK = 64;
const REGULATION = /^((posi|nega)tively_)?regulates$|^RO:000221[123]$/;

export interface EncodeRequest extends ComputeOptions {
  encoder: EncoderName;
  ontology: string;
  /** For the information content that chooses the training pairs. Without it, each term counts once. */
  annotations?: string;
  /** The pretrained BERT: a folder, or a Hugging Face name. */
  model?: string;
  dimensions?: number;
  out: Output;
}

/** Trains an encoder and writes a vector for every live term. */
export async function encodeTerms(host: Host, request: EncodeRequest, task: Task): Promise<void> {
  const { out, seed = DEFAULT_SEED, dimensions: width = DEFAULT_DIMENSIONS } = request;
  checkOutput(out);
  startStage(task, 'Reading the input files');
  const read = await loadOntologyFile(request.ontology, task);
  const { ontology } = read;
  const { graph } = ontology;
  if (graph.parents.items.length === 0) throw inputError(request.ontology, undefined, 'has no edges to learn from');
  const annotated = request.annotations
    ? (await loadKnownTerms(request.annotations, ontology, task)).values()
    : ontology.terms.map((_, term) => [term]);
  const parents = parentsWithRegulation(read);
  const random = seededRandom(seed);
  const pairs = samplePairs(parents, graph.aspects, aic(graph, informationContent(graph, annotated)), random);
  const heldOut = pairs.splice(0, Math.floor(VALIDATION_SHARE * pairs.length));
  const findBert = (): Promise<string> => findModel(request.model ?? DEFAULT_BERT, BERT_FILES, task);
  const isA = toLists(ontology.terms.map((term) => term.isA));
  let plan = await PLANNERS[request.encoder]({
    graph,
    texts: read.texts,
    isA,
    parents,
    pairs,
    width,
    random,
    findBert,
  });

  await using workers = new Workers(host, request, task);
  const device = await workers.device();
  const checkpoints: string[] = [];
  while (true) {
    const run = { plan, seed, device, checkpoint: checkpointFile(out, plan, seed) };
    checkpoints.push(run.checkpoint);
    const weights = await trainPlan(run, plan.next ? [] : heldOut.slice(0, PAIRS_PER_CHECK), task);
    const advance = startStage(task, `Encoding the ${plan.next ? 'words' : 'terms'}`, plan.shape[0]);
    const vectors = await vectorsOf(run, weights, range(plan.shape[0]), advance);
    if (!plan.next) {
      task.note(`Finished${describeAuc(heldOut, vectors)}`);
      await writeOutput(out, vectorFileContent(out.path, ontology.idNumbers, vectors.values), task.signal);
      break;
    }
    plan = plan.next(weights, vectors.values);
  }
  for (const file of checkpoints) rmSync(file, { force: true });
}

interface Run {
  plan: EncoderPlan;
  seed: number;
  device: Device<EngineJobs>;
  checkpoint: string;
}

async function trainPlan(run: Run, heldOut: TermPair[], task: Task): Promise<Weights> {
  const { plan, seed, checkpoint } = run;
  const { data, schedule } = plan;
  const { pool, backend } = run.device;
  let state: TrainingState = existsSync(checkpoint)
    ? await readCheckpoint(checkpoint)
    : { step: 0, weights: plan.weights };
  if (state.step > 0) task.note(`Going on from step ${state.step}.`);
  const checked = heldOut.flatMap(({ first, second }) => [first, second]);
  const pairsOfRows = heldOut.map(({ isRelated }, i) => ({ first: 2 * i, second: 2 * i + 1, isRelated }));
  const advance = startStage(task, `Training ${data.kind}`, schedule.totalSteps - state.step);
  while (state.step < schedule.totalSteps) {
    const endStep = Math.min(schedule.totalSteps, state.step + STEPS_PER_CHECKPOINT);
    const trained = await pool.run('trainEncoder', { backend, data, state, endStep, schedule, seed });
    if (!Number.isFinite(trained.loss)) throw new Error(`Training diverged on the ${backend.name} back end.`);
    await writeCheckpoint(checkpoint, trained.state);
    const validation = describeAuc(pairsOfRows, await vectorsOf(run, trained.state.weights, checked));
    task.note(`Step ${endStep} of ${schedule.totalSteps}, loss ${trained.loss.toFixed(5)}${validation}`);
    advance(endStep - state.step);
    state = trained.state;
  }
  return state.weights;
}

async function vectorsOf(
  { plan, device }: Run,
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

function describeAuc(pairs: TermPair[], vectors: TermVectors): string {
  const auc = areaUnderRoc(
    scorePairs(pairs, cosine(vectors)),
    pairs.map((pair) => pair.isRelated),
  );
  return Number.isNaN(auc) ? '.' : `: AUC ${auc.toFixed(4)} on ${pairs.length} held-out pairs.`;
}

function parentsWithRegulation({ ontology, texts }: ReadOntology): Lists {
  return toLists(
    texts.map(({ links }, term) => {
      const regulated = links.flatMap(({ relation, target }) =>
        REGULATION.test(relation) ? (ontology.find(target) ?? []) : [],
      );
      return [...new Set([...listAt(ontology.graph.parents, term), ...regulated])];
    }),
  );
}

/** Named after all that training depends on, so that another run never goes on from it. */
function checkpointFile({ path }: Output, { data, weights, schedule }: EncoderPlan, seed: number): string {
  const hash = createHash('sha256');
  const everything = JSON.stringify({ data, weights, schedule, seed }, (_, value) =>
    ArrayBuffer.isView(value) ? void hash.update(bytesOf(value)) : value,
  );
  const stem = path === '-' || path.startsWith('/dev/') ? join(tmpdir(), `ontoscribe-${process.pid}`) : path;
  mkdirSync(dirname(stem), { recursive: true });
  return `${stem}.${hash.update(everything).digest('hex').slice(0, 8)}.partial`;
}
