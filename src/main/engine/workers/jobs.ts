import type { MessagePort } from 'node:worker_threads';
import type { MethodName } from '../../contract/methods.ts';
import { type Jobs, lazily } from '../base/pool.ts';
import type { BackendRequest } from '../compute/backends/backends.ts';
import { selfTest } from '../compute/backends/self-test.ts';
import {
  finishProtein,
  type ReconcileSettings,
  reconcileForTaxon,
  reconcileProtein,
} from '../curation/protein-result.ts';
import { svmJobs } from '../learn/jobs.ts';
import { scoreByClassifiers } from '../predict/calibration/classifier-scores.ts';
import type { PredictedProtein } from '../predict/evidence.ts';
import { fusionExamples } from '../predict/fusion/examples.ts';
import { examineSpan, type Predictor, predictExamined, predictSpan, type SpanJob } from '../predict/pipeline.ts';
import type { DeviceCall, Examined } from '../predict/source.ts';
import { SOURCE_JOBS } from '../predict/sources/index.ts';
import type { Predictions } from '../reconcile/protein-scores.ts';
import { searchJobs } from '../search/search.ts';
import { type PackedReconciled, type PackedResult, packReconciled, packResult } from '../store/project/results.ts';
import { connectToDevice } from './device-port.ts';

interface OnDevice {
  backend: BackendRequest;
}

/** How a job reaches the device: through the engine if it was given a port, and otherwise on this very thread. */
function deviceOf({ backend }: OnDevice, port: MessagePort | undefined): DeviceCall<Jobs> {
  if (port) return connectToDevice(port);
  return async (name, input) => (SOURCE_JOBS as Jobs)[name]({ ...input, backend } as never);
}

async function annotateSpan(
  job: SpanJob<Predictor> & OnDevice & { settings: ReconcileSettings },
  port?: MessagePort,
): Promise<PackedResult[]> {
  return finishProteins({ settings: job.settings, proteins: await predictSpan(job, deviceOf(job, port)) });
}

function finishProteins(job: { settings: ReconcileSettings; proteins: PredictedProtein[] }): PackedResult[] {
  return job.proteins.map((protein) => packResult(finishProtein(job.settings, protein)));
}

function reconcileAgain(job: {
  settings: ReconcileSettings;
  proteins: { predictions: Predictions; claimed: number[] }[];
}): PackedReconciled[] {
  return job.proteins.map(({ predictions, claimed }) =>
    packReconciled(predictions, reconcileProtein(job.settings, predictions, claimed)),
  );
}

/** For each method, each protein's scores in full precision. */
function tryMethods(job: {
  settings: Pick<ReconcileSettings, 'graph' | 'facts' | 'forbidden'>;
  methods: MethodName[];
  proteins: Predictions[];
}): Float64Array[][] {
  return job.methods.map((method) =>
    job.proteins.map((predictions) => reconcileForTaxon({ ...job.settings, method }, predictions)),
  );
}

/** Everything that a worker can be asked to do. */
export const jobs = {
  ...searchJobs,
  ...svmJobs,
  ...SOURCE_JOBS,
  selfTest,
  annotateSpan,
  examineSpan: (job: SpanJob & OnDevice, port?: MessagePort): Promise<Examined[]> =>
    examineSpan(job, deviceOf(job, port)),
  predictExamined,
  fusionExamples,
  scoreByClassifiers,
  finishProteins,
  reconcileAgain,
  tryMethods,
  trainFusion: lazily(() => import('../predict/fusion/fusion.ts'), 'trainFusion'),
  projectBatch: lazily(() => import('../reconcile/isotonic-batch.ts'), 'projectBatch'),
  trainEncoder: lazily(() => import('../encode/jobs.ts'), 'trainEncoder'),
  runEncoder: lazily(() => import('../encode/jobs.ts'), 'runEncoder'),
};
export type EngineJobs = typeof jobs;
