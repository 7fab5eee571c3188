import { chmodSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { startPool } from '../../src/main/engine/base/pool.ts';
import { openDevice } from '../../src/main/engine/compute/backends/device.ts';
import { cardTooNew } from '../../src/main/engine/compute/backends/nvidia-card.ts';
import { Workers } from '../../src/main/engine/workers/workers.ts';
import { trainingCases } from '../support/training-cases.ts';
import { host, quietTask, scratch, write } from '../support/world.ts';

afterEach(() => vi.unstubAllEnvs());

/** Opens a device on workers that are this script, and gives its description. */
async function openWith(script, choice, before = () => {}) {
  const workerFile = write(scratch(), 'worker.mjs', `export default ({ name, input, port }) => { ${script} };`);
  const options = { workerFile, size: 1, signal: new AbortController().signal, selfTestSeconds: 0.5 };
  const threads = startPool(options);
  try {
    before(threads);
    return (await openDevice(choice, threads, options)).description;
  } finally {
    await threads.close();
  }
}

test('a back end that hangs in its self-test is passed over, or refused with the reason', async () => {
  const hangsOnGpu = "while (input.name === 'webgpu'); return { device: 'the CPU' };";
  expect(await openWith(hangsOnGpu, ['webgpu', 'wasm'])).toBe('the CPU');
  await expect(openWith("port.postMessage('begun'); for (;;);", 'wasm')).rejects.toThrow(
    'wasm: it did not finish its self-test in 0.5 s',
  );
});

test("waiting for a busy thread is not counted against WASM's self-test", async () => {
  const script = `if (name === 'search') return new Promise((done) => setTimeout(done, 800));
    port.postMessage('begun'); return { device: 'the CPU' };`;
  expect(await openWith(script, 'wasm', (threads) => threads.run('search', {}))).toBe('the CPU');
});

test('cuda is passed over on a card that is newer than its TensorFlow', async () => {
  const folder = scratch();
  const install = (script) => chmodSync(write(folder, 'nvidia-smi', `#!/bin/sh\n${script}\n`), 0o755);
  vi.stubEnv('PATH', folder);
  expect(await cardTooNew()).toBeUndefined();
  for (const script of ['echo "8.9, NVIDIA GeForce RTX 4090"', 'echo "not a valid field"; exit 2']) {
    install(script);
    expect(await cardTooNew()).toBeUndefined();
  }
  install('echo "12.0, NVIDIA GeForce RTX 5090"');
  await expect(openWith('', 'cuda')).rejects.toThrow(
    'cuda: the NVIDIA GeForce RTX 5090 (compute capability 12.0) is newer than TensorFlow 2.9 supports',
  );
});

test('a halved batch keeps every example, and makes one step of them', async () => {
  const [, , job] = (await trainingCases()).find(([name]) => name === 'deepgoseq');
  await using workers = new Workers(host, { backend: 'wasm', threads: 1 }, quietTask());
  const { backend } = await workers.device();
  const train = (halvings, importance) =>
    workers.threads.run('trainNetwork', {
      ...job,
      data: { ...job.data, importance },
      members: job.members.subarray(0, 7),
      backend: { ...backend, halvings },
      endStep: 1,
    });
  for (const protein of job.members.subarray(0, 7)) {
    const alone = job.data.importance.map((_, i) => Number(i === protein));
    const [whole, inParts] = [await train(0, alone), await train(2, alone)];
    // The parts draw other dropout masks.
    expect(inParts.loss / whole.loss).toBeCloseTo(1, 0.5);
    expect(inParts.state.step).toBe(1);
    expect(inParts.state.means.outputBias.data[0] / whole.state.means.outputBias.data[0]).toBeCloseTo(1, 0.3);
  }
});
