import type { SourceName } from '../../../contract/models.ts';
import { listAt } from '../../base/arrays.ts';
import { logit } from '../../base/logistic.ts';
import { type Random, seededRandom } from '../../base/random.ts';
import { randomWeights } from '../../compute/layers/initial-weights.ts';
import type { Weights } from '../../compute/training/training.ts';
import { AncestorWalker, isRoot } from '../../ontology/graph.ts';
import {
  type EvidenceModel,
  evidenceGatherer,
  FEATURE_SOURCES,
  FEATURES,
  LOG_ODDS_SCALE,
  type ProteinInput,
} from './evidence.ts';

const UNITS = 48;
/** Biological process has three times the rows of the other aspects, and would drown them. */
const KEPT_BY_ASPECT = [1, 0.3, 1];
/** Negatives that every source finds unlikely are most of the rows, and much alike. */
const PLAIN_BELOW = logit(0.05);
const KEPT_PLAIN_NEGATIVES = 0.15;

/** An example is its features, then its label and its weight. */
export const EXAMPLE_SIZE = FEATURES + 2;

/** 1 for each feature that does not draw on the source. */
export function featureMask(without: SourceName | undefined): Float32Array {
  return Float32Array.from(Object.values(FEATURE_SOURCES), (sources) => Number(!without || !sources.includes(without)));
}

/** Untrained, the fusion gives the blend of hits and frequency. */
export function initialFusion(random: Random): Weights {
  const direct = new Float32Array(FEATURES);
  direct[0] = 1 / LOG_ODDS_SCALE;
  return {
    hidden: randomWeights([FEATURES, UNITS], FEATURES ** -0.5, random),
    hiddenBias: randomWeights([UNITS], 0.1, random),
    output: randomWeights([UNITS, 1], 0, random),
    direct: { shape: [FEATURES], data: direct },
  };
}

/** Even the choice of candidate terms must not depend on a source that is left out. */
export function inputWithout<Input extends ProteinInput>(source: SourceName | undefined, protein: Input): Input {
  return source === 'homology' ? { ...protein, hits: [], weakHits: [], inContext: protein.alone } : protein;
}

export interface ExampleJob {
  model: EvidenceModel;
  /** Reference proteins, seen as if they were new. */
  proteins: (ProteinInput & { donor: number })[];
  /** Whether each aspect has enough proteins to learn from. */
  isFitted: boolean[];
  without?: SourceName;
  seed: number;
}

/** Labelled rows, from the aspects that each protein is annotated in. */
export function fusionExamples({ model, proteins, isFitted, without, seed }: ExampleJob): Float32Array {
  const { graph, organism } = model;
  const gather = evidenceGatherer(model);
  const walker = new AncestorWalker(graph);
  const mask = featureMask(without);
  const rows: number[] = [];
  for (const protein of proteins) {
    const random = seededRandom(seed, protein.donor);
    const direct = listAt(model.terms, protein.donor);
    const known = new Set(direct.map((term) => graph.aspects[term]));
    const truth = new Set(walker.visit(direct));
    const { terms, inContext, features } = gather(inputWithout(without, protein));
    terms.forEach((term, i) => {
      const aspect = graph.aspects[term];
      if (!known.has(aspect) || !isFitted[aspect] || isRoot(graph, term) || organism.forbidden[term]) return;
      const isPlain =
        !truth.has(term) && !(inContext[i] > PLAIN_BELOW) && features[i * FEATURES] < LOG_ODDS_SCALE * PLAIN_BELOW;
      const chance = isPlain ? KEPT_PLAIN_NEGATIVES : 1;
      if (random() >= chance * KEPT_BY_ASPECT[aspect]) return;
      for (let feature = 0; feature < FEATURES; feature++) rows.push(features[i * FEATURES + feature] * mask[feature]);
      rows.push(Number(truth.has(term)), 1 / chance);
    });
  }
  return new Float32Array(rows);
}
