import { type Lists, listAt } from '../base/arrays.ts';
import { AncestorWalker, ASPECTS, type Graph, isRoot } from '../ontology/graph.ts';

/** Thresholds are 0.01, 0.02, … 1. */
const STEPS = 100;

export interface AspectAccuracy {
  /** Proteins with a known term in the aspect. */
  proteins: number;
  fmax: number;
  /** Where Fmax is reached. */
  threshold: number;
  /** In bits. */
  smin: number;
  /** Area under the protein-centric precision-recall curve. */
  aupr: number;
}

export type Accuracy = Record<(typeof ASPECTS)[number], AspectAccuracy>;

export interface ScoredTerms {
  terms: ArrayLike<number>;
  scores: ArrayLike<number>;
}

/** Clark and Radivojac's information accretion: the surprise of a term, given all its parents. */
export function informationAccretion(graph: Graph, proteins: Iterable<ArrayLike<number>>): Float64Array {
  const size = graph.aspects.length;
  const walker = new AncestorWalker(graph);
  const closures = Array.from(proteins, (terms) => walker.closure(terms));
  const carriers = new Float64Array(size);
  for (const closure of closures) for (const term of closure) carriers[term]++;
  const children = Array.from({ length: size }, (): number[] => []);
  carriers.forEach((count, term) => {
    if (count > 0 && !isRoot(graph, term)) children[graph.parents.items[graph.parents.starts[term]]].push(term);
  });
  const withParents = new Float64Array(size);
  const carriedBy = new Int32Array(size).fill(-1);
  closures.forEach((closure, protein) => {
    for (const term of closure) carriedBy[term] = protein;
    for (const term of closure) {
      for (const child of children[term])
        if (allParents(graph.parents, child, carriedBy, protein)) withParents[child]++;
    }
  });
  return carriers.map((count, term) => (withParents[term] > 0 ? Math.log2(withParents[term] / count) : 0));
}

function allParents(parents: Lists, term: number, carriedBy: Int32Array, protein: number): boolean {
  for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
    if (carriedBy[parents.items[edge]] !== protein) return false;
  }
  return true;
}

interface Curve {
  proteins: number;
  /** Sums over proteins, at each threshold. */
  covered: Float64Array;
  precision: Float64Array;
  recall: Float64Array;
  missed: Float64Array;
  wrong: Float64Array;
}

/** CAFA's protein-centric measures. Scores pass up the graph as maxima, and roots are left out. */
export class CafaEvaluation {
  private readonly graph: Graph;
  private readonly information: Float64Array;
  private readonly walker: AncestorWalker;
  private readonly scoreOf: Float64Array;
  private readonly curves: Curve[];

  constructor(graph: Graph, information: Float64Array) {
    this.graph = graph;
    this.information = information;
    this.walker = new AncestorWalker(graph);
    this.scoreOf = new Float64Array(graph.aspects.length);
    const sums = (): Float64Array => new Float64Array(STEPS + 1);
    this.curves = ASPECTS.map(() => ({
      proteins: 0,
      covered: sums(),
      precision: sums(),
      recall: sums(),
      missed: sums(),
      wrong: sums(),
    }));
  }

  /** Adds one protein, with its direct known terms. */
  add(known: ArrayLike<number>, { terms, scores }: ScoredTerms): void {
    const { graph, scoreOf, information } = this;
    const truth = new Set(this.walker.visit(known).filter((term) => !isRoot(graph, term)));
    for (let i = 0; i < terms.length; i++) scoreOf[terms[i]] = Math.max(scoreOf[terms[i]], scores[i]);
    // Per aspect and step: right terms, wrong terms, and the information of each.
    const bins = new Float64Array(ASPECTS.length * (STEPS + 1) * 4);
    for (const term of this.walker.closure(terms).reverse()) {
      const score = scoreOf[term];
      scoreOf[term] = 0;
      if (isRoot(graph, term)) continue;
      for (const parent of listAt(graph.parents, term)) scoreOf[parent] = Math.max(scoreOf[parent], score);
      const bin =
        (graph.aspects[term] * (STEPS + 1) + Math.floor(score * STEPS + 1e-9)) * 4 + (truth.has(term) ? 0 : 1);
      bins[bin]++;
      bins[bin + 2] += information[term];
    }
    for (const [aspect, own] of Map.groupBy(truth, (term) => graph.aspects[term])) {
      const curve = this.curves[aspect];
      curve.proteins++;
      let missed = own.reduce((total, term) => total + information[term], 0);
      let [right, wrong, misinformation] = [0, 0, 0];
      for (let step = STEPS; step > 0; step--) {
        const bin = (aspect * (STEPS + 1) + step) * 4;
        right += bins[bin];
        wrong += bins[bin + 1];
        missed -= bins[bin + 2];
        misinformation += bins[bin + 3];
        curve.missed[step] += missed;
        curve.wrong[step] += misinformation;
        if (right + wrong === 0) continue;
        curve.covered[step]++;
        curve.precision[step] += right / (right + wrong);
        curve.recall[step] += right / own.length;
      }
    }
  }

  result(): Accuracy {
    const [MF, BP, CC] = this.curves.map(summarise);
    return { MF, BP, CC };
  }
}

function summarise(curve: Curve): AspectAccuracy {
  const { proteins } = curve;
  const best = { proteins, fmax: 0, threshold: 0, smin: proteins > 0 ? Number.POSITIVE_INFINITY : 0, aupr: 0 };
  let previousRecall = 0;
  for (let step = STEPS; step > 0 && proteins > 0; step--) {
    best.smin = Math.min(best.smin, Math.hypot(curve.missed[step], curve.wrong[step]) / proteins);
    if (curve.recall[step] === 0) continue;
    const precision = curve.precision[step] / curve.covered[step];
    const recall = curve.recall[step] / proteins;
    best.aupr += precision * (recall - previousRecall);
    previousRecall = recall;
    const f = (2 * precision * recall) / (precision + recall);
    if (f > best.fmax) Object.assign(best, { fmax: f, threshold: step / STEPS });
  }
  return best;
}
