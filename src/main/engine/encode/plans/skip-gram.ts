import { type Lists, listAt, range, toLists } from '../../base/arrays.ts';
import type { Random } from '../../base/random.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import { AncestorWalker } from '../../ontology/graph.ts';
import type { EncoderInputs, Plan } from './plan.ts';

export interface SkipGramData {
  kind: 'skip-gram';
  /** Words that stand near each other, as two columns. */
  first: Int32Array;
  second: Int32Array;
  /** The cumulative sampling weight of the rows. */
  cumulative: Float64Array;
}

/** word2vec's threshold: words with a larger share of the text are thinned out. */
const FREQUENT_SHARE = 1e-4;
const WINDOW = 3;

/**
 * Each stated or inferred axiom is a sentence of child, relation and parent. The few relation words are so
 * frequent that word2vec would drop nearly all of them, so only the two terms are kept.
 */
export function planOnto2vec(inputs: EncoderInputs): Plan<SkipGramData> {
  const { graph, parents } = inputs;
  const walker = new AncestorWalker(graph);
  const above = range(graph.aspects.length).map((term) =>
    [...new Set([...walker.visit([term]), ...listAt(parents, term)])].filter((other) => other !== term),
  );
  const first = new Int32Array(above.flatMap((own, term) => own.map(() => term)));
  return planSkipGram(first, toLists(above).items, [above.length, inputs.sizes.width], inputs.random);
}

export function planWord2vec(
  { starts, items }: Lists,
  shape: [words: number, width: number],
  random: Random,
): Plan<SkipGramData> {
  const [first, second] = [new Int32Array(WINDOW * items.length), new Int32Array(WINDOW * items.length)];
  let rows = 0;
  for (const end of starts.keys().drop(1)) {
    for (let at = starts[end - 1]; at < starts[end]; at++) {
      for (let near = at + 1; near <= at + WINDOW && near < starts[end]; near++, rows++) {
        first[rows] = items[at];
        second[rows] = items[near];
      }
    }
  }
  return planSkipGram(first.slice(0, rows), second.slice(0, rows), shape, random);
}

function planSkipGram(
  first: Int32Array,
  second: Int32Array,
  [size, width]: [number, number],
  random: Random,
): Plan<SkipGramData> {
  const uses = new Float64Array(size);
  for (const column of [first, second]) for (const word of column) uses[word]++;
  const kept = uses.map((count) => Math.min(1, Math.sqrt((FREQUENT_SHARE * 2 * first.length) / count)));
  const cumulative = new Float64Array(first.length);
  for (let row = 0, total = 0; row < first.length; row++) {
    total += kept[first[row]] * kept[second[row]];
    cumulative[row] = total;
  }
  return {
    data: { kind: 'skip-gram', first, second, cumulative },
    weights: {
      words: randomWeights([size, width], 0.01, random),
      contexts: randomWeights([size, width], 0.01, random),
    },
    schedule: { totalSteps: 160, learningRate: 0.05, weightDecay: 0.1 },
    shape: [size, width],
    rowsPerJob: size,
  };
}
