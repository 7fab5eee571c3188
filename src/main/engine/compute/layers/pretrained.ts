// Pretrained transformers, in the folder layout of Hugging Face.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { explainFileError, inputError } from '../../base/errors.ts';
import { readSafetensors } from '../../formats/tensors/safetensors.ts';
import type { Weights } from '../training/training.ts';
import type { TransformerConfig } from './transformer.ts';

export const WORD_TABLE = 'embeddings.word_embeddings.weight';

const size = z.int().positive();
export const Sizes = z.object({
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  layer_norm_eps: z.number().default(1e-12),
});

const FAMILIES = {
  BERT: Sizes.extend({
    model_type: z.literal('bert'),
    hidden_act: z.literal('gelu'),
    position_embedding_type: z.literal('absolute').optional(),
  }),
  'ESM-2': Sizes.extend({
    model_type: z.literal('esm'),
    position_embedding_type: z.literal('rotary'),
    token_dropout: z.literal(true),
    emb_layer_norm_before: z.literal(false).nullish(),
  }),
};

export function layerName(layer: number): string {
  return `encoder.layer.${layer}`;
}

export async function readJson(file: string): Promise<object> {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch (error) {
    throw error instanceof SyntaxError ? inputError(file, undefined, 'is not JSON') : explainFileError(file, error);
  }
}

export async function readConfig(folder: string, family: keyof typeof FAMILIES): Promise<TransformerConfig> {
  const file = join(folder, 'config.json');
  const { data, error } = FAMILIES[family].safeParse(await readJson(file));
  if (data) return Sizes.parse(data);
  const [{ path, message }] = error.issues;
  throw inputError(file, undefined, `does not describe a standard ${family} (${path.join('.')}: ${message})`);
}

/** Under the names that `transformers` now gives a bare model. */
export async function readWeights(folder: string): Promise<Weights> {
  const file = join(folder, 'model.safetensors');
  const entries = Object.entries(await readSafetensors(file)).map(([name, tensor]) => [
    name
      .replace(/^(bert|esm)\./, '')
      .replace(/gamma$/, 'weight')
      .replace(/beta$/, 'bias'),
    tensor,
  ]);
  const weights: Weights = Object.fromEntries(entries);
  if (!weights[WORD_TABLE]) throw inputError(file, undefined, "does not hold a transformer's weights as F32 or F16");
  return weights;
}
