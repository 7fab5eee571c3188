import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { randomWeights } from '../../src/main/engine/compute/layers/initial-weights.ts';
import { initialWeights } from '../../src/main/engine/predict/sources/network/weights.ts';
import { sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { reconcileTable } from '../../src/main/engine/service/tools/reconcile.ts';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { testAgainstPyTorch } from '../support/pytorch-parity.ts';
import { trainingCases } from '../support/training-cases.ts';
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

test('a batch too large for the GPU is halved until it fits, and trains as a batch of that size does', async () => {
  const [notes, size] = [[], 512];
  await using workers = new Workers(host, { backend: 'webgpu', threads: 1 }, quietTask(notes));
  const { pool, backend } = await workers.device();
  // Software Vulkan binds at most 128 MB, and the pair layer takes 4 bytes for each protein, unit and term.
  const terms = 3000;
  const frozen = { termVectors: randomWeights([terms, 4], 1, seededRandom(1)) };
  const weights = initialWeights({ extras: 0, termWidth: 4 }, new Float32Array(terms).fill(0.1), seededRandom(1));
  const large = {
    ...{
      ...job,
      backend,
      endStep: 1,
      state: { step: 0, weights },
      members: Int32Array.from(range(size), (i) => i % 24),
    },
    data: { ...data, frozen, context: undefined, outputAspects: new Uint8Array(terms) },
  };
  const { loss } = await pool.run('trainNetwork', { ...large, batchSize: size });
  expect(notes.filter((note) => /halved/.test(note))).toHaveLength(1);
  await using cpu = new Workers(host, { backend: 'wasm', threads: 1 }, quietTask());
  const wasm = await cpu.device();
  const expected = await wasm.pool.run('trainNetwork', { ...large, backend: wasm.backend, batchSize: size / 2 });
  expect(loss / expected.loss).toBeCloseTo(1, 4);
});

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
