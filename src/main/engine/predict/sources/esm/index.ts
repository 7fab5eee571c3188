// The optional protein language model. It has no features of its own: the network reads its embeddings.

import { join } from 'node:path';
import { chunks, chunksByWeight, joined, range, sum } from '../../../base/arrays.ts';
import { digest } from '../../../base/digest.ts';
import { lazily } from '../../../base/pool.ts';
import { startStage } from '../../../base/task.ts';
import { readConfig } from '../../../compute/layers/pretrained.ts';
import type { DeviceCall, EvidenceSource, TrainingTools } from '../../source.ts';

export const PROTEIN_MODEL_FILES = ['config.json', 'model.safetensors'];
const RESIDUES_PER_JOB = 10_000;
const PROTEINS_PER_CHECKPOINT = 1024;
/** Of each standardised number. Hundreds of them must not drown the other inputs. */
const DEVIATION = 0.5;

export interface ProteinModel {
  folder: string;
  /** What standardises each number of an embedding. */
  means: Float32Array;
  scales: Float32Array;
  /** While a reference is built: those of its own proteins, standardised and end to end. */
  embeddings?: Float32Array;
}

const jobs = { embedProteins: lazily(() => import('./transformer.ts'), 'embedProteins') };

export const esm: EvidenceSource<ProteinModel, Int32Array | undefined, Float32Array, never, typeof jobs> = {
  name: 'esm',
  features: {},
  jobs,

  train: async ({ proteinModel, sequences }, tools) =>
    proteinModel ? { model: await embedTrainingProteins(proteinModel, sequences, tools) } : undefined,

  save: ({ folder, means, scales }) => ({
    arrays: { means, scales },
    files: PROTEIN_MODEL_FILES.map((name) => join(folder, name)),
  }),

  load: async ({ arrays, files }) => ({
    folder: await files(PROTEIN_MODEL_FILES),
    means: arrays.means as Float32Array,
    scales: arrays.scales as Float32Array,
  }),

  prepare: async (_model, { leftOut }) => leftOut?.donors,

  async examine(model, donors, { first, end, sequences }, { device }) {
    if (donors) return Array.from(donors.subarray(first, end), (donor) => trainingEmbedding(model, donor));
    return (await embed(device, model.folder, sequences)).map((row) => standardise(model, row));
  },
};

export function trainingEmbedding(model: ProteinModel | undefined, protein: number): Float32Array {
  const width = model?.means.length ?? 0;
  return model?.embeddings?.subarray(protein * width, (protein + 1) * width) ?? new Float32Array();
}

async function embed(device: DeviceCall<typeof jobs>, folder: string, sequences: string[]): Promise<Float32Array[]> {
  const parts = chunksByWeight(sequences, RESIDUES_PER_JOB, ({ length }) => length);
  return (await Promise.all(parts.map((some) => device('embedProteins', { folder, sequences: some })))).flat();
}

function standardise({ means, scales }: ProteinModel, row: Float32Array): Float32Array {
  return row.map((value, i) => (value - means[i]) * scales[i]);
}

export async function embedTrainingProteins(
  folder: string,
  sequences: string[],
  { device, checkpointed, task }: TrainingTools<typeof jobs>,
): Promise<ProteinModel> {
  const { hidden_size: width } = await readConfig(folder, 'ESM-2');
  const advance = startStage(task, 'Running the protein language model', sequences.length);
  const rows: Float32Array[] = [];
  for (const some of chunks(sequences, PROTEINS_PER_CHECKPOINT)) {
    const { values } = await checkpointed(`embeddings-${digest([folder, some])}`, async () => ({
      values: joined(await embed(device, folder, some)),
    }));
    rows.push(...range(some.length).map((i) => values.subarray(i * width, (i + 1) * width)));
    advance(some.length);
  }
  const meanOf = (value: (row: Float32Array) => number): number => sum(rows.map(value)) / rows.length;
  const means = new Float32Array(width).map((_, i) => meanOf((row) => row[i]));
  const scales = means.map((mean, i) => DEVIATION / Math.sqrt(meanOf((row) => (row[i] - mean) ** 2) + 1e-8));
  const model = { folder, means, scales };
  return {
    ...model,
    embeddings: joined(
      rows.map((row) => standardise(model, row)),
      true,
    ),
  };
}
