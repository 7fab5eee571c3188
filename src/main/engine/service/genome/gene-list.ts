import {
  type GeneColumn,
  type GeneLabel,
  type GenePage,
  type GeneQuery,
  type GeneRow,
  needsNames,
} from '../../../contract/genome.ts';
import { KNOWLEDGE, type Knowledge, NO_NAME } from '../../../contract/names.ts';
import { FUNCTIONS_KNOWN, isDecided, STATUSES } from '../../../contract/review.ts';
import type { Rulings } from '../../curation/decisions.ts';
import type { Gene } from '../../genome/genome.ts';
import { chooseRows } from '../export/annotations.ts';
import { labelTerm } from '../review/describe.ts';
import { searchWords } from '../review/filter.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import type { SuggestionIndex } from '../review/suggestion-index.ts';
import { bestHitOf, knowledgeOfGene, namesOfGene, termsOfGene } from './gene-summary.ts';
import { Scan } from './scan.ts';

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
  private scan: Scan<Gene> | undefined;
  private last: { key: string; genes: Gene[] } | undefined;

  constructor(review: Review, index: SuggestionIndex) {
    this.review = review;
    this.index = index;
  }

  get genes(): Gene[] {
    return genomeOf(this.review.project).genes;
  }

  /** Until it is done, a search or a sort knows only the input's names of the genes that it has not reached. */
  get naming(): Scan<Gene> {
    this.scan ??= new Scan(this.genes, (gene) => this.name(gene));
    return this.scan;
  }

  page(query: GeneQuery, offset: number, limit: number): GenePage {
    const found = this.find(query);
    return { total: found.length, rows: found.slice(offset, offset + limit).map((gene) => this.row(gene)) };
  }

  find(query: GeneQuery): Gene[] {
    const { text, knowledge, sort } = query;
    const words = searchWords(text);
    const key = JSON.stringify([
      words,
      knowledge,
      sort,
      this.review.history.nextId,
      needsNames(query) && this.naming.done,
    ]);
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

  private labelSoFar(gene: Gene): Omit<GeneLabel, 'id' | 'confidence'> {
    if (this.named.has(gene)) return this.label(gene);
    const own = gene.proteins.map((protein) => this.review.project.proteins[protein]);
    return { proteins: own.map(({ fastaId }) => fastaId), symbol: own[0].symbol, product: own[0].name || NO_NAME };
  }

  private searcher(words: string[]): (gene: Gene) => boolean {
    const { ontology, termNames } = this.review.project;
    const termTexts: string[] = [];
    const textOf = (term: number): string => {
      termTexts[term] ??= `${ontology.terms[term].id} ${termNames[term]}`.toLowerCase();
      return termTexts[term];
    };
    return (gene) => {
      const { proteins, symbol, product } = this.labelSoFar(gene);
      const own = `${gene.id} ${proteins.join(' ')} ${symbol} ${product}`.toLowerCase();
      const inTerms = (word: string): boolean =>
        gene.proteins.some((protein) => this.index.exported[protein].some(({ term }) => textOf(term).includes(word)));
      return words.every((word) => own.includes(word) || inTerms(word));
    };
  }

  /** Genes with nothing in the column come last either way. */
  private sorted(genes: Gene[], { column, isDescending }: NonNullable<GeneQuery['sort']>): Gene[] {
    const values: Record<GeneColumn, (gene: Gene) => string | number | undefined> = {
      id: ({ id }) => id,
      symbol: (gene) => this.labelSoFar(gene).symbol || undefined,
      product: (gene) => (this.labelSoFar(gene).product === NO_NAME ? undefined : this.labelSoFar(gene).product),
      knowledge: (gene) => KNOWLEDGE.indexOf(this.knowledgeOf(gene)),
      terms: (gene) => this.termsOf(gene).length,
      identity: (gene) => this.named.get(gene)?.bestHit?.identity,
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
