// The GO Consortium's annotation rules, as its checker ontobio applies them or, where stricter, as their text has them.
import type { Citation } from '../../contract/inputs.ts';
import type { AnyGafRow } from '../formats/annotations/gaf-syntax.ts';
import { DEFAULT_GROUP } from '../genome/export-names.ts';
import { BIOLOGICAL_PROCESS, isRoot } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import type { TermRules } from './term-rules.ts';

export interface RuleCase extends AnyGafRow {
  ontology: Ontology;
  /** Undefined where the ontology has no live term for the id. */
  term: number | undefined;
  /** The term's own id, if the row has an outdated one. */
  liveId: string;
  /** Those of the row's organism. */
  rules: TermRules;
  /** The number of days since its date. */
  age: number;
}

export interface Rule<Case = RuleCase> {
  /** The last digits of the GORULE id. */
  rule: string;
  /** GO drops a row that fails it, and does not only warn. */
  drops: boolean;
  requirement: string;
  holds?: (row: Case) => boolean;
  /** Why some or all of it cannot be checked. */
  unchecked?: string;
}

type Cited = Pick<RuleCase, 'ontology' | 'term' | 'liveId' | 'evidence' | 'reference' | 'withFrom' | 'assignedBy'>;

const COMPUTED = /^(IEA|IS[SOAM]|IBA|RCA)$/;
const BY_SIMILARITY = /^IS[SOA]$/;
const BY_EXPERIMENT = /^(EXP|I(DA|PI|MP|GI|EP|GC|BD)|H(TP|DA|MP|GI|EP))$/;
const NEEDS_WITH_FROM = /^(IEA|ISM|IGI|HGI|IB[AD]|IRD)$/;
const TAKES_NO_WITH_FROM = /^(EXP|IEP|TAS|NAS|ND|HTP|HDA|HEP)$/;
const PAINT = 'GO_REF:0000033';
/** By their numbers, from GO's list of references. */
const OBSOLETE_REFERENCES = [
  1, 6, 10, 18, 19, 20, 23, 26, 29, 30, 31, 32, 35, 37, 38, 39, 40, 42, 45, 46, 48, 49, 53, 55, 56, 77, 82, 98, 99, 100,
  102, 103, 106, 112,
];
const PIPELINES = [2, 3, 4, 41, 43, 44, 104, 107, 108, 115, 116, 117, 118, 120];
/** The evidence codes of the references that describe one method. */
const REFERENCE_CODES: [references: number[], codes: RegExp][] = [
  [PIPELINES, /^IEA$/],
  [[15], /^ND$/],
  [[24], /^(IS[SOA]|IC)$/],
  [[33], /^(IB[AD]|IKR|IRD)$/],
  [[36, 111], /^IC$/],
];
const KINDS = {
  catalytic: ['GO:0003824'],
  complex: ['GO:0032991'],
  selfBinding: ['GO:0042803', 'GO:0051260', 'GO:0051289', 'GO:0070207', 'GO:0043621', 'GO:0032840'],
  interspecies: ['GO:0044419', 'GO:0043903', 'GO:0018995'],
};
const ROOT_RELATIONS = ['enables', 'involved_in', 'is_active_in'];

const marks = new WeakMap<Ontology, Record<string, Uint8Array>>();

function isKind({ ontology, term }: Cited, kind: keyof typeof KINDS): boolean {
  const known = marks.get(ontology) ?? {};
  marks.set(ontology, known);
  if (!known[kind]) {
    const own = ontology.kindsOf(KINDS[kind]);
    // The parts of an interaction between species count too. Parents come before their children.
    if (kind === 'interspecies')
      for (const [each, { isA, partOf, aspect }] of ontology.terms.entries())
        if (aspect === BIOLOGICAL_PROCESS && [...isA, ...partOf].some((parent) => own[parent])) own[each] = 1;
    known[kind] = own;
  }
  return term !== undefined && known[kind][term] === 1;
}

const isPlainBinding = ({ liveId }: Cited): boolean => liveId === 'GO:0005488' || liveId === 'GO:0005515';
const isIn = ({ ontology, term }: Cited, subset: string): boolean =>
  term !== undefined && ontology.terms[term].subsets.includes(subset);
const aspectOf = ({ ontology, term }: Cited): number | undefined =>
  term === undefined ? undefined : ontology.graph.aspects[term];
const isOnRoot = ({ ontology, term }: Cited): boolean => term !== undefined && isRoot(ontology.graph, term);
const namesItself = (row: RuleCase): boolean => row.withFrom.includes(`${row.database}:${row.id}`);
const referencesOf = (row: Cited): string[] => row.reference.split('|').filter(Boolean);
const goReferences = (row: Cited): number[] =>
  referencesOf(row).flatMap((id) => (id.startsWith('GO_REF:') ? Number(id.slice(7)) : []));
const termsOf = (row: RuleCase): string[] => [row.goId, ...row.withFrom.filter((id) => id.startsWith('GO:'))];
/** GO's own pipelines have evidence classes of their own, which ontobio does not let expire. */
const expires = (row: RuleCase): boolean =>
  row.evidence === 'IEA' && !goReferences(row).some((number) => PIPELINES.includes(number));
const breaksTaxon = (row: RuleCase): boolean =>
  !row.isNegated && row.term !== undefined && row.rules.restrictionOf(row.term) === 'taxon';

const drop = <Case>(rule: string, requirement: string, holds: (row: Case) => boolean): Rule<Case> => ({
  rule,
  drops: true,
  requirement,
  holds,
});
const warn = <Case>(rule: string, requirement: string, holds: (row: Case) => boolean): Rule<Case> => ({
  rule,
  drops: false,
  requirement,
  holds,
});

/** Those that concern only a term and its evidence. */
const CITATION_RULES: Rule<Cited>[] = [
  warn(
    '05',
    'No computational evidence directly on binding or protein binding',
    (row) => !(COMPUTED.test(row.evidence) && isPlainBinding(row)),
  ),
  drop(
    '06',
    'IEP and HEP support only a biological process',
    (row) => !/^[IH]EP$/.test(row.evidence) || row.assignedBy === 'GOC' || aspectOf(row) === BIOLOGICAL_PROCESS,
  ),
  warn('07', 'No IPI on a catalytic activity', (row) => !(row.evidence === 'IPI' && isKind(row, 'catalytic'))),
  warn(
    '08',
    'Nothing directly on terms marked as not for annotation',
    (row) =>
      !isIn(row, 'gocheck_do_not_annotate') &&
      (row.evidence === 'IEA' || !isIn(row, 'gocheck_do_not_manually_annotate')),
  ),
  drop('11', 'A root takes only ND, and ND only a root', (row) => isOnRoot(row) === (row.evidence === 'ND')),
  drop(
    '16',
    'IC names another GO term in With/From',
    (row) => row.evidence !== 'IC' || row.withFrom.some((id) => id.startsWith('GO:') && id !== row.liveId),
  ),
  warn('17', 'IDA has no With/From', (row) => row.evidence !== 'IDA' || row.withFrom.length === 0),
  warn('18', 'IPI has a With/From', (row) => row.evidence !== 'IPI' || row.withFrom.length > 0),
  drop(
    '26',
    'IBA comes only from PAINT',
    (row) => row.evidence !== 'IBA' || /GO_REF:0000033|PMID:21873635/.test(row.reference),
  ),
  drop('30', 'No obsolete GO_REF', (row) => !goReferences(row).some((number) => OBSOLETE_REFERENCES.includes(number))),
  warn('33', 'One reference is a PMID, PMC id, DOI or GO_REF', (row) =>
    referencesOf(row).some((id) => /^(PMID|PMC(ID)?|DOI|GO_REF):/i.test(id)),
  ),
  drop(
    '37',
    `IBA is assigned by GO_Central, with ${PAINT}`,
    (row) => row.evidence !== 'IBA' || (row.assignedBy === 'GO_Central' && referencesOf(row).includes(PAINT)),
  ),
  warn(
    '43',
    'Evidence code, reference and With/From agree',
    (row) =>
      REFERENCE_CODES.every(
        ([numbers, codes]) => codes.test(row.evidence) || !goReferences(row).some((number) => numbers.includes(number)),
      ) && !(row.withFrom.length > 0 ? TAKES_NO_WITH_FROM : NEEDS_WITH_FROM).test(row.evidence),
  ),
  warn(
    '55',
    'One reference for each prefix',
    (row) => new Set(referencesOf(row).map((id) => id.split(':')[0])).size === referencesOf(row).length,
  ),
  warn(
    '63',
    'ISS, ISA and ISO have a With/From',
    (row) => !BY_SIMILARITY.test(row.evidence) || row.withFrom.length > 0,
  ),
  warn('65', 'No terms that GO plans to make obsolete', (row) => !isIn(row, 'gocheck_obsoletion_candidate')),
];

const ROW_RULES: Rule[] = [
  drop('02', 'No NOT on binding or protein binding', (row) => !(row.isNegated && isPlainBinding(row))),
  drop(
    '13',
    'Taxon constraints hold for inferred terms',
    (row) => BY_EXPERIMENT.test(row.evidence) || !breaksTaxon(row),
  ),
  warn('13', 'Taxon constraints hold for experiments', (row) => !BY_EXPERIMENT.test(row.evidence) || !breaksTaxon(row)),
  warn(
    '15',
    'A second taxon is another species, on a term for an interaction between species',
    (row) => row.otherTaxon === undefined || (row.otherTaxon !== row.taxon && isKind(row, 'interspecies')),
  ),
  drop(
    '20',
    'No obsolete term without one replacement',
    (row) => !termsOf(row).some((id) => row.ontology.retired.get(id) === null),
  ),
  warn(
    '20',
    'No alternate or replaced ids',
    (row) => !termsOf(row).some((id) => typeof row.ontology.retired.get(id) === 'number'),
  ),
  { rule: '22', drops: true, requirement: 'No retracted publication', unchecked: "it needs GO's list of retractions" },
  drop('27', 'Ids hold only letters, digits and . : _ -', (row) =>
    [`${row.database}:${row.id}`, row.goId, ...referencesOf(row), ...row.withFrom].every((id) =>
      /^doi:|^[\w.:-]+$/i.test(id),
    ),
  ),
  warn('27', 'The terms are in this release of GO', (row) =>
    termsOf(row).every((id) => row.ontology.retired.has(id) || row.ontology.find(id) !== undefined),
  ),
  {
    ...warn(
      '27',
      `Prefix and group are registered with GO; “${DEFAULT_GROUP}” is not`,
      (row: RuleCase) => ![row.database, row.assignedBy].includes(DEFAULT_GROUP),
    ),
    unchecked: "other names need GO's registry",
  },
  warn(
    '28',
    "The aspect is the term's",
    (row) => row.term === undefined || row.aspect === 'FPC'[aspectOf(row) as number],
  ),
  drop('29', 'IEA is less than three years old', (row) => !expires(row) || row.age <= 3 * 365),
  warn('29', 'IEA is less than a year old', (row) => !expires(row) || row.age <= 365 || row.age > 3 * 365),
  drop(
    '39',
    'A complex is not annotated to a complex',
    (row) => !((row.database === 'ComplexPortal' || row.type === 'protein_complex') && isKind(row, 'complex')),
  ),
  drop('42', 'IKR comes with NOT', (row) => row.evidence !== 'IKR' || row.isNegated),
  warn('46', 'Self-binding terms name the protein itself', (row) => !isKind(row, 'selfBinding') || namesItself(row)),
  warn('50', 'ISS, ISA and ISO name another protein', (row) => !BY_SIMILARITY.test(row.evidence) || !namesItself(row)),
  {
    rule: '58',
    drops: false,
    requirement: "Extensions follow GO's patterns",
    unchecked: "it needs GO's list of patterns",
  },
  warn('59', 'The row has a relation, which GO otherwise adds', (row) => row.relation !== ''),
  warn('61', 'The relation suits the term', (row) => {
    if (row.relation === '' || row.term === undefined) return true;
    return isOnRoot(row)
      ? row.relation === ROOT_RELATIONS[aspectOf(row) as number]
      : row.rules.allowedRelations(row.term).includes(row.relation);
  }),
  {
    rule: '64',
    drops: true,
    requirement: "No TreeGrafter rows for GO's reference species",
    unchecked: "it needs GO's list of those species",
  },
];

export const GO_RULES: Rule[] = [...CITATION_RULES, ...ROW_RULES].sort((a, b) => a.rule.localeCompare(b.rule));

/** Why GO would drop a row with this term and citation, if it would. */
export function citationProblem(
  ontology: Ontology,
  term: number,
  { evidence, reference, withFrom }: Citation,
): string | undefined {
  const row = {
    ontology,
    term,
    liveId: ontology.terms[term].id,
    evidence,
    reference,
    withFrom: withFrom.split(/[|,]/).filter(Boolean),
    assignedBy: '',
  };
  const broken = CITATION_RULES.find(({ drops, holds }) => drops && !holds?.(row));
  return (
    broken && `GO would drop ${evidence} on ${row.liveId}. Its rule ${Number(broken.rule)} is: ${broken.requirement}.`
  );
}
