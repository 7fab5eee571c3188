import type { GafRow } from '../formats/gaf.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { DEFAULT_GROUP, ISS_REFERENCE, NEEDS_WITH_FROM, REFERENCE_PATTERN, TAKES_NO_WITH_FROM } from './citations.ts';
import type { Bar, TermRules } from './term-rules.ts';

export interface GoRule {
  /** The last digits of its GORULE id. */
  rule: string;
  requirement: string;
  holds(row: GafRow, term: number): boolean;
}

/** The annotation rules of the GO Consortium that can be checked offline, on rows with live terms. */
export function goRules(ontology: Ontology, rules: TermRules): GoRule[] {
  const lacks =
    (bar: Bar): GoRule['holds'] =>
    (_, term) =>
      rules.barOf(term) !== bar;
  const namesItself = (row: GafRow): boolean => row.withFrom.includes(`${row.database}:${row.id}`);
  const hasRightWithFrom = ({ evidence, withFrom }: GafRow): boolean =>
    !(withFrom.length > 0 ? TAKES_NO_WITH_FROM : NEEDS_WITH_FROM).includes(evidence);
  const table: [string, string, GoRule['holds']][] = [
    [
      '01',
      'Ids have no pipes or spaces, and With/From is given where required',
      (row) => !/[|\s]/.test(row.id + row.symbol) && hasRightWithFrom(row),
    ],
    ['05', 'No computational evidence directly on binding or protein binding', lacks('binding')],
    ['08', 'Nothing directly on terms marked as not for annotation', lacks('grouping')],
    ['11', 'Nothing directly on a root', lacks('root')],
    ['13', "The reference's taxon constraints hold", lacks('taxon')],
    ['20', 'No alternate or obsolete ids', (row, term) => ontology.terms[term].id === row.goId],
    ['26', 'IBA comes only from PAINT', (row) => row.evidence !== 'IBA'],
    [
      '27',
      `Prefix and group are registered with GO (“${DEFAULT_GROUP}” is not; others cannot be checked offline)`,
      (row) => ![row.database, row.assignedBy].includes(DEFAULT_GROUP),
    ],
    ['30', 'The reference is one PMID, DOI or GO_REF', (row) => REFERENCE_PATTERN.test(row.reference)],
    [
      '43',
      'Evidence code and reference agree',
      (row) => row.reference !== ISS_REFERENCE || /^IS[SOA]$/.test(row.evidence),
    ],
    [
      '46',
      'Self-binding terms name the protein itself',
      (row, term) => rules.barOf(term) !== 'selfBinding' || namesItself(row),
    ],
    ['50', 'ISS, ISA and ISO name another protein', (row) => !/^IS[SOA]$/.test(row.evidence) || !namesItself(row)],
    ['61', 'The relation suits the term', (row, term) => rules.allowedRelations(term).includes(row.relation)],
    [
      '65',
      'No terms that GO plans to make obsolete',
      (_, term) => !ontology.terms[term].subsets.includes('gocheck_obsoletion_candidate'),
    ],
  ];
  return table.map(([rule, requirement, holds]) => ({ rule, requirement, holds }));
}
