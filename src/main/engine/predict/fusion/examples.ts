import { joined } from '../../base/arrays.ts';
import { logit } from '../../base/logistic.ts';
import { type Random, seededRandom } from '../../base/random.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import type { Weights } from '../../compute/weights.ts';
import { AncestorWalker, isRoot } from '../../ontology/graph.ts';
import { type Examined, LOG_ODDS_SCALE } from '../source.ts';
import { featureGatherer, type SourceModels } from './features.ts';

const [UNITS, DEEPER_UNITS] = [96, 32];
/** Biological process has three times the rows of the other aspects, and would drown them. */
const KEPT_BY_ASPECT = [1, 0.4, 1];
/** Negatives that every source finds unlikely are most of the rows, and much alike. */
const PLAIN_BELOW = LOG_ODDS_SCALE * logit(0.05);
const KEPT_PLAIN_NEGATIVES = 0.15;

/** Untrained, the fusion gives the blend of hits and frequency. */
export function initialFusion(features: string[], random: Random): Weights {
  const { length } = features;
  return {
    hidden: randomWeights([length, UNITS], length ** -0.5, random),
    hiddenBias: randomWeights([UNITS], 0.1, random),
    deeper: randomWeights([UNITS, DEEPER_UNITS], (2 / UNITS) ** 0.5, random),
    deeperBias: randomWeights([DEEPER_UNITS], 0.1, random),
    output: randomWeights([DEEPER_UNITS, 1], 0, random),
    direct: {
      shape: [length],
      data: Float32Array.from(features, (name) => (name === 'blend' ? 1 / LOG_ODDS_SCALE : 0)),
    },
  };
}

/** A reference protein, examined as if it were new. */
export interface TestedProtein extends Examined {
  donor: number;
  /** Its direct terms on record. */
  known: Int32Array;
}

export interface ExampleJob {
  predictor: SourceModels;
  proteins: TestedProtein[];
  /** Whether each aspect has enough proteins to learn from. */
  isFitted: boolean[];
  seed: number;
}

/** Rows from the aspects that each protein is annotated in, end to end: the features, then the label and its weight. */
export function fusionExamples({ predictor, proteins, isFitted, seed }: ExampleJob): Float32Array {
  const { donors, features } = predictor;
  const { graph } = donors;
  const gather = featureGatherer(predictor);
  const walker = new AncestorWalker(graph);
  const rows: number[] = [];
  for (const protein of proteins) {
    const random = seededRandom(seed, protein.donor);
    const aspects = new Set(protein.known.map((term) => graph.aspects[term]));
    const truth = new Set(walker.visit(protein.known));
    const { terms, columns, values } = gather(protein);
    const isUnlikely = (i: number): boolean =>
      columns.blend[i] < PLAIN_BELOW && !(columns.isInNetwork[i] && columns.networkWithHomologs[i] > PLAIN_BELOW);
    terms.forEach((term, i) => {
      const aspect = graph.aspects[term];
      if (!aspects.has(aspect) || !isFitted[aspect] || isRoot(graph, term) || protein.forbidden[term]) return;
      const chance = !truth.has(term) && isUnlikely(i) ? KEPT_PLAIN_NEGATIVES : 1;
      if (random() >= chance * KEPT_BY_ASPECT[aspect]) return;
      for (let feature = 0; feature < features.length; feature++) rows.push(values[feature * terms.length + i]);
      rows.push(Number(truth.has(term)), 1 / chance);
    });
  }
  return joined([new Float32Array(rows)], true);
}
