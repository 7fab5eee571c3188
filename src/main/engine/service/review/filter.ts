import type { Filter } from '../../../contract/inputs.ts';
import { FUNCTIONS_KNOWN, isDecided, isOnProtein, STATUSES } from '../../../contract/review.ts';
import { range } from '../../base/arrays.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { crossesThreshold } from '../../curation/suggestions.ts';
import { parseGoId } from '../../formats/text/identifiers.ts';
import { ASPECTS, markDescendants } from '../../ontology/graph.ts';
import { searchedText } from './describe.ts';
import { proteinTextsOf } from './protein-texts.ts';
import type { Review } from './review.ts';
import type { SuggestionIndex } from './suggestion-index.ts';
import { proteinsProposed, resolveTyped } from './typed-ids.ts';

const MAX_SEARCH_WORDS = 16;
/** In place of a term, for a decision such as a new name. */
const WHOLE_PROTEIN = -1;
const PROTEIN_CRITERIA = ['text', 'ids', 'familyOf', 'proteinState', 'functionKnown'];

export interface Matches {
  /** Rows of the suggestion index, each protein's together. */
  rows: Int32Array;
  /** Those of the rows, and those that match although they have no suggestion at all. In the order of any listed ids, or else the input's. */
  proteins: number[];
  unknownIds: string[];
  isSample: boolean;
}

/** Finds the suggestions that meet a filter. */
export class Matcher {
  private readonly review: Review;
  private readonly index: SuggestionIndex;
  private readonly termTexts: string[];
  private readonly everyProtein: number[];
  private readonly samples = new Map<string, Set<number>>();
  /** One search serves a queue, its term's proteins and any bulk action on them. */
  private lastSearch: { words: string; found: Int32Array[] } | undefined;

  constructor(review: Review, index: SuggestionIndex) {
    const { ontology, termNames } = review.project;
    this.review = review;
    this.index = index;
    this.everyProtein = range(review.project.proteins.length);
    this.termTexts = ontology.terms.map(({ id }, term) => `${id} ${termNames[term]}`.toLowerCase());
  }

  match(filter: Filter): Matches {
    const { first, next, terms, predicted, reconciled, identity, statuses, isExported } = this.index;
    const { proteins, allowedTerms, unknownIds, namesTerms } = this.narrow(filter);
    // Each word of a search may be found in the protein, in the term, or in what was said of the two.
    const words = searchWords(filter.text ?? '').map((word) => word.replace(/^>|^uniprot(kb)?:/, ''));
    const allWords = 2 ** words.length - 1;
    if (this.lastSearch?.words !== words.join(' ')) {
      this.lastSearch = {
        words: words.join(' '),
        found: [
          words.length > 0
            ? wordsFound(proteinTextsOf(this.review.project).all(), words)
            : new Int32Array(first.length),
          wordsFound(this.termTexts, words),
        ],
      };
    }
    const [proteinWords, termWords] = this.lastSearch.found;
    // Scores are stored in single precision, in which 0.7 is less than 0.7.
    const minScore = Math.fround(filter.minScore ?? 0);
    const { minIdentity = 0, maxIdentity = 1, minChange = 0, crossedThreshold, isExported: needsExport } = filter;
    const maxScore = (filter.maxScore ?? 1) < 1 ? Math.fround(filter.maxScore as number) : Number.POSITIVE_INFINITY;
    const wanted = STATUSES.map(
      (status) => !filter.status || filter.status === status || (filter.status === 'decided' && isDecided(status)),
    );
    const asksOnlyOfProteins =
      !namesTerms &&
      Object.entries(filter).every(([key, value]) => value === undefined || PROTEIN_CRITERIA.includes(key));
    const rows = new Int32Array(this.index.size);
    const wordsSaid = this.searchDecisions(words);
    const wordsProposed = new Map<number, number>();
    for (const [bit, word] of words.entries())
      for (const protein of proteinsProposed(this.review, word))
        wordsProposed.set(protein, (wordsProposed.get(protein) ?? 0) | (1 << bit));
    const { thresholds } = this.review.project;
    const keyOf = (protein: number, term: number): number => protein * allowedTerms.length + term;
    const claimed =
      filter.source === undefined
        ? undefined
        : new Set(this.review.project.claims.suggestedBy(filter.source).map((pair) => keyOf(...pair)));
    const matched: number[] = [];
    let count = 0;
    for (const protein of proteins) {
      const countBefore = count;
      const said = wordsSaid.get(protein);
      const ownWords = proteinWords[protein] | (wordsProposed.get(protein) ?? 0) | (said?.get(WHOLE_PROTEIN) ?? 0);
      for (let row = first[protein]; row >= 0; row = next[row]) {
        const found = ownWords | termWords[terms[row]] | (said?.get(terms[row]) ?? 0);
        if (!allowedTerms[terms[row]] || found !== allWords || (needsExport && !isExported[row])) continue;
        if (reconciled[row] < minScore || reconciled[row] >= maxScore || !wanted[statuses[row]]) continue;
        if (identity[row] < minIdentity || identity[row] > maxIdentity || this.index.change(row) < minChange) continue;
        if (claimed && !claimed.has(keyOf(protein, terms[row]))) continue;
        if (!crossedThreshold || crossesThreshold(predicted[row], reconciled[row], thresholds)) rows[count++] = row;
      }
      if (count > countBefore || (asksOnlyOfProteins && ownWords === allWords)) matched.push(protein);
    }
    const all = rows.slice(0, count);
    if (!filter.sample) return { rows: all, proteins: matched, unknownIds, isSample: false };
    const drawn = this.draw(all, filter.sample);
    const owners = new Set(Array.from(drawn, (row) => this.index.proteins[row]));
    return { rows: drawn, proteins: [...owners], unknownIds, isSample: true };
  }

  /** The live terms whose id or name holds every word, shortest name first. */
  searchTerms(text: string, limit: number): number[] {
    const { ontology, termNames } = this.review.project;
    const exact = ontology.find(parseGoId(text) ?? '');
    const words = searchWords(text);
    if (exact !== undefined || words.length === 0) return exact === undefined ? [] : [exact];
    const found = [...this.termTexts.keys()].filter((term) =>
      words.every((word) => this.termTexts[term].includes(word)),
    );
    return found.sort((a, b) => termNames[a].length - termNames[b].length).slice(0, limit);
  }

  /** A sample is drawn once. Later filters with its seed only narrow it, however many of its rows are decided by then. */
  private draw(rows: Int32Array, { size, seed }: NonNullable<Filter['sample']>): Int32Array {
    const key = `${size} ${seed}`;
    const sample = this.samples.get(key) ?? new Set(shuffled(rows, seededRandom(seed)).slice(0, size));
    this.samples.set(key, sample);
    return rows.filter((row) => sample.has(row));
  }

  /** By protein and then by term: a bit for each word that its decisions hold. */
  private searchDecisions(words: string[]): Map<number, Map<number, number>> {
    const found = new Map<number, Map<number, number>>();
    // The decisions of a bulk action all have one comment.
    const byText = new Map<string, number>();
    for (const decision of words.length > 0 ? this.review.allStanding() : []) {
      const text = searchedText(decision);
      const bits = byText.get(text) ?? wordsFound([text.toLowerCase()], words)[0];
      byText.set(text, bits);
      if (!bits) continue;
      const own = found.get(decision.protein) ?? new Map<number, number>();
      const on = isOnProtein(decision.verdict) ? WHOLE_PROTEIN : decision.term;
      found.set(decision.protein, own.set(on, bits | (own.get(on) ?? 0)));
    }
    return found;
  }

  /** Applies the criteria that concern a protein alone or a term alone. */
  private narrow(filter: Filter): {
    proteins: number[];
    allowedTerms: Uint8Array;
    unknownIds: string[];
    namesTerms: boolean;
  } {
    const { review } = this;
    const { ontology } = review.project;
    const { parents, aspects } = ontology.graph;
    const under = (tops: number[]): Uint8Array => {
      const marks = new Uint8Array(aspects.length);
      for (const top of tops) marks[top] = 1;
      return markDescendants(parents, marks);
    };
    const [goIds, proteinIds] = [true, false].map((isTerm) =>
      (filter.ids ?? []).filter((id) => Boolean(parseGoId(id)) === isTerm),
    );
    const listedTerms = goIds.map((id) => ontology.find(parseGoId(id) as string));
    const listedProteins = proteinIds.map((id) => resolveTyped(review, id).proteins);
    const termSets = [
      filter.under === undefined ? undefined : under([filter.under]),
      goIds.length === 0 ? undefined : under(listedTerms.filter((term) => term !== undefined)),
    ].filter((marks) => marks !== undefined);
    const aspect = filter.aspect && ASPECTS.indexOf(filter.aspect);
    const allowedTerms = new Uint8Array(aspects.length).fill(filter.terms ? 0 : 1);
    for (const term of filter.terms ?? []) allowedTerms[term] = 1;
    for (let term = 0; aspect !== undefined && term < aspects.length; term++)
      if (aspects[term] !== aspect) allowedTerms[term] = 0;
    for (const marks of termSets) for (let term = 0; term < marks.length; term++) allowedTerms[term] &= marks[term];
    const family = filter.familyOf === undefined ? undefined : new Set(review.project.family(filter.familyOf));
    const listed = proteinIds.length > 0 ? [...new Set(listedProteins.flat())] : this.everyProtein;
    const proteins = listed.filter((protein) => {
      return (
        (!family || family.has(protein)) &&
        (!filter.proteinState || review.state(protein) === filter.proteinState) &&
        (!filter.functionKnown || FUNCTIONS_KNOWN[this.index.functionsKnown[protein]] === filter.functionKnown)
      );
    });
    const unknownIds = [
      ...goIds.filter((_, i) => listedTerms[i] === undefined),
      ...proteinIds.filter((_, i) => listedProteins[i].length === 0),
    ];
    return { proteins, allowedTerms, unknownIds, namesTerms: goIds.length > 0 };
  }
}

export function searchWords(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean).slice(0, MAX_SEARCH_WORDS);
}

/** For each text, a bit for each word that it holds. */
function wordsFound(texts: string[], words: string[]): Int32Array {
  const found = new Int32Array(texts.length);
  words.forEach((word, bit) => {
    for (let i = 0; i < texts.length; i++) if (texts[i].includes(word)) found[i] |= 1 << bit;
  });
  return found;
}
