// The optional protein language model.
import { join } from 'node:path';
import { chunks, chunksByWeight, joined, range, sum } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { startStage, type Task } from '../../base/task.ts';
import { readConfig } from '../../compute/layers/pretrained.ts';
import type { ProteinModel } from '../../store/reference/reference.ts';
import { checkpointed } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';
import { findModel } from '../tools/pretrained-models.ts';

const PROTEIN_MODEL_FILES = ['config.json', 'model.safetensors'];
const RESIDUES_PER_JOB = 10_000;
const PROTEINS_PER_CHECKPOINT = 1024;
/** Of each standardised number. Hundreds of them must not drown the other inputs. */
const DEVIATION = 0.5;

async function embed(workers: Workers, folder: string, sequences: string[]): Promise<Float32Array[]> {
  const { pool, backend } = await workers.device();
  const jobs = chunksByWeight(sequences, RESIDUES_PER_JOB, ({ length }) => length).map((some) =>
    pool.run('embedProteins', { backend, folder, sequences: some }),
  );
  return (await Promise.all(jobs)).flat();
}

export async function embedWith(workers: Workers, model: ProteinModel, sequences: string[]): Promise<Float32Array[]> {
  return (await embed(workers, model.folder, sequences)).map((row) => standardise(model, row));
}

function standardise({ means, scales }: ProteinModel, row: Float32Array): Float32Array {
  return row.map((value, i) => (value - means[i]) * scales[i]);
}

/** Embeds the training proteins, going on from any checkpoints in `work`. */
export async function learnProteinModel(
  workers: Workers,
  name: string,
  sequences: string[],
  work: string,
  task: Task,
): Promise<ProteinModel & { rows: Float32Array[] }> {
  const folder = await findModel(name, PROTEIN_MODEL_FILES, task);
  const { hidden_size: width } = await readConfig(folder, 'ESM-2');
  const advance = startStage(task, 'Running the protein language model', sequences.length);
  const rows: Float32Array[] = [];
  for (const some of chunks(sequences, PROTEINS_PER_CHECKPOINT)) {
    const { values } = await checkpointed(join(work, `embeddings-${digest([folder, some])}`), async () => ({
      values: joined(await embed(workers, folder, some)),
    }));
    rows.push(...range(some.length).map((i) => values.subarray(i * width, (i + 1) * width)));
    advance(some.length);
  }
  const meanOf = (value: (row: Float32Array) => number): number => sum(rows.map(value)) / rows.length;
  const means = new Float32Array(width).map((_, i) => meanOf((row) => row[i]));
  const scales = means.map((mean, i) => DEVIATION / Math.sqrt(meanOf((row) => (row[i] - mean) ** 2) + 1e-8));
  const model = { folder, means, scales };
  return { ...model, rows: rows.map((row) => standardise(model, row)) };
}
