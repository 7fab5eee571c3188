import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TrainingState } from '../../src/main/engine/compute/training/training.ts';
import { writeSafetensors } from '../../src/main/engine/formats/tensors/safetensors.ts';

/** Trains as a worker would on the same job. `PYTHON` names a Python with `torch` and `transformers`. */
export async function trainInTorch(
  work: string,
  { state, ...job }: { state: TrainingState; endStep: number },
  device = 'cpu',
): Promise<{ losses: number[]; seconds: number[]; inference: number[] }> {
  const files = [join(work, 'job.json'), join(work, 'job.safetensors')];
  writeFileSync(
    files[0],
    JSON.stringify(job, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Int32Array) : value)),
  );
  await writeSafetensors(files[1], state.weights);
  const script = join(import.meta.dirname, 'torch_train.py');
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? 'python3', ['-B', script, ...files, device], {
      encoding: 'utf8',
      stdio: 'pipe',
    }),
  );
}
