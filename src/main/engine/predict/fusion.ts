import { listAt } from '../base/arrays.ts';
import { seededRandom } from '../base/random.ts';
import { AncestorWalker, ASPECTS, type Graph, isRoot } from '../ontology/graph.ts';
import { type Evidence, type EvidenceModel, evidenceGatherer, FEATURES, type ProteinInput } from './evidence.ts';
import { type Examples, fitLogistic, sigmoid } from './logistic.ts';

/** For each aspect, a weight for each feature. */
export type FusionWeights = number[][];

/** The blend of hits and frequency, unchanged. Fitting starts here and is drawn back towards it. */
export const UNCALIBRATED = Array.from({ length: FEATURES }, (_, feature): number => (feature === 0 ? 1 : 0));
const PENALTY = 30;
/** Negatives that no hit carries are most of the rows, and much alike. */
const KEPT_PLAIN_NEGATIVES = 0.15;

/** One probability for each candidate term. A root is certain. */
export function fuse(graph: Graph, { terms, features }: Evidence, weights: FusionWeights): Float32Array {
  const probabilities = new Float32Array(terms.length);
  for (let i = 0; i < terms.length; i++) {
    const own = weights[graph.aspects[terms[i]]];
    let score = 0;
    for (let feature = 0; feature < FEATURES; feature++) score += own[feature] * features[i * FEATURES + feature];
    probabilities[i] = isRoot(graph, terms[i]) ? 1 : sigmoid(score);
  }
  return probabilities;
}

export interface ExampleJob {
  model: EvidenceModel;
  /** Reference proteins, seen as if they were new. */
  proteins: (ProteinInput & { donor: number })[];
  seed: number;
}

/** For each aspect, labelled rows from the proteins that are annotated in it. */
export function fusionExamples({ model, proteins, seed }: ExampleJob): Float32Array[] {
  const { graph } = model;
  const gather = evidenceGatherer(model);
  const walker = new AncestorWalker(graph);
  const rows = ASPECTS.map((): number[] => []);
  for (const protein of proteins) {
    const random = seededRandom(seed, protein.donor);
    const direct = listAt(model.terms, protein.donor);
    const known = new Set(direct.map((term) => graph.aspects[term]));
    const truth = new Set(walker.visit(direct));
    const { terms, support, features } = gather(protein);
    terms.forEach((term, i) => {
      if (!known.has(graph.aspects[term]) || isRoot(graph, term)) return;
      const chance = truth.has(term) || support[i] !== 0 || model.frequencies[term] > 0.1 ? 1 : KEPT_PLAIN_NEGATIVES;
      if (random() >= chance) return;
      rows[graph.aspects[term]].push(
        ...features.subarray(i * FEATURES, (i + 1) * FEATURES),
        Number(truth.has(term)),
        1 / chance,
      );
    });
  }
  return rows.map((values) => Float32Array.from(values));
}

export function fitFusion(examples: Examples): number[] {
  return fitLogistic(
    examples,
    UNCALIBRATED,
    UNCALIBRATED.map(() => PENALTY),
  );
}
