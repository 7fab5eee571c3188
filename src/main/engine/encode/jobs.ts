import { activateBackend, type BackendRequest } from '../compute/backends.ts';
import { tf } from '../compute/tf.ts';
import { type Schedule, type TrainingState, toTensors, train, type Weights } from '../compute/training.ts';
import { bertModel } from './bert-encoder.ts';
import { gcnModel } from './gcn.ts';
import type { Model } from './model.ts';
import type { EncoderData } from './plans.ts';
import { word2vecModel } from './word2vec.ts';

interface EncoderJob {
  backend: BackendRequest;
  data: EncoderData;
}

async function openModel({ backend, data }: EncoderJob): Promise<Model> {
  await activateBackend(backend);
  if (data.name === 'gcn') return gcnModel(data);
  return data.name === 'onto2vec' ? word2vecModel(data) : bertModel(data);
}

export async function trainEncoder(
  job: EncoderJob & { state: TrainingState; endStep: number; schedule: Schedule; seed: number },
): Promise<{ state: TrainingState; loss: number }> {
  const model = await openModel(job);
  return train(job.state, job.endStep, job.schedule, (step) => model.prepareLoss(step, job.seed));
}

export async function runEncoder(job: EncoderJob & { weights: Weights; terms: number[] }): Promise<Float32Array> {
  const encode = await (await openModel(job)).prepareVectors(job.terms);
  const result = tf.tidy(() => encode(toTensors(job.weights)));
  const vectors = await result.data<'float32'>();
  result.dispose();
  return vectors;
}
