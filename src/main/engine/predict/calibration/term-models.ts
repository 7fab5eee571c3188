import { type Lists, listAt, range, sharedArray } from '../../base/arrays.ts';
import { logit } from '../../base/logistic.ts';
import { AncestorWalker, type Graph } from '../../ontology/graph.ts';
import { cascadeLogOdds, fitTermModel, IGNORED, likelihoodRatio, termModelSize } from './term-model.ts';

/** The models of the terms that had a positive example, end to end. */
export interface TermModels {
  /** By term: where its model starts, or -1. */
  starts: Int32Array;
  values: Float32Array;
}

/** Known proteins, by the terms that they carry. */
export class KnownProteins {
  private readonly graph: Graph;
  private readonly count: number;
  private readonly carriers = new Map<number, number[]>();
  private readonly knownAspects: Uint8Array;

  /** `direct` holds each protein's direct terms. */
  constructor(graph: Graph, direct: Lists) {
    const walker = new AncestorWalker(graph);
    this.graph = graph;
    this.count = direct.starts.length - 1;
    this.knownAspects = new Uint8Array(this.count);
    for (let protein = 0; protein < this.count; protein++) {
      for (const term of walker.visit(listAt(direct, protein))) {
        this.knownAspects[protein] |= 1 << graph.aspects[term];
        if (this.carriers.has(term)) this.carriers.get(term)?.push(protein);
        else this.carriers.set(term, [protein]);
      }
    }
  }

  /** Ascending. */
  get terms(): number[] {
    return [...this.carriers.keys()].sort((a, b) => a - b);
  }

  carriersOf(term: number): number[] {
    return this.carriers.get(term) ?? [];
  }

  /** A protein with nothing known in the term's aspect is no negative. */
  labels(term: number): Uint8Array {
    const labels = new Uint8Array(this.count);
    const bit = 1 << this.graph.aspects[term];
    for (let protein = 0; protein < this.count; protein++)
      if (!(this.knownAspects[protein] & bit)) labels[protein] = IGNORED;
    for (const protein of this.carriersOf(term)) labels[protein] = 1;
    return labels;
  }

  withAllParents(term: number): number[] {
    const [first = range(this.count), ...others] = Array.from(listAt(this.graph.parents, term), (parent) =>
      this.carriersOf(parent),
    );
    const sets = others.map((carriers) => new Set(carriers));
    return first.filter((protein) => sets.every((carriers) => carriers.has(protein)));
  }
}

/** `scoresOf` gives each classifier's out-of-fold scores for a term. `pause` is awaited between terms. */
export async function fitTermModels(
  known: KnownProteins,
  theta: Float64Array,
  classifiers: number,
  scoresOf: (term: number) => ArrayLike<number>[],
  pause: () => Promise<unknown>,
): Promise<TermModels> {
  const { terms } = known;
  const size = termModelSize(classifiers);
  const starts = sharedArray<Int32Array>(Int32Array, theta.length).fill(-1);
  const values = sharedArray<Float32Array>(Float32Array, size * terms.length);
  for (const [i, term] of terms.entries()) {
    starts[term] = i * size;
    values.set(
      fitTermModel({
        scores: scoresOf(term),
        labels: known.labels(term),
        withParents: known.withAllParents(term),
        theta: theta[term],
      }),
      i * size,
    );
    await pause();
  }
  return { starts, values };
}

/** A term without a model has no likelihood, and only its prior in the cascade. */
export function applyTermModels(
  { starts, values }: TermModels,
  theta: Float64Array,
  terms: ArrayLike<number>,
  scoresAt: (position: number) => ArrayLike<number>,
): { likelihood: Float32Array; cascade: Float32Array } {
  const likelihood = new Float32Array(terms.length);
  const cascade = new Float32Array(terms.length);
  for (let i = 0; i < terms.length; i++) {
    const start = starts[terms[i]];
    const scores = scoresAt(i);
    likelihood[i] = start < 0 ? 0 : likelihoodRatio(values, start, scores);
    cascade[i] = start < 0 ? logit(theta[terms[i]]) : cascadeLogOdds(values, start, scores);
  }
  return { likelihood, cascade };
}
