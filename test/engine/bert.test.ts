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

test('a model is downloaded once, and a failed download leaves no broken file', async () => {
  let answer = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in');
  const server = createServer((request, response) => answer(response, basename(request.url))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cache = scratch();
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`).stubEnv('XDG_CACHE_HOME', cache);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const find = () => findModel('lab/tiny', BERT_FILES, quietTask());
  await expect(find()).rejects.toThrow(/web page.*give a folder/);
  answer = (response, name) => response.end(readFileSync(join(TINY_BERT, name)));
  const found = await find();
  expect(readdirSync(found).sort()).toEqual(BERT_FILES.toSorted());
  expect(await readConfig(found, 'BERT')).toEqual(await readConfig(TINY_BERT, 'BERT'));
  answer = (response) => response.writeHead(404).end();
  expect(await find()).toBe(found);
  await expect(findModel('../../absent', BERT_FILES, quietTask())).rejects.toThrow(/neither a folder nor/);
});
