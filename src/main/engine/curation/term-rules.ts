import { sharedArray } from '../base/arrays.ts';
import { BIOLOGICAL_PROCESS, isRoot, MOLECULAR_FUNCTION } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { type TermUse, vagueTerms } from './vague-terms.ts';

/** Why a term may not stand in a GAF row. Index 0 means that it may. */
const RESTRICTIONS = ['', 'root', 'binding', 'grouping', 'taxon', 'selfBinding'] as const;
export type Restriction = Exclude<(typeof RESTRICTIONS)[number], ''>;

export const RESTRICTION_REASONS: Record<Restriction, string> = {
  root: 'it is a root of the ontology',
  binding: 'plain binding and protein binding say too little without a partner',
  grouping: 'GO marks it as not for direct annotation',
  taxon: 'GO does not allow it in this taxon',
  selfBinding: 'self-binding cannot be transferred from another protein',
};

const PLAIN_BINDING = ['GO:0005488', 'GO:0005515'];
/** The terms of GO's rule 46, and identical protein binding above them. */
const SELF_BINDING = ['GO:0042802', 'GO:0042803', 'GO:0043621', 'GO:0051260', 'GO:0051289', 'GO:0070207', 'GO:0032840'];
const COMPLEX = 'GO:0032991';

/** Relations in order of strength; the plain default is named apart. */
const FUNCTION_RELATIONS = ['enables', 'contributes_to'];
const PROCESS_RELATIONS = [
  'involved_in',
  ...['acts_upstream_of', 'acts_upstream_of_or_within'].flatMap((each) => [
    `${each}_positive_effect`,
    `${each}_negative_effect`,
    each,
  ]),
];
const LOCATION_RELATIONS = ['is_active_in', 'located_in', 'colocalizes_with'];

/** What GO's rules say about each term, for one organism. */
export class TermRules {
  /** For each term, an index into `RESTRICTIONS`. */
  readonly restrictions: Uint8Array;
  private readonly ontology: Ontology;
  private readonly complexes: Uint8Array;

  constructor(ontology: Ontology, forbidden: Uint8Array) {
    this.ontology = ontology;
    this.complexes = ontology.kindsOf([COMPLEX]);
    this.restrictions = sharedArray<Uint8Array>(Uint8Array, ontology.terms.length);
    const selfBinding = ontology.kindsOf(SELF_BINDING);
    const restrictionOf = (term: number): Restriction | '' => {
      const { id, subsets } = ontology.terms[term];
      if (forbidden[term]) return 'taxon';
      if (isRoot(ontology.graph, term)) return 'root';
      if (PLAIN_BINDING.includes(id)) return 'binding';
      if (subsets.includes('gocheck_do_not_annotate')) return 'grouping';
      return selfBinding[term] ? 'selfBinding' : '';
    };
    for (let term = 0; term < this.restrictions.length; term++)
      this.restrictions[term] = RESTRICTIONS.indexOf(restrictionOf(term));
  }

  restrictionOf(term: number): Restriction | undefined {
    return RESTRICTIONS[this.restrictions[term]] || undefined;
  }

  isAutomaticOnly(term: number): boolean {
    return this.ontology.terms[term].subsets.includes('gocheck_do_not_manually_annotate');
  }

  allowedRelations(term: number): string[] {
    const aspect = this.ontology.graph.aspects[term];
    if (aspect === MOLECULAR_FUNCTION) return FUNCTION_RELATIONS;
    if (aspect === BIOLOGICAL_PROCESS) return PROCESS_RELATIONS;
    return this.complexes[term] ? ['part_of'] : LOCATION_RELATIONS;
  }

  /** The strongest of the donor's relations that the term allows (rule 61), or else the default, `usual` if that is given. */
  relation(term: number, donorRelations: string[], usual?: string): string {
    const allowed = this.allowedRelations(term);
    const plain = [usual, 'located_in'].find((each) => each && allowed.includes(each)) ?? allowed[0];
    const given = donorRelations.map((each) => (allowed.includes(each) ? each : plain));
    return allowed.find((each) => given.includes(each)) ?? plain;
  }
}

/** GO's rules, and which terms are too general for a row that nobody has reviewed. That takes a reference's statistics. */
export class ExportRules extends TermRules {
  /** By term. */
  readonly vague: Uint8Array;

  constructor(ontology: Ontology, statistics: TermUse & { forbidden: Uint8Array }) {
    super(ontology, statistics.forbidden);
    this.vague = vagueTerms(ontology, statistics);
  }

  isVague(term: number): boolean {
    return this.vague[term] === 1;
  }
}
