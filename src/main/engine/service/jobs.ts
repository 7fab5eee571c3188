import type { MethodName } from '../../contract/methods.ts';
import { pick } from '../base/arrays.ts';
import { selfTest } from '../compute/self-test.ts';
import {
  countEdges,
  type PredictedProtein,
  type Reconciled,
  type Reconciling,
  reconcileForTaxon,
  reconcileProtein,
} from '../curation/protein-result.ts';
import type * as encoders from '../encode/jobs.ts';
import { isRoot } from '../ontology/graph.ts';
import { classifierScores, type EvidenceModel, evidenceGatherer, type ProteinInput } from '../predict/evidence.ts';
import { type FusionWeights, fitFusion, fuse, fusionExamples } from '../predict/fusion.ts';
import type * as network from '../predict/network-jobs.ts';
import { svmJobs } from '../predict/svm/jobs.ts';
import { applyTermModels, type TermModels } from '../predict/term-models.ts';
import { CERTAIN, compactLogOdds, type Predictions, SCORE_FLOOR, worthStoring } from '../reconcile/protein-scores.ts';
import { searchJobs } from '../search/search.ts';
import type { ProteinResult } from '../store/project-draft.ts';

/** The trained parts of a reference that follow the search and the network. */
export interface Predictor {
  model: EvidenceModel;
  fusion: FusionWeights;
  termModels: TermModels;
  theta: Float64Array;
}

function predictProteins({
  predictor,
  proteins,
}: {
  predictor: Predictor;
  proteins: ProteinInput[];
}): PredictedProtein[] {
  const { model, fusion, termModels, theta } = predictor;
  const gather = evidenceGatherer(model);
  return proteins.map((protein) => {
    const evidence = gather(protein);
    const probabilities = fuse(model.graph, evidence, fusion);
    const kept = worthStoring(model.graph, evidence.terms, probabilities, SCORE_FLOOR);
    const terms = pick(evidence.terms, kept, Int32Array);
    const trained = applyTermModels(termModels, theta, terms, (i) => classifierScores(evidence, kept[i]));
    for (let i = 0; i < terms.length && isRoot(model.graph, terms[i]); i++)
      trained.likelihood[i] = trained.cascade[i] = CERTAIN;
    const predictions = {
      terms,
      predicted: pick(probabilities, kept, Float32Array),
      support: pick(evidence.support, kept, Int32Array),
      network: pick(evidence.network, kept, Float16Array),
      likelihood: compactLogOdds(trained.likelihood),
      cascade: compactLogOdds(trained.cascade),
    };
    return { predictions, identities: protein.hits.map((hit) => hit.identities / hit.length) };
  });
}

function finishProteins({
  context,
  proteins,
}: {
  context: Reconciling;
  proteins: PredictedProtein[];
}): ProteinResult[] {
  return proteins.map((each) => ({
    predictions: each.predictions,
    ...reconcileProtein(context, each),
    ...countEdges(context.graph, each.predictions),
  }));
}

/** Predicts and reconciles in one go, which saves sending the predictions back and forth. */
function scoreProteins(job: { predictor: Predictor; context: Reconciling; proteins: ProteinInput[] }): ProteinResult[] {
  return finishProteins({ context: job.context, proteins: predictProteins(job) });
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

// TensorFlow.js is loaded only by the workers that need it.
const runNetwork: typeof network.runNetwork = async (job) =>
  (await import('../predict/network-jobs.ts')).runNetwork(job);
const trainNetwork: typeof network.trainNetwork = async (job) =>
  (await import('../predict/network-jobs.ts')).trainNetwork(job);

const trainEncoder: typeof encoders.trainEncoder = async (job) => (await import('../encode/jobs.ts')).trainEncoder(job);

const runEncoder: typeof encoders.runEncoder = async (job) => (await import('../encode/jobs.ts')).runEncoder(job);

/** Everything that a worker can be asked to do. */
export const jobs = {
  ...{
    ...searchJobs,
    ...svmJobs,
    selfTest,
    runNetwork,
    trainNetwork,
    trainEncoder,
    runEncoder,
    fusionExamples,
    fitFusion,
  },
  ...{ predictProteins, finishProteins, scoreProteins, reconcileAgain, tryMethods },
};
export type EngineJobs = typeof jobs;
