import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPeer, writeCafaFiles } from '../../bench/peers/peers.ts';
import { bytesOf, range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { emptySquare, gaussian, multiplyRows, normalised, standardise } from '../../src/main/engine/learn/matrices.ts';
import { trainSvms } from '../../src/main/engine/learn/solver.ts';
import { writeLabData } from '../support/lab-data.ts';
import { GO, scratch, succeed, write } from '../support/world.ts';

test.each([
  ['linear', (kernel) => kernel],
  ['normalised', normalised],
  ['Gaussian', gaussian],
])("SVM outputs match scikit-learn's on the %s kernel", async (_, transform) => {
  const random = seededRandom(9);
  const matrix = { rows: 250, columns: 12, values: Float32Array.from(range(3000), random) };
  standardise(matrix);
  const linear = emptySquare(250);
  await multiplyRows({ matrix, out: linear, from: 0, to: 250 });
  const kernel = transform(linear);
  const [training, scored] = [range(201), range(49).map((i) => 201 + i)];
  const labels = [0.5, 1.5, 2.2].map((cut, column) =>
    training.map((i) => (i % 9 === 0 ? 2 : Number(matrix.values[i * 12 + column] + random() > cut))),
  );
  const ours = trainSvms({
    kernel,
    training: Int32Array.from(training),
    scored: Int32Array.from(scored),
    labels: labels.map((own) => Uint8Array.from(own)),
  });
  const { result } = runPeer('svm', {
    kernel: write(scratch(), 'kernel', bytesOf(kernel.values)),
    size: 250,
    tolerance: 1e-7,
    training,
    scored,
    labels,
  });
  // Ours stops at a tolerance of 1e-3.
  expect(
    Math.max(...result.flatMap((own, term) => own.map((output, i) => Math.abs(output - ours[term][i])))),
  ).toBeLessThan(5e-3);
});

test("Fmax, weighted Fmax and Smin match cafaeval's", async () => {
  const folder = scratch();
  writeLabData(folder);
  const random = seededRandom(10);
  const table = range(300).flatMap((i) =>
    Object.values(GO).flatMap((term) => (random() < 0.4 ? `g${i}\t${term}\t${0.98 * random()}\n` : [])),
  );
  const files = await writeCafaFiles(folder, join(folder, 'go.obo'), join(folder, 'truth.gaf'), table.join(''));
  const ours = JSON.parse(
    succeed(
      folder,
      'evaluate',
      files.scores,
      '--truth',
      files.truth,
      '--ontology',
      files.ontology,
      '--ia',
      files.ia,
      '--json',
    ),
  );
  const theirs = Object.entries(runPeer('cafa', { ...files, threads: 1 }).result);
  expect(theirs).toHaveLength(3);
  for (const [aspect, figures] of theirs) {
    for (const [name, value] of Object.entries(figures))
      expect(ours[aspect][name], `${aspect} ${name}`).toBeCloseTo(value, 3);
  }
});
