import type { RelatedTerm } from '../../../contract/protein.ts';
import { STATUSES } from '../../../contract/review.ts';
import type { SimilarProtein } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import type { Row } from '../../curation/policy.ts';
import { parseGoId } from '../../formats/text/identifiers.ts';
import { simDef } from '../../similarity/definitions.ts';
import { resnik, surprise } from '../../similarity/information.ts';
import { meaningSearch } from '../../similarity/meaning.ts';
import { bestMatchAverage, highest, type TermMeasure } from '../../similarity/measure.ts';
import { cosine, hybrid } from '../../similarity/vectors.ts';
import { labelTerm } from './describe.ts';
import type { ProteinLabels } from './protein-labels.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

const SHOWN = 12;
/** How much less a term counts if neither the organism's relatives in the reference nor its own GAF have it. */
const UNSEEN_WEIGHT = 0.75;
/** About one protein in a genome. */
const LEAST_FREQUENCY = 1e-4;

/** Finds what is like a term, a text or a protein. It uses the reference's term vectors or, without any, the definitions. */
export class Explorer {
  private readonly review: Review;
  private readonly index: SuggestionIndex;
  private readonly labels: ProteinLabels;
  private measure: TermMeasure | undefined;
  private search: ((text: string) => Float64Array) | undefined;
  private counts: Int32Array | undefined;
  /** By protein, the rows that `counts` holds. A decision gives its protein a new list. */
  private readonly counted: Row[][] = [];

  constructor(review: Review, index: SuggestionIndex, labels: ProteinLabels) {
    this.review = review;
    this.labels = labels;
    this.index = index;
  }

  relatedTerms(term: number): RelatedTerm[] {
    const scores = new Float64Array(this.review.project.ontology.terms.length);
    this.near(term, range(scores.length), scores);
    scores[term] = 0;
    return this.bestTerms(scores);
  }

  /** A GO id finds its own term, and then those related to it. */
  termsByMeaning(text: string): RelatedTerm[] {
    const { go, counts, ontology } = this.review.project;
    const goId = parseGoId(text);
    if (goId) {
      const term = ontology.find(goId);
      if (term === undefined) throw new UserError('bad-input', `${goId} is no current term of this project's GO.`);
      return [{ ...labelTerm(this.review, term), proteins: this.proteinsByTerm()[term] }, ...this.relatedTerms(term)];
    }
    // Half an id is no description.
    if (/^G(O([:_] ?\d*)?)?$/i.test(text.trim())) return [];
    this.search ??= meaningSearch(go.texts(), counts.carriers, this.near);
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
      ...this.labels.of(other),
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

  /** Among the terms that this organism can have. */
  private bestTerms(scores: Float64Array): RelatedTerm[] {
    const { forbidden, frequencies } = this.review.project;
    const proteins = this.proteinsByTerm();
    const isSeen = (term: number): boolean => proteins[term] > 0 || frequencies[term] >= LEAST_FREQUENCY;
    const weighted = scores.map((score, term) => (forbidden[term] ? 0 : score * (isSeen(term) ? 1 : UNSEEN_WEIGHT)));
    return highest(weighted, SHOWN).map((term) => ({
      ...labelTerm(this.review, term),
      strength: Math.min(1, weighted[term]),
      proteins: proteins[term],
    }));
  }

  /** How many proteins have each term, or one below it, in the GAF. */
  private proteinsByTerm(): Int32Array {
    const { project, ancestry } = this.review;
    this.counts ??= new Int32Array(project.ontology.terms.length);
    const { counts, counted } = this;
    const count = (rows: Row[], step: number): void => {
      for (const term of ancestry.walker.visit(rows.map((row) => row.term))) counts[term] += step;
    };
    this.index.exported.forEach((rows, protein) => {
      if (rows === counted[protein]) return;
      count(counted[protein] ?? [], -1);
      count(rows, 1);
      counted[protein] = rows;
    });
    return counts;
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
