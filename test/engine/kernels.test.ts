import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { activateBackend } from '../../src/main/engine/compute/backends/backends.ts';
import { tf, valuesOf } from '../../src/main/engine/compute/backends/tf.ts';

test('the matrix product is right for any shape, batch and transposition', async () => {
  await activateBackend({ name: 'wasm', allowSoftwareGpu: false });
  const size = fc.oneof(fc.integer({ min: 1, max: 19 }), fc.integer({ min: 255, max: 262 }));
  const random = seededRandom(1);
  const check = (batch, rows, terms, columns, flipA, flipB) => {
    const [a, b] = [rows, columns].map((count) => range(batch * count * terms).map(() => Math.floor(9 * random()) - 4));
    const tensor = (values, count, isByTerm) =>
      tf.tensor3d(values, isByTerm ? [batch, terms, count] : [batch, count, terms]);
    const actual = valuesOf(() => tf.matMul(tensor(a, rows, flipA), tensor(b, columns, !flipB), flipA, flipB));
    const expected = actual.map((_, at) => {
      const [own, row, column] = [Math.floor(at / (rows * columns)), Math.floor(at / columns) % rows, at % columns];
      let total = 0;
      for (let k = 0; k < terms; k++)
        total +=
          a[own * rows * terms + (flipA ? k * rows + row : row * terms + k)] *
          b[own * columns * terms + (flipB ? column * terms + k : k * columns + column)];
      return total;
    });
    expect(actual.every((value, at) => value === expected[at])).toBe(true);
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 2 }), size, size, size, fc.boolean(), fc.boolean(), check), {
    seed: 1,
    numRuns: 40,
  });
});
