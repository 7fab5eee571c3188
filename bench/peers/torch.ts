// PyTorch as a peer. `PYTHON` names a Python with `torch` and `transformers`.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TrainingState } from '../../src/main/engine/compute/training/training.ts';
import { writeSafetensors } from '../../src/main/engine/formats/tensors/safetensors.ts';

function python<Result>(script: string, args: string[], input?: string): Result {
  const command = ['-B', join(import.meta.dirname, script), ...args];
  return JSON.parse(execFileSync(process.env.PYTHON ?? 'python3', command, { encoding: 'utf8', stdio: 'pipe', input }));
}

/** Trains as a worker would on the same jobs. */
export async function trainInTorch(
  work: string,
  jobs: { state: TrainingState; endStep: number }[],
  device = 'cpu',
): Promise<{ losses: number[]; seconds: number[]; inference: number[] }[]> {
  const stems = jobs.map((_, i) => join(work, `job-${i}`));
  for (const [i, { state, ...job }] of jobs.entries()) {
    writeFileSync(
      `${stems[i]}.json`,
      JSON.stringify(job, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Int32Array) : value)),
    );
    await writeSafetensors(`${stems[i]}.safetensors`, state.weights);
  }
  return python('torch_train.py', [device, ...stems]);
}

/** The seconds that `transformers` takes to embed these proteins. */
export function embedInTorch({ folder, sequences }: { folder: string; sequences: string[] }, device: string): number {
  return python('torch_esm.py', [device, folder], sequences.join('\n'));
}
