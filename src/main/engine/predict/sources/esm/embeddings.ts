import { chunks, chunksByWeight, joined, range, sharedArray } from '../../../base/arrays.ts';
import { digest } from '../../../base/digest.ts';
import { lazily } from '../../../base/pool.ts';
import { startStage } from '../../../base/task.ts';
import { readConfig } from '../../../compute/layers/pretrained.ts';
import type { DeviceCall, TrainingTools } from '../../source.ts';

/** Enough to keep a GPU busy, and few enough to share among CPU workers. */
const RESIDUES_PER_JOB = 100_000;
const PROTEINS_PER_CHECKPOINT = 2048;
/** Of each standardised number. Hundreds of them must not drown the other inputs. */
const DEVIATION = 0.5;

export const ESM_JOBS = { embedProteins: lazily(() => import('./transformer.ts'), 'embedProteins') };
export type EsmJobs = typeof ESM_JOBS;

export interface Embedder {
  folder: string;
  /** What standardises each number of an embedding. */
  means: Float32Array;
  scales: Float32Array;
  /** While a reference is built: those of its own proteins, standardised and end to end. */
  embeddings?: Float32Array;
}

export async function embedQueries(
  device: DeviceCall<EsmJobs>,
  { folder, means, scales }: Embedder,
  sequences: string[],
): Promise<Float32Array[]> {
  const rows = await embed(device, folder, sequences);
  return rows.map((row) => row.map((value, i) => (value - means[i]) * scales[i]));
}

export function trainingEmbedding(model: Embedder | undefined, protein: number): Float32Array {
  const width = model?.means.length ?? 0;
  return model?.embeddings?.subarray(protein * width, (protein + 1) * width) ?? new Float32Array();
}

export async function embedTrainingProteins(
  folder: string,
  sequences: string[],
  { device, checkpointed, task }: TrainingTools<EsmJobs>,
): Promise<Required<Embedder>> {
  const { hidden_size: width } = await readConfig(folder, 'ESM-2');
  const residuesOf = (some: string[]): number => some.reduce((total, { length }) => total + length, 0);
  const advance = startStage(task, 'Running the protein language model', residuesOf(sequences));
  const embeddings = sharedArray<Float32Array>(Float32Array, sequences.length * width);
  // In order of length, so that each job's batches are full.
  const order = range(sequences.length).sort((a, b) => sequences[a].length - sequences[b].length);
  for (const proteins of chunks(order, PROTEINS_PER_CHECKPOINT)) {
    const some = proteins.map((protein) => sequences[protein]);
    const { values } = await checkpointed(`embeddings-${digest([folder, some])}`, async () => ({
      values: joined(await embed(device, folder, some)),
    }));
    for (const [i, protein] of proteins.entries())
      embeddings.set(values.subarray(i * width, (i + 1) * width), protein * width);
    advance(residuesOf(some));
  }
  return { folder, embeddings, ...standardise(embeddings, width) };
}

async function embed(device: DeviceCall<EsmJobs>, folder: string, sequences: string[]): Promise<Float32Array[]> {
  const parts = chunksByWeight(sequences, RESIDUES_PER_JOB, ({ length }) => length);
  return (await Promise.all(parts.map((some) => device('embedProteins', { folder, sequences: some })))).flat();
}

/** In place. */
function standardise(rows: Float32Array, width: number): Pick<Embedder, 'means' | 'scales'> {
  const count = rows.length / width;
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  for (let at = 0; at < rows.length; at++) {
    sums[at % width] += rows[at];
    squares[at % width] += rows[at] ** 2;
  }
  const means = Float32Array.from(sums, (sum) => sum / count);
  const scales = means.map((_, i) => DEVIATION / Math.sqrt(squares[i] / count - (sums[i] / count) ** 2 + 1e-8));
  for (let at = 0; at < rows.length; at++) rows[at] = (rows[at] - means[at % width]) * scales[at % width];
  return { means, scales };
}
