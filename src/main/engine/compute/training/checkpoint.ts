import { readSafetensors, type StoredTensor, writeSafetensors } from '../../formats/tensors/safetensors.ts';
import type { TrainingState, Weights } from './training.ts';

const PARTS = ['weights', 'means', 'variances'] as const;

export async function writeCheckpoint(file: string, state: TrainingState): Promise<void> {
  const tensors: Record<string, StoredTensor> = { step: { shape: [1], data: Int32Array.of(state.step) } };
  for (const part of PARTS) {
    for (const [name, tensor] of Object.entries(state[part] ?? {})) tensors[`${part}.${name}`] = tensor;
  }
  await writeSafetensors(file, tensors);
}

export async function readCheckpoint<Name extends string>(file: string): Promise<TrainingState<Name>> {
  const tensors = await readSafetensors(file);
  const [weights, means, variances] = PARTS.map((part) => {
    const own = Object.entries(tensors).filter(([name]) => name.startsWith(`${part}.`));
    return Object.fromEntries(own.map(([name, tensor]) => [name.slice(part.length + 1), tensor])) as Weights<Name>;
  });
  return { step: tensors.step.data[0], weights, means, variances };
}
