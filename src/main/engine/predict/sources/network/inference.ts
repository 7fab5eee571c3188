import { lazily } from '../../../base/pool.ts';
import type { DeviceCall, NamedWeights } from '../../source.ts';
import type { NetworkInput, NetworkOutput } from './jobs.ts';

export const NETWORK_JOBS = {
  runNetwork: lazily(() => import('./jobs.ts'), 'runNetwork'),
  trainNetwork: lazily(() => import('./jobs.ts'), 'trainNetwork'),
};
export type NetworkJobs = typeof NETWORK_JOBS;

export async function inferNetwork(
  device: DeviceCall<NetworkJobs>,
  network: NamedWeights,
  proteins: NetworkInput[],
): Promise<NetworkOutput[]> {
  // A reference of a few proteins has no term common enough to learn.
  if (network.weights.outputBias.data.length === 0)
    return proteins.map(() => ({
      alone: new Float32Array(),
      withHomologs: new Float32Array(),
      embedding: new Uint8Array(),
    }));
  return device('runNetwork', { ...network, proteins });
}
