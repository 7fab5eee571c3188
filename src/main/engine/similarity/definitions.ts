import { type Graph, neighbourhoods } from '../ontology/graph.ts';
import type { TermText } from '../ontology/ontology.ts';
import type { TermMeasure } from './measure.ts';

/** Of unit length, or empty. */
interface WordVector {
  words: Int32Array;
  weights: Float64Array;
}

/**
 * SimDef as Duong et al. describe it: the cosine between TF-IDF vectors of definitions, each extended with
 * those of the term's parents and children. The original's MEDLINE word pairs are not used.
 */
export function simDef({ parents }: Graph, texts: TermText[]): TermMeasure {
  const vocabulary = new Map<string, number>();
  const wordsOf = texts.map(({ name, definition }) =>
    (`${name} ${definition}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => {
      if (!vocabulary.has(word)) vocabulary.set(word, vocabulary.size);
      return vocabulary.get(word) as number;
    }),
  );
  const usedBy = new Float64Array(vocabulary.size);
  for (const words of wordsOf) for (const word of new Set(words)) usedBy[word]++;
  const neighbours = neighbourhoods(parents);

  const vectors = new Array<WordVector | undefined>(texts.length);
  const makeVector = (term: number): WordVector => {
    const counts = new Map<number, number>();
    for (const each of neighbours[term])
      for (const word of wordsOf[each]) counts.set(word, (counts.get(word) ?? 0) + 1);
    const weights = [...counts].map(([word, count]) => (1 + Math.log(count)) * Math.log(texts.length / usedBy[word]));
    const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0)) || 1;
    return {
      words: new Int32Array(counts.keys()),
      weights: new Float64Array(weights.map((weight) => weight / length)),
    };
  };
  const vectorOf = (term: number): WordVector => {
    vectors[term] ??= makeVector(term);
    return vectors[term];
  };

  const spread = new Float64Array(vocabulary.size);
  return (term, others, out) => {
    const own = vectorOf(term);
    for (let at = 0; at < own.words.length; at++) spread[own.words[at]] = own.weights[at];
    for (let i = 0; i < others.length; i++) {
      const { words, weights } = vectorOf(others[i]);
      let product = 0;
      for (let at = 0; at < words.length; at++) product += weights[at] * spread[words[at]];
      out[i] = product;
    }
    for (let at = 0; at < own.words.length; at++) spread[own.words[at]] = 0;
  };
}
