import { STATUSES } from '../../../contract/review.ts';
import type { SimilarProtein, TermLabel } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import { simDef } from '../../similarity/definitions.ts';
import { resnik, surprise } from '../../similarity/information.ts';
import { meaningSearch } from '../../similarity/meaning.ts';
import { bestMatchAverage, highest, type TermMeasure } from '../../similarity/measure.ts';
import { cosine, hybrid } from '../../similarity/vectors.ts';
import { labelProtein, labelTerm } from './describe.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SHOWN = 12;

/** Finds what is like a term, a text or a protein. It uses the reference's term vectors or, without any, the definitions. */
export class Explorer {
  private readonly review: Review;
  private readonly index: SuggestionIndex;
  private measure: TermMeasure | undefined;
  private search: ((text: string) => Float64Array) | undefined;

  constructor(review: Review, index: SuggestionIndex) {
    this.review = review;
    this.index = index;
  }

  relatedTerms(term: number): TermLabel[] {
    const scores = new Float64Array(this.review.project.ontology.terms.length);
    this.near(term, range(scores.length), scores);
    scores[term] = 0;
    return this.bestTerms(scores);
  }

  termsByMeaning(text: string): TermLabel[] {
    this.search ??= meaningSearch(this.review.project.go.texts(), this.review.project.counts.carriers, this.near);
    return this.bestTerms(this.search(text));
  }

  /** By the hybrid measure on each protein's accepted and likely terms, as a share of the protein's likeness to itself. */
  similarProteins(protein: number): SimilarProtein[] {
    const { ontology, frequencies, proteins, termNames } = this.review.project;
    const lists = proteins.map((_, each) => this.likelyTerms(each));
    const used = [...new Set(lists.flat())];
    const measure = hybrid(resnik(ontology.graph, Float64Array.from(frequencies, surprise)), this.near);
    const rows = lists[protein].map((term) => {
      const [row, byTerm] = [new Float64Array(used.length), new Float64Array(frequencies.length)];
      measure(term, used, row);
      for (const [i, other] of used.entries()) byTerm[other] = row[i];
      return byTerm;
    });
    const average = bestMatchAverage((own, others, out) => {
      for (let i = 0; i < others.length; i++) out[i] = rows[own][others[i]];
    });
    const own = range(rows.length);
    const scores = Float64Array.from(lists, (terms) => average(own, terms) || 0);
    const whole = scores[protein];
    scores[protein] = 0;
    const nearness = (term: number): number => Math.max(...rows.map((row) => row[term]));
    return highest(scores, SHOWN).map((other) => ({
      ...labelProtein(this.review, other),
      similarity: Math.min(1, scores[other] / whole),
      nearest: termNames[lists[other].reduce((a, b) => (nearness(b) > nearness(a) ? b : a))],
    }));
  }

  private get near(): TermMeasure {
    const { go, ontology } = this.review.project;
    if (this.measure) return this.measure;
    const vectors = go.vectors();
    this.measure = vectors ? cosine(vectors) : simDef(ontology.graph, go.texts());
    return this.measure;
  }

  private bestTerms(scores: Float64Array): TermLabel[] {
    return highest(scores, SHOWN).map((term) => labelTerm(this.review, term));
  }

  private likelyTerms(protein: number): number[] {
    const { terms, reconciled, statuses, isExported } = this.index;
    const { threshold } = this.review.project;
    const isLikely = (row: number): boolean =>
      isExported[row] === 1 ||
      STATUSES[statuses[row]] === 'accepted' ||
      (STATUSES[statuses[row]] === 'undecided' && reconciled[row] >= threshold);
    return this.index
      .rowsOf(protein)
      .filter(isLikely)
      .map((row) => terms[row]);
  }
}
