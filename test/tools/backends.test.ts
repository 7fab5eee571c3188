import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { Workers } from '../../src/main/engine/service/workers.ts';
import { testAgainstPyTorch } from '../support/pytorch-parity.ts';
import { trainingCases } from '../support/training-cases.ts';
import { host, quietTask } from '../support/world.ts';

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
  const { alone, inContext } = await pool.run('runNetwork', {
    backend,
    name,
    weights: { ...state.weights, ...data.frozen },
    proteins,
  });
  return { description, logOdds: [...alone, ...inContext].flatMap((each) => [...each]) };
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
