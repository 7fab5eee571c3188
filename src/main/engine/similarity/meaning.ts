import { stemmer } from 'stemmer';
import { range, sum } from '../base/arrays.ts';
import type { TermText } from '../ontology/ontology.ts';
import { splitWords, TfIdf } from './definitions.ts';
import { highest, type TermMeasure } from './measure.ts';

/** Free text has no term vector, so this many of its best matches by wording take its place. */
const SEEDS = 5;
const VECTOR_SHARE = 0.25;
/** GO has three regulation terms for most processes, which say the same words twice and would crowd them out. */
const REGULATION = /regulat/i;
const REGULATION_PENALTY = 0.6;
const USAGE_BOOST = 0.05;

/**
 * Scores every term against free text: by the words of its name and definition, and by how near it lies to
 * the terms that match best. So a term is found also where it shares no word with the text. Terms with many
 * `carriers` come a little earlier.
 */
export function meaningSearch(
  texts: TermText[],
  carriers: Float64Array,
  near: TermMeasure,
): (text: string) => Float64Array {
  const words = new TfIdf(texts.map(({ name, definition }) => stemsOf(`${name} ${name} ${definition}`)));
  const vectors = words.documents.map((own) => words.vectorOf(own));
  const terms = range(texts.length);
  const isRegulation = texts.map(({ name }) => REGULATION.test(name));
  return (text) => {
    const scores = new Float64Array(terms.length);
    words.compare(words.vectorOf(words.numbersOf(stemsOf(text))), terms.length, (term) => vectors[term], scores);
    const regulation = REGULATION.test(text) ? 1 : REGULATION_PENALTY;
    for (const term of terms)
      scores[term] *= (isRegulation[term] ? regulation : 1) * (1 + USAGE_BOOST * Math.log1p(carriers[term]));
    const seeds = highest(scores, SEEDS);
    const weights = seeds.map((seed) => scores[seed]);
    const row = new Float64Array(terms.length);
    seeds.forEach((seed, i) => {
      near(seed, terms, row);
      const weight = (VECTOR_SHARE * weights[i] * weights[0]) / sum(weights);
      for (const term of terms) scores[term] += weight * row[term];
    });
    return scores;
  };
}

function stemsOf(text: string): string[] {
  return splitWords(text).map((word) => stemmer(word));
}
