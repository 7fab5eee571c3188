import { range, toLists } from '../../src/main/engine/base/arrays.ts';
import { seededRandom, shuffled } from '../../src/main/engine/base/random.ts';
import { initialWeights } from '../../src/main/engine/predict/sources/network/weights.ts';
import { packSequences, sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { randomProtein } from './world.ts';

const MOTIF = 'HWCKMYEF';
const UNSEEN = 60;

/** Even proteins hold a motif somewhere; odd ones hold the same residues, scattered. */
export function motifTask(count, steps) {
  const random = seededRandom(3);
  const sequences = packSequences(
    range(count + UNSEEN).map((i) => {
      const carrier = randomProtein(random, 10 + Math.floor(random() * 90)) + MOTIF + randomProtein(random, 60);
      return i % 2 === 0 ? carrier : shuffled(carrier, random).join('');
    }),
  );
  const data = {
    sequences,
    labels: toLists(range(count).map((i) => [i % 2])),
    knownAspects: new Uint8Array(count).fill(1),
    outputAspects: new Uint8Array(2),
    importance: new Float32Array(count).fill(1),
    extras: new Float32Array(),
    frozen: {},
  };
  const job = {
    data,
    members: Int32Array.from(range(count)),
    state: { step: 0, weights: initialWeights({ extras: 0 }, [0.5, 0.5], random) },
    endStep: steps,
    batchSize: 32,
    schedule: { totalSteps: steps, learningRate: 0.004, weightDecay: 0.3 },
    seed: 1,
  };
  return { job, unseen: range(UNSEEN).map((i) => sequenceAt(sequences, count + i)) };
}
