import { chunks, joined } from '../base/arrays.ts';
import { seededRandom } from '../base/random.ts';
import { activateBackend, type BackendRequest } from '../compute/backends/backends.ts';
import { batchOf } from '../compute/backends/memory.ts';
import { tf } from '../compute/backends/tf.ts';
import {
  type Schedule,
  type Trained,
  type TrainingState,
  toTensors,
  train,
  type Weights,
} from '../compute/training/training.ts';
import { bertPoolingModel } from './models/bert-encoder.ts';
import { bertAsModel, bertNameModel } from './models/bert-pretraining.ts';
import { gcnModel } from './models/gcn.ts';
import type { Model } from './models/model.ts';
import { languageModel, recurrentModel } from './models/recurrent.ts';
import { skipGramModel } from './models/skip-gram.ts';
import type { EncoderData } from './plans/index.ts';

interface EncoderJob {
  backend: BackendRequest;
  data: EncoderData;
}

async function openModel({ backend, data }: EncoderJob): Promise<Model> {
  await activateBackend(backend);
  switch (data.kind) {
    case 'bilstm':
    case 'elmo':
      return recurrentModel(data);
    case 'language-model':
      return languageModel(data);
    case 'skip-gram':
      return skipGramModel(data);
    case 'gcn':
      return gcnModel(data);
    case 'bert-as':
      return bertAsModel(data);
    case 'bert-name':
      return bertNameModel(data);
    default:
      return bertPoolingModel(data);
  }
}

export async function trainEncoder(
  job: EncoderJob & { state: TrainingState; endStep: number; schedule: Schedule; seed: number },
): Promise<Trained> {
  const model = await openModel(job);
  return train(
    job.state,
    job.endStep,
    job.schedule,
    (step, _weights, places) => model.prepareLoss(step, places, seededRandom(job.seed + places[0], 2, step)),
    model.batchSize,
  );
}

export async function runEncoder(job: EncoderJob & { weights: Weights; rows: number[] }): Promise<Float32Array> {
  const model = await openModel(job);
  const parts: Float32Array[] = [];
  for (const rows of chunks(job.rows, batchOf(job.rows.length))) {
    const encode = await model.prepareVectors(rows);
    const result = tf.tidy(() => encode(toTensors(job.weights)));
    parts.push(await result.data<'float32'>());
    result.dispose();
  }
  return joined(parts);
}
