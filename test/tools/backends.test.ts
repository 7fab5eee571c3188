import { expect, test } from 'vitest';
import { ENCODER_NAMES } from '../../src/main/contract/encoders.ts';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { PLANNERS } from '../../src/main/engine/encode/plans/index.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { Workers } from '../../src/main/engine/service/workers.ts';
import { motifTask } from '../support/motif-task.ts';
import { host, OBO, quietTask, source, TINY_BERT } from '../support/world.ts';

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

test.each(['native', 'webgpu'].flatMap((backend) => ENCODER_NAMES.map((encoder) => [backend, encoder])))(
  '%s trains %s as WASM does',
  async (name, encoder) => {
    const { ontology, texts } = await readOntology(source(OBO));
    const { graph } = ontology;
    const pairs = range(20).map((i) => ({ first: i, second: 20 - i, isRelated: i % 2 === 0 }));
    const edges = { isA: graph.parents, parents: graph.parents };
    const material = { graph, texts, ...edges, pairs, width: 8, random: seededRandom(1) };
    const first = await PLANNERS[encoder]({ ...material, findBert: async () => TINY_BERT });
    const wordVectors = Float32Array.from(range(first.shape[0] * 8), material.random);
    const plans = first.next ? [first, first.next(first.weights, wordVectors)] : [first];
    const lossesOn = async (backendName) => {
      await using workers = new Workers(host, { backend: backendName, threads: 1 }, quietTask());
      const { pool, backend } = await workers.device();
      const job = { backend, endStep: 3, schedule: { totalSteps: 3, learningRate: 0.01, weightDecay: 0 }, seed: 1 };
      const runs = plans.map(({ data, weights }) =>
        pool.run('trainEncoder', { ...job, data, state: { step: 0, weights } }),
      );
      return (await Promise.all(runs)).map(({ loss }) => loss);
    };
    const expected = await lossesOn('wasm');
    expect(await lossesOn(name)).toEqual(expected.map((loss) => expect.closeTo(loss, 4)));
  },
);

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
