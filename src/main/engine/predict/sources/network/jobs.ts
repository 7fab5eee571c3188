import { chunks, joined, type Lists, listAt, range } from '../../../base/arrays.ts';
import { type Random, seededRandom, shuffled } from '../../../base/random.ts';
import { activateBackend, type BackendRequest } from '../../../compute/backends/backends.ts';
import { batchOf } from '../../../compute/backends/memory.ts';
import { tf } from '../../../compute/backends/tf.ts';
import type { WindowFinder } from '../../../compute/layers/best-windows.ts';
import {
  crossEntropy,
  type Schedule,
  type Tensors,
  type Trained,
  type TrainingState,
  toTensors,
  train,
  type Weights,
} from '../../../compute/training/training.ts';
import { sequenceAt } from '../../../search/sequences.ts';
import type { DonorTerms } from '../../evidence.ts';
import type { NamedWeights } from '../../source.ts';
import type { Species } from '../../species.ts';
import { cladeFlags } from '../lineage/relatives.ts';
import { type HomologTerms, homologTermReader, SUMMARY_SIZE } from './homolog-terms.ts';
import type { LabelledProteins } from './labels.ts';
import { type ExtraInputs, findBestWindows, forward, freeze, openFinder, sequenceFeatures } from './layers.ts';

const INFERENCE_BATCH = 64;
const DROPOUT = 0.15;
/** So that the network also learns to do without homologs, and with only a distant relative in the reference. */
const WITHHELD_HOMOLOGS = 0.4;
const SHORTENED_LINEAGES = 0.5;

export interface NetworkOutput {
  /** Log-odds for each term of the network: without the homologs, and with them. */
  alone: Float32Array;
  withHomologs: Float32Array;
  /** The hidden layer, scaled to bytes. Only its direction is used. */
  embedding: Uint8Array;
}

export interface NetworkInput {
  residues: Uint8Array;
  extras: Float32Array;
  homologs?: HomologTerms;
}

/** What the last inference set up. Training takes the finder's room, and so ends it. */
let held: { name: string; network: Tensors; finder: WindowFinder } | undefined;

function release(): void {
  tf.dispose(held?.network);
  held?.finder[Symbol.dispose]();
  held = undefined;
}

export async function runNetwork(
  job: NamedWeights & { backend: BackendRequest; proteins: NetworkInput[] },
): Promise<NetworkOutput[]> {
  await activateBackend(job.backend);
  if (held?.name !== job.name) {
    release();
    const network = freeze(toTensors(job.weights));
    held = { name: job.name, network, finder: openFinder(network) };
  }
  const { network, finder } = held;
  const [width, terms] = job.weights.output.shape;
  const noSummary = new Float32Array(network.homologs ? SUMMARY_SIZE : 0);
  const size = batchOf(INFERENCE_BATCH);
  const outputs: NetworkOutput[] = [];
  for (const some of chunks(job.proteins, size)) {
    const batch = await findBestWindows(
      network,
      finder,
      some.map(({ residues }) => residues),
      size,
    );
    const tensors = tf.tidy(() => {
      const features = sequenceFeatures(network, batch);
      const { hidden, logits } = forward(network, features, {
        extras: some.map(({ extras }) => joined([extras, noSummary])),
      });
      const homologTerms = some.flatMap(({ extras, homologs }) => (homologs ? { ...homologs, extras } : []));
      return [
        hidden,
        logits,
        homologTerms.length > 0 ? forward(network, features, inputsWithHomologs(homologTerms)).logits : logits,
      ];
    });
    const [hidden, alone, informed] = await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
    tf.dispose(tensors);
    for (let i = 0; i < some.length; i++) {
      const units = hidden.subarray(i * width, (i + 1) * width);
      const scale = 255 / Math.max(1e-6, ...units);
      outputs.push({
        embedding: new Uint8Array(units.map((unit) => Math.round(unit * scale))),
        alone: alone.slice(i * terms, (i + 1) * terms),
        withHomologs: informed.slice(i * terms, (i + 1) * terms),
      });
    }
  }
  return outputs;
}

function inputsWithHomologs(homologTerms: (HomologTerms & { extras: Float32Array })[]): ExtraInputs {
  return {
    extras: homologTerms.map(({ extras, summary }) => joined([extras, summary])),
    shares: homologTerms.map(({ shares }) => shares),
  };
}

/** The reference's own proteins as if they were new: their lineages, and their hits in other species. */
export interface TrainingRelatives extends DonorTerms {
  commonTerms: Int32Array;
  hits: Lists;
  /** Parallel to the hits' items. */
  bits: Float32Array;
  species: Pick<Species, 'of' | 'lineages'>;
  clades: Int32Array;
  /** By species. */
  forbidden: Uint8Array[];
}

export interface TrainingSet extends LabelledProteins {
  /** An equally long row for each protein, end to end. */
  extras: Float32Array;
  frozen: Weights;
  relatives?: TrainingRelatives;
}

export interface TrainingJob {
  backend: BackendRequest;
  data: TrainingSet;
  members: Int32Array;
  /** Marks the proteins that may not even be seen as hits. */
  leftOut?: Uint8Array;
  state: TrainingState;
  endStep: number;
  batchSize: number;
  schedule: Schedule;
  seed: number;
}

/** Batches and dropout depend on the seed and the step alone, so training can stop and go on anywhere. */
export async function trainNetwork(job: TrainingJob): Promise<Trained> {
  await activateBackend(job.backend);
  release();
  const { data, members, seed } = job;
  const batchSize = Math.min(job.batchSize, members.length);
  const stepsPerEpoch = Math.floor(members.length / batchSize);
  const terms = data.outputAspects.length;
  const orders = new Map<number, number[]>();
  const extraInputsOf = extraInputMaker(job);
  const frozen = toTensors(data.frozen);
  const prepare: Parameters<typeof train>[3] = async (step, weights, places) => {
    const size = places.length;
    const epoch = Math.floor(step / stepsPerEpoch);
    const order = orders.get(epoch) ?? shuffled(members, seededRandom(seed, 0, epoch));
    orders.set(epoch, order);
    const proteins = places.map((place) => order[(step % stepsPerEpoch) * batchSize + place]);
    const residues = proteins.map((protein) => sequenceAt(data.sequences, protein));
    using finder = openFinder(weights);
    const batch = await findBestWindows(weights, finder, residues, size);
    const labels = new Float32Array(size * terms);
    const counted = new Float32Array(size * terms);
    proteins.forEach((protein, row) => {
      for (const output of listAt(data.labels, protein)) labels[row * terms + output] = 1;
      const [known, importance] = [data.knownAspects[protein], data.importance[protein] / size];
      for (let output = 0; output < terms; output++) {
        counted[row * terms + output] = ((known >> data.outputAspects[output]) & 1) * importance;
      }
    });
    const random = seededRandom(seed + places[0], 1, step);
    const extraInputs = extraInputsOf(proteins, random);
    return (own) => {
      const network = { ...own, ...frozen };
      const { logits } = forward(network, sequenceFeatures(network, batch), extraInputs, (values) =>
        dropout(values, random),
      );
      return crossEntropy(logits, tf.tensor2d(labels, [size, terms]), tf.tensor2d(counted, [size, terms]));
    };
  };
  const trained = await train(job.state, job.endStep, job.schedule, prepare, batchSize);
  tf.dispose(frozen);
  return trained;
}

function extraInputMaker({
  data: { extras, importance, relatives },
  leftOut,
}: TrainingJob): (proteins: number[], random: Random) => ExtraInputs {
  const width = extras.length / importance.length;
  const extrasOf = (protein: number): Float32Array => extras.subarray(protein * width, (protein + 1) * width);
  if (!relatives) return (proteins) => ({ extras: proteins.map(extrasOf) });
  const { hits, bits, species, clades, forbidden } = relatives;
  const read = homologTermReader(relatives);
  return (proteins, random) =>
    inputsWithHomologs(
      proteins.map((protein) => {
        const own = species.of[protein];
        const depth = random() < SHORTENED_LINEAGES ? 2 + Math.floor(4 * random()) : undefined;
        const found = range(random() < WITHHELD_HOMOLOGS ? 0 : listAt(hits, protein).length)
          .map((rank) => ({ target: hits.items[hits.starts[protein] + rank], bits: bits[hits.starts[protein] + rank] }))
          .filter(({ target }) => !leftOut?.[target]);
        return {
          ...read(found, forbidden[own]),
          extras: joined([extrasOf(protein), cladeFlags(clades, listAt(species.lineages, own).subarray(0, depth))]),
        };
      }),
    );
}

/** The mask comes from our generator, so that every back end trains on the same one. */
function dropout(values: tf.Tensor, random: Random): tf.Tensor {
  const mask = new Float32Array(values.size);
  for (let i = 0; i < mask.length; i++) if (random() >= DROPOUT) mask[i] = 1 / (1 - DROPOUT);
  return tf.mul(values, tf.tensor(mask, values.shape));
}
