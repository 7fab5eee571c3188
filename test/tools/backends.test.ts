import { expect, test } from 'vitest';
import { Workers } from '../../src/main/engine/service/workers.ts';
import { motifTask } from '../support/motif-task.ts';
import { host, quietTask } from '../support/world.ts';

const { job, unseen } = motifTask(64, 4);

async function trainAndRun(name, weights) {
  await using workers = new Workers(host, { backend: name, threads: 1 }, quietTask());
  const { pool, backend, description } = await workers.device();
  const trained = await pool.run('trainNetwork', { ...job, backend });
  const { probabilities } = await pool.run('runNetwork', {
    backend,
    weights: weights ?? trained.state.weights,
    proteins: unseen,
  });
  return { ...trained, description, probabilities: probabilities.flatMap((each) => [...each]) };
}

test.each([
  ['native', /TensorFlow .* on the CPU/],
  ['webgpu', /WebGPU on /],
])('%s trains and predicts as WASM does', async (name, device) => {
  const expected = await trainAndRun('wasm');
  const actual = await trainAndRun(name, expected.state.weights);
  expect(actual.description).toMatch(device);
  expect(Math.abs(actual.loss - expected.loss)).toBeLessThan(1e-4);
  expect(Math.max(...actual.probabilities.map((each, i) => Math.abs(each - expected.probabilities[i])))).toBeLessThan(
    1e-5,
  );
});
