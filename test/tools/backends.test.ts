import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { randomWeights } from '../../src/main/engine/compute/layers/initial-weights.ts';
import { sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { reconcileTable } from '../../src/main/engine/service/tools/reconcile.ts';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { testAgainstPyTorch } from '../support/pytorch-parity.ts';
import { trainingCases, wideCases } from '../support/training-cases.ts';
import { host, quietTask, readRows, scratch } from '../support/world.ts';

const ORACLES = join(import.meta.dirname, '..', 'fixtures', 'oracles');
const [, , job] = (await trainingCases()).find(([name]) => name === 'reference');
const { data, state } = job;

async function predictOn(name) {
  await using workers = new Workers(host, { backend: name, threads: 1 }, quietTask());
  const { pool, backend, description } = await workers.device();
  const proteins = range(20).map((i) => ({
    residues: sequenceAt(data.sequences, i),
    extras: Float32Array.of(i % 2, 1),
    homologs: {
      shares: Float32Array.from(range(17), (term) => ((term * i) % 5) / 5),
      summary: new Float32Array(4).fill(0.5),
    },
  }));
  const outputs = await pool.run('runNetwork', {
    backend,
    name,
    weights: { ...state.weights, ...data.frozen },
    proteins,
  });
  return { description, logOdds: outputs.flatMap(({ alone, withHomologs }) => [...alone, ...withHomologs]) };
}

test("a device's process that is killed is started again, and the job is not lost", async () => {
  const notes = [];
  await using workers = new Workers(host, { backend: 'native', threads: 1 }, quietTask(notes));
  const { pool, backend } = await workers.device();
  const train = () => pool.run('trainNetwork', { ...job, backend, endStep: 9 });
  const expected = await train();
  const running = train();
  execFileSync('pkill', ['-KILL', '-P', `${process.pid}`, '-f', 'tinypool']);
  expect((await running).loss).toBe(expected.loss);
  expect(notes.at(-1)).toMatch(/has been started again/);
});

// Software Vulkan binds at most 128 MB, and these jobs look up rows of 16 KB.
const words = randomWeights([2, 4096], 1, seededRandom(1));
const skipGram = { kind: 'skip-gram', first: [0], second: [1], cumulative: [1] };

test('a batch too large for the GPU is halved, and all of it is done', async () => {
  const notes = [];
  await using workers = new Workers(host, { backend: 'webgpu', threads: 1 }, quietTask(notes));
  const rows = range(8200).map((i) => i % 2);
  const vectors = await workers.onDevice('runEncoder', { data: skipGram, weights: { words }, rows });
  expect(notes.filter((note) => /halved/.test(note))).toHaveLength(1);
  expect(vectors).toHaveLength(8200 * 4096);
  expect([...vectors.subarray(-2 * 4096)]).toEqual([...words.data]);
});

test("a model that never fits is refused, though a new worker's first job is the one that fails", async () => {
  await using workers = new Workers(host, { backend: 'webgpu', threads: 1 }, quietTask());
  const links = new Int32Array(9000);
  const data = { kind: 'gcn', from: links, to: links, scale: new Float32Array(9000) };
  const [terms, inner, outer] = [
    [9000, 4],
    [4, 4096],
    [4096, 4],
  ].map((shape) => randomWeights(shape, 1, seededRandom(1)));
  await expect(workers.onDevice('runEncoder', { data, weights: { terms, inner, outer }, rows: [0] })).rejects.toThrow(
    /too little memory for this model/,
  );
});

test.each(await wideCases())(
  'a wide %s, which has other shaders, trains on the GPU as on WASM',
  async (_, job, wide) => {
    const [actual, expected] = await Promise.all(
      ['webgpu', 'wasm'].map(async (backend) => {
        await using workers = new Workers(host, { backend, threads: 1 }, quietTask());
        return (await workers.onDevice(job, { ...wide, endStep: 1 })).state.means;
      }),
    );
    for (const [name, { data: gradients }] of Object.entries(expected)) {
      const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
      expect(largest(gradients.map((value, i) => value - actual[name].data[i]))).toBeLessThan(
        1e-3 * largest(gradients),
      );
    }
  },
);

test.each(readdirSync(ORACLES).filter((name) => name !== 'README.md'))(
  'isotonic regression on the GPU is within 1e-4 of the %s oracle',
  async (name) => {
    const [header, ...expected] = readRows(join(ORACLES, name, 'expected.tsv'));
    const [scores, ontology] = ['scores.tsv', 'ontology.obo'].map((file) => join(ORACLES, name, file));
    const [path, notes] = [join(scratch(), 'out.tsv'), []];
    await reconcileTable(
      host,
      { scores, ontology, method: 'isotonic', backend: 'webgpu', out: { path } },
      quietTask(notes),
    );
    const actual = new Map(readRows(path).map(([protein, term, score]) => [`${protein} ${term}`, Number(score)]));
    const errors = expected.map((row) => Math.abs(actual.get(`${row[0]} ${row[1]}`) - row[header.indexOf('isotonic')]));
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-4);
    expect(notes.filter((note) => /Back end|CPU/.test(note))).toEqual([expect.stringMatching(/^Back end: webgpu/)]);
  },
);

describe.each([
  ['native', /TensorFlow .* on the CPU/],
  ['webgpu', /WebGPU on /],
])('%s', (name, device) => {
  testAgainstPyTorch(name);

  test('predicts as WASM does', async () => {
    const [expected, actual] = [await predictOn('wasm'), await predictOn(name)];
    expect(actual.description).toMatch(device);
    expect(Math.max(...actual.logOdds.map((each, i) => Math.abs(each - expected.logOdds[i])))).toBeLessThan(1e-4);
  });
});
