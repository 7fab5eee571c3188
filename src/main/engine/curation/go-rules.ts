import type { RuleResult } from '../../contract/views.ts';
import type { GafRow } from '../formats/annotations/gaf.ts';
import { isRoot } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { DEFAULT_GROUP, ISS_REFERENCE, NEEDS_WITH_FROM, REFERENCE_PATTERN, TAKES_NO_WITH_FROM } from './citations.ts';
import { ASPECT_LETTERS } from './gaf-rows.ts';
import type { TermRules } from './term-rules.ts';

interface Case extends GafRow {
  term: number;
  ontology: Ontology;
  rules: TermRules;
  /** The term's own id, if the row has an outdated one. */
  liveId: string;
}

const COMPUTED = /^(IEA|IS[SOAM]|IBA|RCA)$/;
const BY_SIMILARITY = /^IS[SOA]$/;
const PAINT = /GO_REF:0000033|PMID:21873635/;

const isPlainBinding = ({ liveId }: Case): boolean => liveId === 'GO:0005488' || liveId === 'GO:0005515';
const isIn = ({ ontology, term }: Case, subset: string): boolean => ontology.terms[term].subsets.includes(subset);
const namesItself = (row: Case): boolean => row.withFrom.includes(`${row.database}:${row.id}`);
const referencesOf = (row: Case): string[] => row.reference.split('|');

/** The last digits of the GORULE id, whether GO drops the row, the requirement and its test. */
const RULES: [string, boolean, string, (row: Case) => boolean][] = [
  [
    '01',
    true,
    'The required columns are filled and well formed, and ids have no pipes or spaces',
    (row) =>
      [row.database, row.symbol, row.reference, row.taxon, row.date, row.assignedBy].every(Boolean) &&
      !/[|\s]/.test(row.id) &&
      !row.symbol.includes('|'),
  ],
  ['02', true, 'No NOT on binding or protein binding', (row) => !(row.isNegated && isPlainBinding(row))],
  [
    '05',
    false,
    'No computational evidence directly on binding or protein binding',
    (row) => !(COMPUTED.test(row.evidence) && isPlainBinding(row)),
  ],
  [
    '08',
    false,
    'Nothing directly on terms marked as not for annotation',
    (row) => !isIn(row, 'gocheck_do_not_annotate'),
  ],
  [
    '11',
    true,
    'A root takes only ND, and ND only a root',
    (row) => isRoot(row.ontology.graph, row.term) === (row.evidence === 'ND'),
  ],
  [
    '13',
    true,
    'The known taxon constraints hold',
    (row) => row.isNegated || row.rules.restrictionOf(row.term) !== 'taxon',
  ],
  ['20', false, 'No alternate or replaced ids', (row) => row.liveId === row.goId],
  ['26', true, 'IBA comes only from PAINT', (row) => row.evidence !== 'IBA' || PAINT.test(row.reference)],
  [
    '27',
    false,
    `Prefix and group are registered with GO (“${DEFAULT_GROUP}” is not; others cannot be checked offline)`,
    (row) => ![row.database, row.assignedBy].includes(DEFAULT_GROUP),
  ],
  [
    '28',
    false,
    "The aspect is the term's",
    (row) => row.aspect === ASPECT_LETTERS[row.ontology.graph.aspects[row.term]],
  ],
  [
    '30',
    true,
    'The reference is a PMID, DOI or GO_REF',
    (row) => referencesOf(row).some((each) => REFERENCE_PATTERN.test(each.replace(/^doi:/, 'DOI:'))),
  ],
  [
    '43',
    false,
    'Evidence code, reference and With/From agree',
    ({ evidence, reference, withFrom }) =>
      (reference !== ISS_REFERENCE || BY_SIMILARITY.test(evidence)) &&
      !(withFrom.length > 0 ? TAKES_NO_WITH_FROM : NEEDS_WITH_FROM).includes(evidence),
  ],
  [
    '46',
    false,
    'Self-binding terms name the protein itself',
    (row) => row.rules.restrictionOf(row.term) !== 'selfBinding' || namesItself(row),
  ],
  [
    '50',
    false,
    'ISS, ISA and ISO name another protein',
    (row) => !BY_SIMILARITY.test(row.evidence) || !namesItself(row),
  ],
  [
    '55',
    false,
    'One reference for each prefix',
    (row) => new Set(referencesOf(row).map((each) => each.split(':')[0])).size === referencesOf(row).length,
  ],
  [
    '61',
    false,
    'The relation suits the term',
    (row) => row.relation === '' || row.rules.allowedRelations(row.term).includes(row.relation),
  ],
  ['65', false, 'No terms that GO plans to make obsolete', (row) => !isIn(row, 'gocheck_obsoletion_candidate')],
];

/** Counts the rows that break the GO Consortium's annotation rules, as far as those can be checked offline. */
export class RuleCheck {
  private readonly ontology: Ontology;
  private readonly known = RULES.map(
    ([rule, drops, requirement]): RuleResult => ({ rule, drops, requirement, failures: 0 }),
  );
  private readonly live: RuleResult = {
    rule: '20',
    drops: true,
    requirement: 'The term is live in this GO release, or has one replacement',
    failures: 0,
  };

  constructor(ontology: Ontology) {
    this.ontology = ontology;
  }

  get results(): RuleResult[] {
    return [...this.known, this.live].sort((a, b) => a.rule.localeCompare(b.rule));
  }

  /** `rules` are those of the row's organism. */
  check(row: GafRow, rules: TermRules, describe: () => string): void {
    const { ontology } = this;
    const term = ontology.find(row.goId);
    if (term === undefined) {
      fail(this.live, describe);
      return;
    }
    const own = { ...row, term, ontology, rules, liveId: ontology.terms[term].id };
    for (const [i, [, , , holds]] of RULES.entries()) if (!holds(own)) fail(this.known[i], describe);
  }

  /** A row that cannot even be read. */
  refuse(cause: string): void {
    fail(this.known[0], () => cause);
  }
}

function fail(result: RuleResult, describe: () => string): void {
  result.failures++;
  result.example ??= describe();
}
