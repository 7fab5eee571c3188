// A pretrained BERT, in the folder layout of Hugging Face.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { explainFileError, inputError } from '../base/errors.ts';
import type { Weights } from '../compute/training.ts';
import { readSafetensors } from '../formats/safetensors.ts';

export const BERT_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

const size = z.int().positive();
const Config = z.object({
  model_type: z.literal('bert'),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  layer_norm_eps: z.number().default(1e-12),
});
export type BertConfig = Omit<z.infer<typeof Config>, 'model_type' | 'hidden_act'>;

export function layerName(layer: number): string {
  return `encoder.layer.${layer}`;
}

async function readJson(file: string): Promise<object> {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch (error) {
    throw error instanceof SyntaxError ? inputError(file, undefined, 'is not JSON') : explainFileError(file, error);
  }
}

export async function readBertConfig(folder: string): Promise<BertConfig> {
  const file = join(folder, 'config.json');
  const { data, error } = Config.safeParse(await readJson(file));
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw inputError(file, undefined, `does not describe a standard BERT (${path.join('.')}: ${message})`);
}

/** Under the names that `transformers` now gives a bare BERT. */
export async function readBertWeights(folder: string): Promise<Weights> {
  const file = join(folder, 'model.safetensors');
  const entries = Object.entries(await readSafetensors(file)).map(([name, tensor]) => [
    name
      .replace(/^bert\./, '')
      .replace(/gamma$/, 'weight')
      .replace(/beta$/, 'bias'),
    tensor,
  ]);
  const weights: Weights = Object.fromEntries(entries);
  if (!weights['embeddings.word_embeddings.weight'])
    throw inputError(file, undefined, 'does not hold the weights of a BERT as 32-bit numbers');
  return weights;
}

/** A longer text keeps its start and its closing token. */
export async function tokenise(folder: string, texts: string[], limit: number): Promise<number[][]> {
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const tokenizer = new Tokenizer(
    await readJson(join(folder, 'tokenizer.json')),
    await readJson(join(folder, 'tokenizer_config.json')),
  );
  return texts.map((text) => {
    const { ids } = tokenizer.encode(text);
    return ids.length > limit ? [...ids.slice(0, limit - 1), ids[ids.length - 1]] : ids;
  });
}

export async function readMaskToken(folder: string): Promise<number> {
  const [tokens] = await tokenise(folder, ['[MASK]'], Number.POSITIVE_INFINITY);
  if (tokens.length !== 3) throw inputError(join(folder, 'tokenizer.json'), undefined, 'has no [MASK] token');
  return tokens[1];
}
