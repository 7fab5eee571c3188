import { join } from 'node:path';
import { inputError } from '../base/errors.ts';
import { readJson } from '../compute/layers/pretrained.ts';

export const BERT_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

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
