import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { download } from '../../base/download.ts';
import { quote, UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';

const MODEL_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** The folder of a pretrained model. A Hugging Face name is downloaded once, and needs no network after that. */
export async function findModel(model: string, files: string[], task: Task): Promise<string> {
  if (existsSync(model)) return model;
  if (!MODEL_NAME.test(model))
    throw new UserError(
      'bad-input',
      `${quote(model)} is neither a folder nor a Hugging Face name such as owner/model.`,
    );
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ontoscribe', 'models', model);
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  try {
    for (const file of files)
      await download({ url: `${hub}/${model}/resolve/main/${file}`, file: join(folder, file) }, task);
  } catch (error) {
    if (error instanceof UserError) error.message += ` In place of the name, give a folder with ${files.join(', ')}.`;
    throw error;
  }
  return folder;
}
