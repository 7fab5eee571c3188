// Pretrained models, kept in the cache that Hugging Face's own tools use.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { download } from '../../base/download.ts';
import { quote, UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';

const MODEL_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const COMMIT = /^[0-9a-f]{40}$/;

/** The models that we name are pinned, so that a change upstream cannot change our results. */
const PINNED_REVISIONS: Record<string, string> = {
  'facebook/esm2_t6_8M_UR50D': 'c731040fcd8d73dceaa04b0a8e6329b345b0f5df',
  'sentence-transformers/all-MiniLM-L6-v2': '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
};

interface Hub {
  hubUrl: string;
  accessToken?: string;
}

/** The folder of a pretrained model. A Hugging Face name is downloaded once, and needs no network after that. */
export async function findModel(model: string, files: string[], task: Task): Promise<string> {
  if (existsSync(model)) return model;
  if (!MODEL_NAME.test(model))
    throw new UserError(
      'bad-input',
      `${quote(model)} is neither a folder nor a Hugging Face name such as owner/model.`,
    );
  const { getHFHubCachePath, getRepoFolderName, HUB_URL } = await import('@huggingface/hub');
  const hub = { hubUrl: process.env.HF_ENDPOINT || HUB_URL, accessToken: process.env.HF_TOKEN };
  const cache = join(getHFHubCachePath(), getRepoFolderName({ name: model, type: 'model' }));
  try {
    const revision = PINNED_REVISIONS[model] ?? (await revisionAtFirstUse(model, cache, hub, task));
    const folder = join(cache, 'snapshots', revision);
    // The library's own downloader does not resume, and needs more of the hub's API than mirrors serve.
    for (const file of files)
      await download(
        { url: `${hub.hubUrl}/${model}/resolve/${revision}/${file}`, file: join(folder, file), token: hub.accessToken },
        task,
      );
    return folder;
  } catch (error) {
    if (error instanceof UserError) error.message += ` In place of the name, give a folder with ${files.join(', ')}.`;
    throw error;
  }
}

/** The commit that the model's main branch had when it was first cached, so that all its files are of one version. */
async function revisionAtFirstUse(name: string, cache: string, hub: Hub, task: Task): Promise<string> {
  const record = join(cache, 'refs', 'main');
  const known = existsSync(record) ? readFileSync(record, 'utf8') : '';
  if (COMMIT.test(known)) return known;
  const revision = await latestRevision(name, hub, task);
  mkdirSync(dirname(record), { recursive: true });
  writeFileSync(record, revision);
  return revision;
}

async function latestRevision(name: string, hub: Hub, task: Task): Promise<string> {
  const [{ HubApiError, modelInfo }, undici] = await Promise.all([import('@huggingface/hub'), import('undici')]);
  const dispatcher = new undici.EnvHttpProxyAgent();
  const throughProxy = (url: string, init: object): unknown =>
    undici.fetch(url, { ...init, dispatcher, signal: task.signal });
  task.note(`Looking up ${name} at ${hub.hubUrl}`);
  try {
    const { sha } = await modelInfo({
      ...hub,
      name,
      revision: 'main',
      additionalFields: ['sha'],
      fetch: throughProxy as typeof fetch,
    });
    if (!COMMIT.test(sha)) throw new Error('the answer names no commit');
    return sha;
  } catch (error) {
    task.signal.throwIfAborted();
    const { message, cause } = error as Error;
    const detail = cause instanceof Error ? cause.message : message;
    const reason = error instanceof HubApiError ? `the server answered ${error.statusCode}` : detail;
    throw new UserError(
      'file',
      `${name} could not be looked up at ${hub.hubUrl}: ${reason}. A private model needs HF_TOKEN.`,
    );
  } finally {
    await dispatcher.destroy();
  }
}
