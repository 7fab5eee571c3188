import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { quote, UserError } from '../base/errors.ts';
import { writeOutput } from '../base/output.ts';
import { startStage, type Task } from '../base/task.ts';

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
  for (const file of files.filter((each) => !existsSync(join(folder, each)))) {
    const url = `${hub}/${model}/resolve/main/${file}`;
    task.note(`Downloading ${url}`);
    startStage(task, `Downloading ${file}`);
    try {
      const response = await fetch(url, { signal: task.signal });
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      // A hotel's sign-in page must not stay in the cache as the model.
      if (response.headers.get('content-type')?.includes('html')) throw new Error('the server sent a web page');
      await writeOutput({ path: join(folder, file) }, response.body, task.signal);
    } catch (error) {
      task.signal.throwIfAborted();
      const cause = (error as Error).message;
      throw new UserError(
        'file',
        `${url} could not be downloaded: ${cause}. Give --model a folder with ${files.join(', ')}.`,
      );
    }
  }
  return folder;
}
