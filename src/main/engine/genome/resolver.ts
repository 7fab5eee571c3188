// The one place where an id from a user or another tool is matched to a genome's proteins.
import { createHash } from 'node:crypto';
import { quote } from '../base/errors.ts';
import { bareId, joinKey, parseUniProtId } from '../formats/text/identifiers.ts';
import type { Genome, GenomeProtein } from './genome.ts';

export interface Resolution {
  /** A gene's id names all its isoforms, and an accession all identical copies. Empty if there is a problem. */
  proteins: number[];
  /** Completes "The id …". */
  problem?: string;
}

export const UNKNOWN: Resolution = { proteins: [], problem: 'is not in the project' };
/** In `g1.2` the number is an isoform or another gene, so only the accessions of databases lose theirs. */
const VERSIONED = /^([A-Z]{1,2}_?\d{5,}|[A-Z]{2}_\d+|[A-Z]{3,}\d{2,})\.\d{1,2}$/;

const withoutVersion = (id: string): string => VERSIONED.exec(id)?.[1] ?? id;
/** `UniProtKB:P47384`, `ref|WP_1.1|` and the like. */
const withoutDatabase = (id: string): string =>
  id
    .replace(/^lcl\|.+_(?:prot|cds)_(.+)_\d+$/, '$1')
    .replace(/^[A-Za-z][\w.-]*:(?=.)/, '')
    .replace(/^(?:gi\|\d+\|)?(?:ref|gb|emb|dbj)\|([^|]+)\|.*$/, '$1');

/** Phytozome and VEuPathDB name a protein after its transcript. */
const withoutProteinSuffix = (id: string): string => id.replace(/(\.p|-p1)$/, '');
const withoutNumber = (id: string): string => id.replace(/\.\d{1,2}$/, '');

/** The ids of a protein, from the surest kind to the least. An id is looked for in the next kind only if this has none. */
const KINDS: ((protein: GenomeProtein, gene: string) => (string | undefined)[])[] = [
  ({ id, accession }) => [joinKey(id), accession],
  ({ exportId }) => [exportId],
  ({ transcript }) => [transcript],
  (_, gene) => [gene],
  ({ id, aliases = [] }) => [
    ...aliases,
    bareId(withoutDatabase(id)),
    withoutProteinSuffix(id),
    parseUniProtId(id)?.entryName,
    ...(/^jgi\|/.test(id) ? id.split('|').slice(2) : []),
  ],
  ({ geneAliases = [] }) => geneAliases,
];

/** Every id that a protein goes by in the input. */
export const idsOf = (protein: GenomeProtein): string[] =>
  [...KINDS.flatMap((kind) => kind(protein, protein.gene ?? '')), protein.locusTag, protein.symbol].flatMap(
    (id) => id || [],
  );

type Index = Map<string, number[]>;

export class Resolver {
  private readonly genome: Genome;
  private readonly editedSymbols: () => Map<number, string>;
  private readonly indexes = new Map<string, Index>();

  /** `editedSymbols` gives a curator's, by protein. An empty one was removed. */
  constructor(genome: Genome, editedSymbols = (): Map<number, string> => new Map()) {
    this.genome = genome;
    this.editedSymbols = editedSymbols;
  }

  /** Never guesses: an id that could mean either of two genes names none. */
  resolve(text: string): Resolution {
    const id = joinKey(text.trim().replace(/^>/, '').split(/\s/, 1)[0]);
    const spellings = [...new Set([id, bareId(id), bareId(joinKey(withoutDatabase(id))), withoutProteinSuffix(id)])];
    const attempts = [
      () => this.lookUp('exact', spellings, (each) => each),
      () => this.lookUp('unversioned', spellings, withoutVersion),
      // A number that only one side has can be nothing but a version or the only isoform.
      () =>
        this.ownIds.get(withoutNumber(id)) ??
        this.index('unnumbered', (protein) => [withoutNumber(protein.id)]).get(id),
      () => this.withSymbol('symbol', id, (each) => each),
      () => this.lookUp('lower case', spellings, (each) => withoutVersion(each.toUpperCase())),
      () => this.withSymbol('lower-case symbol', id, (each) => each.toUpperCase()),
    ];
    for (const attempt of attempts) {
      const found = attempt();
      if (found) return this.judge(found, spellings);
    }
    return UNKNOWN;
  }

  /** The one protein that an id names, if it names just one or is that protein's own. */
  findProtein(id: string): number | undefined {
    const [own] = this.ownIds.get(joinKey(id)) ?? [];
    if (own !== undefined) return own;
    const { proteins } = this.resolve(id);
    return proteins.length === 1 ? proteins[0] : undefined;
  }

  /** By the MD5 of a sequence, which InterProScan gives. */
  withChecksum(md5: string): number[] {
    return this.index('checksum', ({ sequence }) => [checksumOf(sequence)]).get(md5.toLowerCase()) ?? [];
  }

  private get ownIds(): Index {
    return this.index('own', (protein) => [joinKey(protein.id)]);
  }

  private lookUp(name: string, spellings: string[], keyOf: (id: string) => string): number[] | undefined {
    for (const spelling of spellings) {
      for (const [i, kind] of KINDS.entries()) {
        const found = this.index(`${name} ${i}`, (...protein) => kind(...protein).map((id) => id && keyOf(id))).get(
          keyOf(spelling),
        );
        if (found) return found;
      }
    }
  }

  /** A symbol of the input that a curator has replaced still names its gene, until another gene takes it. */
  private withSymbol(name: string, id: string, keyOf: (id: string) => string): number[] | undefined {
    const { genome } = this;
    const key = keyOf(id);
    const given = this.index(name, ({ symbol }) => [symbol && keyOf(symbol)]).get(key);
    const edited = this.editedSymbols();
    const isEdited = (protein: number): boolean => genome.geneOf(protein).proteins.some((each) => edited.has(each));
    const bearers = new Set([
      ...edited
        .entries()
        .flatMap(([protein, symbol]) => (symbol && keyOf(symbol) === key ? genome.geneOf(protein).proteins : [])),
      ...(given?.filter((protein) => !isEdited(protein)) ?? []),
    ]);
    return bearers.size > 0 ? [...bearers] : given;
  }

  private judge(found: number[], spellings: string[]): Resolution {
    const { genome } = this;
    const genes = [...new Set(found.map((protein) => genome.geneOf(protein).id))];
    const [{ sequence, accession }] = found.map((protein) => genome.proteins[protein]);
    const isAccession = spellings.some(
      (each) => withoutVersion(each.toUpperCase()) === withoutVersion(`${accession}`.toUpperCase()),
    );
    if (genes.length === 1 || (isAccession && found.every((protein) => genome.proteins[protein].sequence === sequence)))
      return { proteins: found };
    // Of different proteins under one accession, the first has kept it as its id.
    const own = found.filter((protein) => spellings.includes(genome.proteins[protein].id));
    if (own.length === 1) return { proteins: own };
    return {
      proteins: [],
      problem: `could be any of ${genes.length} genes, such as ${quote(genes[0])} and ${quote(genes[1])}`,
    };
  }

  private index(name: string, keysOf: (typeof KINDS)[number]): Index {
    let index = this.indexes.get(name);
    if (index) return index;
    index = new Map();
    for (const [number, protein] of this.genome.proteins.entries())
      for (const key of new Set(keysOf(protein, this.genome.geneOf(number).id)))
        if (key && !index.get(key)?.push(number)) index.set(key, [number]);
    this.indexes.set(name, index);
    return index;
  }
}

export function checksumOf(sequence: string): string {
  return createHash('md5').update(sequence).digest('hex');
}
