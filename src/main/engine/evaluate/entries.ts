import { pick, sum } from '../base/arrays.ts';
import { AncestorWalker, ASPECTS, type Graph, isRoot } from '../ontology/graph.ts';

export interface ScoredTerms {
  terms: ArrayLike<number>;
  scores: ArrayLike<number>;
}

/** What is known of the evaluated proteins. A protein counts only in the aspects that it has a term in. */
export class GroundTruth {
  readonly graph: Graph;
  /** For each protein, its terms with their ancestors, without the roots. */
  readonly terms: Int32Array[];
  /** For each protein, a bit for each aspect. */
  readonly aspects: Uint8Array;

  constructor(graph: Graph, direct: ArrayLike<number>[]) {
    const walker = new AncestorWalker(graph);
    this.graph = graph;
    this.terms = direct.map((own) => walker.visit(own).filter((term) => !isRoot(graph, term)));
    this.aspects = Uint8Array.from(this.terms, (own) =>
      own.reduce((bits, term) => bits | (1 << graph.aspects[term]), 0),
    );
  }

  isAnnotatedIn(protein: number, aspect: number): boolean {
    return ((this.aspects[protein] >> aspect) & 1) === 1;
  }
}

/** One method's labelled pairs of protein and term, in parallel columns. Pairs that are absent share the lowest score. */
export interface Entries {
  protein: Int32Array;
  term: Int32Array;
  score: Float64Array;
  isRight: Uint8Array;
}

export interface LabelledScores {
  /** Protein by protein. An unlisted ancestor has the highest score below it. */
  entries: Entries;
  /** Parallel to the entries: the highest score at or below the term, as CAFA has it. */
  propagated: Float64Array;
  /** For each aspect. */
  edges: number[];
  violatedEdges: number[];
}

/** `predictions` are parallel to the proteins of `truth`. */
export function labelScores(truth: GroundTruth, predictions: ScoredTerms[]): LabelledScores {
  const { graph } = truth;
  const { starts, items } = graph.parents;
  const walker = new AncestorWalker(graph);
  const closures = predictions.map(({ terms }, protein) =>
    truth.aspects[protein] ? walker.closure(terms) : new Int32Array(),
  );
  const capacity = sum(closures.map(({ length }) => length));
  const [protein, term] = [new Int32Array(capacity), new Int32Array(capacity)];
  const [score, propagated, isRight] = [
    new Float64Array(capacity),
    new Float64Array(capacity),
    new Uint8Array(capacity),
  ];
  const [edges, violatedEdges] = [ASPECTS.map(() => 0), ASPECTS.map(() => 0)];
  const size = graph.aspects.length;
  const [listed, highest, knownForProtein] = [
    new Float64Array(size).fill(-1),
    new Float64Array(size),
    new Int32Array(size).fill(-1),
  ];
  let count = 0;
  closures.forEach((closure, own) => {
    if (closure.length === 0) return;
    const { terms, scores } = predictions[own];
    for (let i = 0; i < terms.length; i++) listed[terms[i]] = Math.max(listed[terms[i]], scores[i]);
    for (const known of truth.terms[own]) knownForProtein[known] = own;
    for (let i = closure.length - 1; i >= 0; i--) {
      const each = closure[i];
      const aspect = graph.aspects[each];
      const best = Math.max(highest[each], listed[each]);
      for (let edge = starts[each]; edge < starts[each + 1]; edge++) {
        highest[items[edge]] = Math.max(highest[items[edge]], best);
        if (listed[each] < 0 || listed[items[edge]] < 0) continue;
        edges[aspect]++;
        if (listed[each] > listed[items[edge]]) violatedEdges[aspect]++;
      }
      if (best > 0 && starts[each] < starts[each + 1] && truth.isAnnotatedIn(own, aspect)) {
        protein[count] = own;
        term[count] = each;
        score[count] = listed[each] < 0 ? best : listed[each];
        propagated[count] = best;
        isRight[count++] = knownForProtein[each] === own ? 1 : 0;
      }
      listed[each] = -1;
      highest[each] = 0;
    }
  });
  const entries = {
    protein: protein.subarray(0, count),
    term: term.subarray(0, count),
    score: score.subarray(0, count),
    isRight: isRight.subarray(0, count),
  };
  return { entries, propagated, edges, violatedEdges };
}

function entriesAt({ protein, term, score, isRight }: Entries, positions: ArrayLike<number>): Entries {
  const picked = { protein: pick(protein, positions, Int32Array), term: pick(term, positions, Int32Array) };
  return { ...picked, score: pick(score, positions, Float64Array), isRight: pick(isRight, positions, Uint8Array) };
}

/** The entries of the wanted terms, in the same order. Scores of 0 are dropped, because they tie with absent pairs. */
export function entriesOn(entries: Entries, wantedTerms: Uint8Array): Entries {
  const positions = new Int32Array(entries.term.length);
  let count = 0;
  for (let i = 0; i < positions.length; i++)
    if (wantedTerms[entries.term[i]] && entries.score[i] > 0) positions[count++] = i;
  return entriesAt(entries, positions.subarray(0, count));
}

/** Highest score first. A radix sort on the bits, whose order is that of the numbers because none is negative. */
export function bestFirst(entries: Entries): Entries {
  const { score } = entries;
  const digits = new Uint16Array(score.buffer, score.byteOffset, score.length * 4);
  let order = new Int32Array(score.length);
  let sorted = new Int32Array(score.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  for (let place = 0; place < 4; place++) {
    const next = new Int32Array(0x10001);
    for (let i = 0; i < order.length; i++) next[0x10000 - digits[i * 4 + place]]++;
    for (let digit = 1; digit < next.length; digit++) next[digit] += next[digit - 1];
    for (let i = 0; i < order.length; i++) sorted[next[0xffff - digits[order[i] * 4 + place]]++] = order[i];
    [order, sorted] = [sorted, order];
  }
  return entriesAt(entries, order);
}
