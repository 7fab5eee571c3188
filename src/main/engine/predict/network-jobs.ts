import { chunks, type Lists, listAt } from '../base/arrays.ts';
import { type Random, seededRandom, shuffled } from '../base/random.ts';
import { activateBackend, type BackendRequest } from '../compute/backends.ts';
import { tf } from '../compute/tf.ts';
import { crossEntropy, type Schedule, type TrainingState, toTensors, train } from '../compute/training.ts';
import { type Sequences, sequenceAt } from '../search/sequences.ts';
import { findBestWindows, forward } from './network.ts';
import type { NetworkWeights, WeightName } from './network-weights.ts';

const INFERENCE_BATCH = 64;
const DROPOUT = 0.15;

export interface NetworkOutput {
  /** For each protein, a probability for each term of the network. */
  probabilities: Float32Array[];
  /** The hidden layer, scaled to bytes. Only its direction is used. */
  embeddings: Uint8Array[];
}

export interface InferenceJob {
  backend: BackendRequest;
  weights: NetworkWeights;
  proteins: Uint8Array[];
}

export async function runNetwork({ backend, weights, proteins }: InferenceJob): Promise<NetworkOutput> {
  await activateBackend(backend);
  const network = toTensors(weights);
  const [width, terms] = weights.output.shape;
  const output: NetworkOutput = { probabilities: [], embeddings: [] };
  for (const some of chunks(proteins, INFERENCE_BATCH)) {
    const batch = await findBestWindows(network, some, INFERENCE_BATCH);
    const tensors = tf.tidy(() => {
      const { hidden, logits } = forward(network, batch);
      return [hidden, tf.sigmoid(logits)];
    });
    const [hidden, probabilities] = await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
    tf.dispose(tensors);
    for (let i = 0; i < some.length; i++) {
      const units = hidden.subarray(i * width, (i + 1) * width);
      const scale = 255 / Math.max(1e-6, ...units);
      output.embeddings.push(Uint8Array.from(units, (unit) => Math.round(unit * scale)));
      output.probabilities.push(probabilities.slice(i * terms, (i + 1) * terms));
    }
  }
  tf.dispose(network);
  return output;
}

export interface TrainingSet {
  sequences: Sequences;
  /** For each protein, the network outputs that it carries. */
  labels: Lists;
  /** For each protein, a bit for each aspect that it is annotated in. Other aspects are unknown, not negative. */
  knownAspects: Uint8Array;
  outputAspects: Uint8Array;
  importance: Float32Array;
}

export interface TrainingJob {
  backend: BackendRequest;
  data: TrainingSet;
  members: Int32Array;
  state: TrainingState<WeightName>;
  endStep: number;
  batchSize: number;
  schedule: Schedule;
  seed: number;
}

/** Batches and dropout depend on the seed and the step alone, so training can stop and go on anywhere. */
export async function trainNetwork(job: TrainingJob): Promise<{ state: TrainingState<WeightName>; loss: number }> {
  await activateBackend(job.backend);
  const { data, members, seed } = job;
  const size = Math.min(job.batchSize, members.length);
  const stepsPerEpoch = Math.floor(members.length / size);
  const terms = data.outputAspects.length;
  const orders = new Map<number, number[]>();
  return train(job.state, job.endStep, job.schedule, async (step, weights) => {
    const epoch = Math.floor(step / stepsPerEpoch);
    const order = orders.get(epoch) ?? shuffled(members, seededRandom(seed, 0, epoch));
    orders.set(epoch, order);
    const proteins = order.slice((step % stepsPerEpoch) * size).slice(0, size);
    const residues = proteins.map((protein) => sequenceAt(data.sequences, protein));
    const batch = await findBestWindows(weights, residues, size);
    const labels = new Float32Array(size * terms);
    const counted = new Float32Array(size * terms);
    proteins.forEach((protein, row) => {
      for (const output of listAt(data.labels, protein)) labels[row * terms + output] = 1;
      const [known, importance] = [data.knownAspects[protein], data.importance[protein] / size];
      for (let output = 0; output < terms; output++) {
        counted[row * terms + output] = ((known >> data.outputAspects[output]) & 1) * importance;
      }
    });
    const random = seededRandom(seed, 1, step);
    return (network) => {
      const { logits } = forward(network, batch, (values) => dropout(values, random));
      return crossEntropy(logits, tf.tensor2d(labels, [size, terms]), tf.tensor2d(counted, [size, terms]));
    };
  });
}

/** The mask comes from our generator, so that every back end trains on the same one. */
function dropout(values: tf.Tensor, random: Random): tf.Tensor {
  const mask = new Float32Array(values.size);
  for (let i = 0; i < mask.length; i++) if (random() >= DROPOUT) mask[i] = 1 / (1 - DROPOUT);
  return tf.mul(values, tf.tensor(mask, values.shape));
}
