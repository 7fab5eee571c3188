import { setImmediate } from 'node:timers/promises';
import type { GeneColumn, GeneLabel, GenePage, GeneQuery, GeneRow } from '../../../contract/genome.ts';
import { KNOWLEDGE, type Knowledge, NO_NAME } from '../../../contract/names.ts';
import { FUNCTIONS_KNOWN, isDecided, STATUSES } from '../../../contract/review.ts';
import { chunks } from '../../base/arrays.ts';
import type { Rulings } from '../../curation/decisions.ts';
import type { Gene } from '../../genome/genome.ts';
import { chooseRows } from '../export/annotations.ts';
import { labelTerm } from '../review/describe.ts';
import { searchWords } from '../review/filter.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import type { SuggestionIndex } from '../review/suggestion-index.ts';
import { bestHitOf, knowledgeOfGene, namesOfGene, termsOfGene } from './gene-summary.ts';

/** Genes named between two chances for other calls to be heard: a few milliseconds' work. */
const GENES_PER_TURN = 32;
const NAMED_COLUMNS: (GeneColumn | undefined)[] = ['symbol', 'product', 'identity'];
const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

interface Named extends Pick<GeneRow, 'bestHit'> {
  label: GeneLabel;
  /** Those that the names rest on. A decision replaces them. */
  rulings: Rulings[];
}

/** A project's genes, filtered and sorted. Names take a gene's hits and scores, so each is worked out only once. */
export class GeneList {
  private readonly review: Review;
  private readonly index: SuggestionIndex;
  private readonly named = new Map<Gene, Named>();
  private naming: Promise<void> | undefined;
  private last: { key: string; genes: Gene[] } | undefined;

  constructor(review: Review, index: SuggestionIndex) {
    this.review = review;
    this.index = index;
  }

  get genes(): Gene[] {
    return genomeOf(this.review.project).genes;
  }

  async page(query: GeneQuery, offset: number, limit: number, signal: AbortSignal): Promise<GenePage> {
    const found = await this.find(query, signal);
    // Begun now, so that the names are ready when a search or a sort needs them all.
    this.nameAll(signal).catch(() => {});
    return { total: found.length, rows: found.slice(offset, offset + limit).map((gene) => this.row(gene)) };
  }

  async find({ text, knowledge, sort }: GeneQuery, signal: AbortSignal): Promise<Gene[]> {
    const words = searchWords(text);
    if (words.length > 0 || NAMED_COLUMNS.includes(sort?.column)) await this.nameAll(signal);
    const key = JSON.stringify([words, knowledge, sort, this.review.history.nextId]);
    if (this.last?.key === key) return this.last.genes;
    const ofClass = this.genes.filter((gene) => !knowledge || this.knowledgeOf(gene) === knowledge);
    const found = words.length > 0 ? ofClass.filter(this.searcher(words)) : ofClass;
    this.last = { key, genes: sort ? this.sorted(found, sort) : found };
    return this.last.genes;
  }

  label(gene: Gene): GeneLabel {
    return this.name(gene).label;
  }

  knowledgeOf({ proteins }: Gene): Knowledge {
    const { functionsKnown } = this.index;
    return knowledgeOfGene(
      this.review,
      proteins.map((protein) => ({ protein, known: FUNCTIONS_KNOWN[functionsKnown[protein]] })),
    );
  }

  termsOf({ proteins }: Gene): number[] {
    const rows = proteins.flatMap((protein) => this.index.exported[protein]);
    return termsOfGene(this.review.project.ontology.graph, rows);
  }

  private row(gene: Gene): GeneRow {
    const { label, bestHit } = this.name(gene);
    const terms = this.termsOf(gene).map((term) => labelTerm(this.review, term));
    return { ...label, bestHit, terms, knowledge: this.knowledgeOf(gene), undecided: this.undecided(gene) };
  }

  private undecided({ proteins }: Gene): number {
    const { index } = this;
    const rows = proteins.flatMap((protein) => index.rowsOf(protein));
    return rows.filter((row) => !isDecided(STATUSES[index.statuses[row]])).length;
  }

  private name(gene: Gene): Named {
    const { review } = this;
    const { id, proteins } = gene;
    const known = this.named.get(gene);
    if (known?.rulings.every((each, i) => each === review.rulings(proteins[i]))) return known;
    const isoforms = proteins.map((protein) => chooseRows(review, protein));
    const { product, symbol } = namesOfGene(review, isoforms);
    const hit = bestHitOf(review, proteins);
    const named = {
      label: {
        id,
        proteins: proteins.map((protein) => review.project.proteins[protein].fastaId),
        symbol: symbol?.value ?? '',
        product: product.value,
        confidence: product.confidence,
      },
      bestHit: hit && { name: hit.name, xref: hit.xref, identity: hit.identity },
      rulings: isoforms.map(({ curated }) => curated.rulings),
    };
    this.named.set(gene, named);
    return named;
  }

  private nameAll(signal: AbortSignal): Promise<void> {
    const work = async (): Promise<void> => {
      for (const some of chunks(this.genes, GENES_PER_TURN)) {
        await setImmediate(undefined, { signal });
        for (const gene of some) this.name(gene);
      }
    };
    this.naming ??= work().catch((error) => {
      this.naming = undefined;
      throw error;
    });
    return this.naming;
  }

  private searcher(words: string[]): (gene: Gene) => boolean {
    const { ontology, termNames } = this.review.project;
    const termTexts: string[] = [];
    const textOf = (term: number): string => {
      termTexts[term] ??= `${ontology.terms[term].id} ${termNames[term]}`.toLowerCase();
      return termTexts[term];
    };
    return (gene) => {
      const { id, proteins, symbol, product } = this.label(gene);
      const own = `${id} ${proteins.join(' ')} ${symbol} ${product}`.toLowerCase();
      const inTerms = (word: string): boolean =>
        gene.proteins.some((protein) => this.index.exported[protein].some(({ term }) => textOf(term).includes(word)));
      return words.every((word) => own.includes(word) || inTerms(word));
    };
  }

  /** Genes with nothing in the column come last either way. */
  private sorted(genes: Gene[], { column, isDescending }: NonNullable<GeneQuery['sort']>): Gene[] {
    const values: Record<GeneColumn, (gene: Gene) => string | number | undefined> = {
      id: ({ id }) => id,
      symbol: (gene) => this.label(gene).symbol || undefined,
      product: (gene) => (this.label(gene).product === NO_NAME ? undefined : this.label(gene).product),
      knowledge: (gene) => KNOWLEDGE.indexOf(this.knowledgeOf(gene)),
      terms: (gene) => this.termsOf(gene).length,
      identity: (gene) => this.name(gene).bestHit?.identity,
      undecided: (gene) => this.undecided(gene),
    };
    const keys = genes.map(values[column]);
    const compare = (a: string | number | undefined, b: typeof a): number => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      const order = typeof a === 'number' ? a - (b as number) : collator.compare(a, b as string);
      return isDescending ? -order : order;
    };
    return [...genes.keys()].sort((a, b) => compare(keys[a], keys[b])).map((i) => genes[i]);
  }
}
