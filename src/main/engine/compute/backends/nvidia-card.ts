import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** tfjs-node-gpu brings TensorFlow 2.9. On a later card it would compile all its kernels first, for half an hour. */
const FIRST_UNSUPPORTED_CAPABILITY = 9;
const QUERY_MILLISECONDS = 10_000;

/** Why TensorFlow must not be started on this computer's NVIDIA cards, if one is too new for it. */
export async function cardTooNew(): Promise<string | undefined> {
  // A driver that cannot answer this is older than any such card.
  const { stdout } = await promisify(execFile)(
    'nvidia-smi',
    ['--query-gpu=compute_cap,name', '--format=csv,noheader'],
    { timeout: QUERY_MILLISECONDS, killSignal: 'SIGKILL' },
  ).catch(() => ({ stdout: '' }));
  for (const [, capability, name] of stdout.matchAll(/^([\d.]+), (.+)/gm)) {
    if (Number(capability) >= FIRST_UNSUPPORTED_CAPABILITY)
      return `the ${name} (compute capability ${capability}) is newer than TensorFlow 2.9 supports`;
  }
  return undefined;
}
