import { Numbering } from '../base/arrays.ts';
import { type Graph, neighbourhoods } from '../ontology/graph.ts';
import type { TermText } from '../ontology/ontology.ts';
import type { TermMeasure } from './measure.ts';

/** Of unit length, or empty. */
interface WordVector {
  words: Int32Array;
  weights: Float64Array;
}

export function splitWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** TF-IDF over a set of documents. */
export class TfIdf {
  readonly documents: number[][];
  private readonly vocabulary = new Numbering<string>();
  private readonly documentFrequency: Float64Array;
  private readonly dense: Float64Array;

  constructor(documents: string[][]) {
    this.documents = documents.map((words) => words.map(this.vocabulary.numberOf));
    this.documentFrequency = new Float64Array(this.vocabulary.items.length);
    this.dense = new Float64Array(this.documentFrequency.length);
    for (const words of this.documents) for (const word of new Set(words)) this.documentFrequency[word]++;
  }

  /** Leaves out the words that no document has. */
  numbersOf(words: string[]): number[] {
    return words.map((word) => this.vocabulary.items.indexOf(word)).filter((word) => word >= 0);
  }

  vectorOf(words: number[]): WordVector {
    const counts = new Map<number, number>();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const weights = [...counts].map(
      ([word, count]) => (1 + Math.log(count)) * Math.log(this.documents.length / this.documentFrequency[word]),
    );
    const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0)) || 1;
    return {
      words: new Int32Array(counts.keys()),
      weights: new Float64Array(weights.map((weight) => weight / length)),
    };
  }

  /** Writes the cosine of `own` with each of `count` other vectors. */
  compare(own: WordVector, count: number, otherAt: (i: number) => WordVector, out: Float64Array): void {
    const { dense } = this;
    for (let at = 0; at < own.words.length; at++) dense[own.words[at]] = own.weights[at];
    for (let i = 0; i < count; i++) {
      const { words, weights } = otherAt(i);
      let product = 0;
      for (let at = 0; at < words.length; at++) product += weights[at] * dense[words[at]];
      out[i] = product;
    }
    for (let at = 0; at < own.words.length; at++) dense[own.words[at]] = 0;
  }
}

/**
 * SimDef as Duong et al. describe it: the cosine between TF-IDF vectors of definitions, each extended with
 * those of the term's parents and children. The original's MEDLINE word pairs are not used.
 */
export function simDef({ parents }: Graph, texts: TermText[]): TermMeasure {
  const words = new TfIdf(texts.map(({ name, definition }) => splitWords(`${name} ${definition}`)));
  const neighbours = neighbourhoods(parents);
  const vectors = new Array<WordVector | undefined>(texts.length);
  const vectorOf = (term: number): WordVector => {
    vectors[term] ??= words.vectorOf(neighbours[term].flatMap((each) => words.documents[each]));
    return vectors[term];
  };
  return (term, others, out) => words.compare(vectorOf(term), others.length, (i) => vectorOf(others[i]), out);
}
