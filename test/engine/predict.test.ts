import { expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { fitLogistic, sigmoid } from '../../src/main/engine/base/logistic.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { activateBackend } from '../../src/main/engine/compute/backends/backends.ts';
import { tf } from '../../src/main/engine/compute/backends/tf.ts';
import { toTensors } from '../../src/main/engine/compute/training/training.ts';
import { planFolds } from '../../src/main/engine/predict/calibration/folds.ts';
import { runNetwork, trainNetwork } from '../../src/main/engine/predict/sources/network/jobs.ts';
import { findBestWindows, openFinder } from '../../src/main/engine/predict/sources/network/layers.ts';
import { motifTask } from '../support/motif-task.ts';

const inputs = (proteins) => proteins.map((residues) => ({ residues, extras: new Float32Array() }));
const backend = { name: 'wasm', allowSoftwareGpu: false };

test('the network learns a motif that composition cannot reveal', async () => {
  const { job, unseen } = motifTask(400, 300);
  const { state } = await trainNetwork({ ...job, backend });
  const outputs = await runNetwork({ backend, name: 'motif', weights: state.weights, proteins: inputs(unseen) });
  const right = outputs.filter(({ alone: [logOdds] }, i) => logOdds > 0 === (i % 2 === 0));
  expect(right.length / unseen.length).toBeGreaterThan(0.9);
});

test('training in two parts equals training at once, and a protein scores the same in any company', async () => {
  const { job, unseen } = motifTask(64, 6);
  const half = await trainNetwork({ ...job, backend, endStep: 3 });
  const { state } = await trainNetwork({ ...job, backend, state: half.state });
  expect(state.weights).toEqual((await trainNetwork({ ...job, backend })).state.weights);
  const [all, alone] = [unseen, [unseen[9]]].map((proteins) => ({
    backend,
    name: 'short',
    weights: state.weights,
    proteins: inputs(proteins),
  }));
  expect((await runNetwork(alone))[0].alone).toEqual((await runNetwork(all))[9].alone);
});

test('the table of responses finds the window that one whole convolution would', async () => {
  await activateBackend(backend);
  const { job, unseen } = motifTask(64, 1);
  const { residues, filters } = job.state.weights;
  const [count, width, size] = filters.shape;
  const protein = unseen[0];
  const response = (filter, start) =>
    range(width * size).reduce((total, at) => {
      const position = start + Math.floor(at / size);
      const parts =
        position + 2 < protein.length
          ? range(3).map((k) => residues.data[(k * 20 + protein[position + k]) * size + (at % size)])
          : [];
      return total + filters.data[filter * width * size + at] * parts.reduce((a, b) => a + b, 0);
    }, 0);
  const network = toTensors(job.state.weights);
  const { windows } = await findBestWindows(network, openFinder(network), [protein], 1);
  tf.dispose(network);
  const best = range(count).map((filter) =>
    range(protein.length - 2).reduce((a, b) => (response(filter, b) > response(filter, a) ? b : a)),
  );
  expect(range(count).map((filter) => windows[filter * width])).toEqual(
    best.map((at) => (protein[at] * 20 + protein[at + 1]) * 20 + protein[at + 2]),
  );
});

test('logistic regression recovers the weights behind its data', () => {
  const rows = range(41).flatMap((i) => {
    const x = i / 10 - 2;
    const chance = sigmoid(1.5 * x - 0.5);
    return [x, 1, 1, 1000 * chance, x, 1, 0, 1000 * (1 - chance)];
  });
  const [slope, intercept] = fitLogistic([Float32Array.from(rows)], [0, 0], [1e-3, 1e-3]);
  expect([slope, intercept]).toEqual([expect.closeTo(1.5, 3), expect.closeTo(-0.5, 3)]);
});

test('folds leave out whole species, and proteins where no species is named', () => {
  const species = Int32Array.from(
    [
      [1, 2000],
      [2, 400],
      [3, 300],
      [4, 200],
      [5, 50],
    ].flatMap(([taxon, size]) => Array(size).fill(taxon)),
  );
  const plan = planFolds(species, seededRandom(1));
  expect(
    plan.folds.map(({ leftOut }) => [leftOut.size, [...new Set([...leftOut].map((each) => species[each]))]]),
  ).toEqual([
    [400, [2]],
    [300, [3]],
    [250, [4, 5]],
  ]);
  expect(plan.folds.every(({ leftOut, tested }) => tested.every((protein) => leftOut.has(protein)))).toBe(true);
  expect(planFolds(new Int32Array(1000), seededRandom(1))).toMatchObject({
    by: 'protein',
    folds: [{ tested: { length: 200 } }],
  });
});
