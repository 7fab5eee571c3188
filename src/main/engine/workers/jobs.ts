import type { MethodName } from '../../contract/methods.ts';
import { pick } from '../base/arrays.ts';
import type { BackendRequest } from '../compute/backends/backends.ts';
import { selfTest } from '../compute/backends/self-test.ts';
import {
  finishProtein,
  type PredictedProtein,
  type ProteinResult,
  type Reconciled,
  type Reconciling,
  reconcileForTaxon,
  reconcileProtein,
} from '../curation/protein-result.ts';
import { svmJobs } from '../learn/jobs.ts';
import { isRoot } from '../ontology/graph.ts';
import { applyTermModels, type TermModels } from '../predict/calibration/term-models.ts';
import {
  classifierScores,
  type EvidenceModel,
  evidenceGatherer,
  type ProteinInput,
} from '../predict/fusion/evidence.ts';
import type { Fusion } from '../predict/fusion/fusion.ts';
import { fusionExamples, inputWithout } from '../predict/fusion/fusion-examples.ts';
import { contextReader, type HomologContext } from '../predict/sources/network/homolog-context.ts';
import { CERTAIN, compactLogOdds, type Predictions, SCORE_FLOOR, worthStoring } from '../reconcile/protein-scores.ts';
import { type Found, findHits, type HitJob } from '../search/hits.ts';
import { searchJobs } from '../search/search.ts';
import { type SpanJob, type SpanResult, scoreSpan } from '../service/make/evidence-pass.ts';
import type { Runner } from './workers.ts';

/** The trained parts of a reference that follow the search and the network. */
export interface Predictor {
  model: EvidenceModel;
  fusion: Fusion;
  termModels: TermModels;
  theta: Float64Array;
}

async function predictProteins({
  predictor,
  proteins,
}: {
  predictor: Predictor;
  proteins: ProteinInput[];
}): Promise<PredictedProtein[]> {
  const { model, termModels, theta } = predictor;
  using fusion = await (await import('../predict/fusion/fusion.ts')).openFusion(model.graph, predictor.fusion);
  const gather = evidenceGatherer(model);
  return proteins.map((protein) => {
    const evidence = gather(inputWithout(predictor.fusion.without, protein));
    const probabilities = fusion.fuse(evidence);
    const kept = worthStoring(model.graph, evidence.terms, probabilities, SCORE_FLOOR);
    const terms = pick(evidence.terms, kept, Int32Array);
    const trained = applyTermModels(termModels, theta, terms, (i) => classifierScores(evidence, kept[i]));
    for (let i = 0; i < terms.length && isRoot(model.graph, terms[i]); i++)
      trained.likelihood[i] = trained.cascade[i] = CERTAIN;
    const predictions = {
      terms,
      predicted: pick(probabilities, kept, Float32Array),
      support: pick(evidence.support, kept, Int32Array),
      network: pick(evidence.alone, kept, Float16Array),
      context: pick(evidence.inContext, kept, Float16Array),
      likelihood: compactLogOdds(trained.likelihood),
      cascade: compactLogOdds(trained.cascade),
    };
    return { predictions, identities: protein.hits.map((hit) => hit.identities / hit.length) };
  });
}

/** A span's hits, and what the network is told of them. */
function findHomologs({ model, ...job }: HitJob & { model: EvidenceModel }): (Found & { homologs: HomologContext })[] {
  const read = contextReader(model);
  return findHits(job).map((found) => ({
    ...found,
    homologs: read([...found.hits, ...found.weakHits], model.organism.forbidden),
  }));
}

function finishProteins({
  context,
  proteins,
}: {
  context: Reconciling;
  proteins: PredictedProtein[];
}): ProteinResult[] {
  return proteins.map((each) => finishProtein(context, each));
}

/** Predicts and reconciles in one go, which saves sending the predictions back and forth. */
async function scoreProteins(job: {
  predictor: Predictor;
  context: Reconciling;
  proteins: ProteinInput[];
}): Promise<ProteinResult[]> {
  return finishProteins({ context: job.context, proteins: await predictProteins(job) });
}

/** On WASM all the steps run in one thread, so what passes between them need not be copied. */
function scoreSpanHere({ backend, ...job }: SpanJob & { backend: BackendRequest }): Promise<SpanResult[]> {
  const pool = { run: async (name: keyof EngineJobs, input: never) => jobs[name](input) } as Runner['threads'];
  return scoreSpan({ threads: pool, device: async () => ({ pool, backend }) }, job);
}

function reconcileAgain({ context, proteins }: { context: Reconciling; proteins: PredictedProtein[] }): Reconciled[] {
  return proteins.map((protein) => reconcileProtein(context, protein));
}

interface TrialJob {
  context: Pick<Reconciling, 'graph' | 'facts' | 'forbidden'>;
  methods: MethodName[];
  proteins: Predictions[];
}

/** For each method, each protein's scores in full precision. */
function tryMethods({ context, methods, proteins }: TrialJob): Float64Array[][] {
  return methods.map((method) => proteins.map((predictions) => reconcileForTaxon({ ...context, method }, predictions)));
}

/** TensorFlow.js is loaded only by the workers that need it. */
function lazily<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  return (async (job: unknown) => ((await load())[name] as (input: unknown) => unknown)(job)) as Module[Name];
}

/** Everything that a worker can be asked to do. */
export const jobs = {
  ...searchJobs,
  ...svmJobs,
  ...{
    selfTest,
    findHomologs,
    fusionExamples,
    predictProteins,
    finishProteins,
    scoreProteins,
    scoreSpanHere,
    reconcileAgain,
    tryMethods,
  },
  runNetwork: lazily(() => import('../predict/sources/network/network-jobs.ts'), 'runNetwork'),
  trainNetwork: lazily(() => import('../predict/sources/network/network-jobs.ts'), 'trainNetwork'),
  trainFusion: lazily(() => import('../predict/fusion/fusion.ts'), 'trainFusion'),
  embedProteins: lazily(() => import('../predict/sources/esm/esm.ts'), 'embedProteins'),
  projectBatch: lazily(() => import('../reconcile/isotonic-batch.ts'), 'projectBatch'),
  trainEncoder: lazily(() => import('../encode/jobs.ts'), 'trainEncoder'),
  runEncoder: lazily(() => import('../encode/jobs.ts'), 'runEncoder'),
};
export type EngineJobs = typeof jobs;
