import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { activateBackend } from '../../src/main/engine/compute/backends/backends.ts';
import { readConfig, readWeights } from '../../src/main/engine/compute/layers/pretrained.ts';
import { padSentences } from '../../src/main/engine/compute/layers/transformer.ts';
import { toTensors } from '../../src/main/engine/compute/training/training.ts';
import { BERT_FILES, tokenise } from '../../src/main/engine/encode/bert-tokens.ts';
import { hiddenStates } from '../../src/main/engine/encode/models/bert.ts';
import { findModel } from '../../src/main/engine/service/tools/pretrained-models.ts';
import { quietTask, scratch, TINY_BERT } from '../support/world.ts';

// To check real weights, run fixtures/bert/make.py on their folder and name it here.
const folder = process.env.ONTOSCRIBE_TEST_BERT ?? TINY_BERT;

test('tokens and hidden states match those of transformers, whatever the padding', async () => {
  const cases = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const tokens = await tokenise(
    folder,
    cases.map((each) => each.text),
    40,
  );
  expect(tokens).toEqual(cases.map((each) => each.tokens));
  await activateBackend({ name: 'wasm', allowSoftwareGpu: false });
  const [config, sentences] = [await readConfig(folder, 'BERT'), padSentences(tokens)];
  const states = await hiddenStates(
    toTensors(await readWeights(folder)),
    config,
    sentences,
    config.num_hidden_layers,
  ).data();
  const differences = cases.flatMap((each, row) =>
    each.states.map((value, i) => Math.abs(value - states[row * sentences.length * config.hidden_size + i])),
  );
  expect(Math.max(...differences)).toBeLessThan(1e-4);
});

const COMMIT = 'a1'.repeat(20);

/** A hub on loopback that serves the tiny BERT under any name, until `hub.answer` is changed. */
async function startHub() {
  const serve = (response, url) =>
    response.end(
      url.startsWith('/api/') ? JSON.stringify({ sha: COMMIT }) : readFileSync(join(TINY_BERT, basename(url))),
    );
  const hub = { home: scratch(), requests: [], serve, answer: serve };
  const server = createServer(({ url, headers }, response) => {
    hub.requests.push({ url, authorization: headers.authorization });
    hub.answer(response, url);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`).stubEnv('HF_HOME', hub.home);
  vi.stubEnv('HF_HUB_CACHE', undefined).stubEnv('HUGGINGFACE_HUB_CACHE', undefined).stubEnv('HF_TOKEN', 'hf_test');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return hub;
}

test('a model is downloaded once into HF_HOME, and a failed download leaves no broken file', async () => {
  const hub = await startHub();
  const find = () => findModel('lab/tiny', BERT_FILES, quietTask());
  const signIn = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in');
  hub.answer = signIn;
  await expect(find()).rejects.toThrow(/could not be looked up at.*give a folder/s);
  hub.answer = (response, url) => (url.startsWith('/api/') ? hub.serve : signIn)(response, url);
  await expect(find()).rejects.toThrow(/web page.*give a folder/);
  hub.answer = hub.serve;
  const found = await find();
  expect(found).toBe(join(hub.home, 'hub/models--lab--tiny/snapshots', COMMIT));
  expect(readdirSync(found).sort()).toEqual(BERT_FILES.toSorted());
  expect(await readConfig(found, 'BERT')).toEqual(await readConfig(TINY_BERT, 'BERT'));
  const asked = hub.requests.length;
  expect([await find(), hub.requests.length]).toEqual([found, asked]);
  await expect(findModel('../../absent', BERT_FILES, quietTask())).rejects.toThrow(/neither a folder nor/);
});

test('the default model is fetched at its pinned revision, with HF_TOKEN', async () => {
  const hub = await startHub();
  await findModel('sentence-transformers/all-MiniLM-L6-v2', ['config.json'], quietTask());
  expect(hub.requests).toMatchObject([
    { url: expect.stringContaining('/resolve/1110a243'), authorization: 'Bearer hf_test' },
  ]);
});
