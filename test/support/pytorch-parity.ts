import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { trainingCases } from './training-cases.ts';
import { host, quietTask } from './world.ts';

const fixture = (...path) => JSON.parse(readFileSync(join(...path, 'expected.json'), 'utf8'));
const FIXTURES = join(import.meta.dirname, '..', 'fixtures');
const cases = await trainingCases();

// To check real weights, run fixtures/esm/make.py on their folder and name it here.
const ESM = process.env.ONTOSCRIBE_TEST_ESM ?? join(FIXTURES, 'esm');

export function testAgainstPyTorch(name) {
  const workers = new Workers(host, { backend: name, threads: 1 }, quietTask());
  afterAll(() => workers[Symbol.asyncDispose]());

  test.each(cases)(`on ${name}, the first losses of %s are those of PyTorch`, async (title, kind, job) => {
    const { pool, backend } = await workers.device();
    let { state } = job;
    for (const expected of fixture(FIXTURES, 'losses')[title]) {
      const trained = await pool.run(kind, { ...job, backend, state, endStep: state.step + 1 });
      expect(Math.abs(trained.loss - expected)).toBeLessThan(1e-4);
      state = trained.state;
    }
    expect(state.step).toBe(job.endStep);
  });

  test(`on ${name}, ESM-2 embeds short and long proteins as transformers does`, async () => {
    const { pool, backend } = await workers.device();
    // The longer sequence pads the first protein in its batch.
    const proteins = fixture(ESM);
    const rows = await pool.run('embedProteins', {
      backend,
      folder: ESM,
      sequences: [...proteins.map(({ sequence }) => sequence), `${proteins[0].sequence}MKTAYIA`],
    });
    expect(
      Math.max(...proteins.flatMap(({ mean }, i) => mean.map((value, at) => Math.abs(value - rows[i][at])))),
    ).toBeLessThan(1e-4);
  });
}
