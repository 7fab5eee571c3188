// The GO terms of a GFF3 row, changed in place.
import { util } from '@gmod/gff';
import type { Aspect } from '../../../contract/review.ts';
import type { GeneTerm } from './annotated-gene.ts';
import { gffColumns } from './gff-features.ts';

export const TERM_QUALIFIERS: Record<Aspect, string> = { MF: 'go_function', BP: 'go_process', CC: 'go_component' };
const HOLDS_TERMS = /^(Ontology_term|Dbxref|db_xref|go_(function|process|component))$/i;

/** As NCBI writes a term in GFF3 and in the feature table: `ATP binding|0005524|18613950|IEA`. */
export function ncbiTerm({ name, goId, reference, evidence }: GeneTerm): string {
  return [name.replaceAll('|', ' '), goId.slice(3), /^PMID:(\d+)/.exec(reference)?.[1] ?? '', evidence].join('|');
}

function goIdIn(value: string): string | undefined {
  const digits = /^\s*GO(?::|%3A)(\d{7})|\|(\d{7})\|/i.exec(value)?.slice(1).find(Boolean);
  return digits && `GO:${digits}`;
}

export interface ChangedRow {
  text: string;
  added: string[];
  removed: string[];
  kept: string[];
}

/** The row's own terms stay unless they are rejected. With `onlyIfListed`, a row without any gets none. */
export function changeTerms(
  text: string,
  terms: GeneTerm[],
  isRejected: (goId: string) => boolean,
  onlyIfListed: boolean,
): ChangedRow {
  const cells = gffColumns(text) as string[];
  const attributes = cells[8]
    .split(';')
    .filter((pair) => /[^\s.]/.test(pair))
    .map((pair) => {
      const name = pair.split('=', 1)[0];
      return HOLDS_TERMS.test(name.trim()) ? { name, values: pair.slice(name.length + 1).split(',') } : { name: pair };
    });
  const own = [...new Set(attributes.flatMap(({ values = [] }) => values.flatMap((value) => goIdIn(value) ?? [])))];
  const removed = own.filter(isRejected);
  const fresh = onlyIfListed && own.length === 0 ? [] : [...new Map(terms.map((term) => [term.goId, term])).values()];
  const added = fresh.map(({ goId }) => goId).filter((goId) => !own.includes(goId));
  const change = { added, removed, kept: own.filter((goId) => !removed.includes(goId)) };
  if (added.length + removed.length === 0) return { text, ...change };
  const append = (name: string, goId: string, value: string): void => {
    const { values } = attributes.find((each) => each.values && each.name.trim() === name) ?? {};
    if (!values) attributes.push({ name, values: [value] });
    else if (!values.some((each) => goIdIn(each) === goId)) values.push(value);
  };
  // RefSeq lists each term twice, and the two lists must agree.
  const isListedTwice = attributes.some(({ name, values }) => values && name.trim().startsWith('go_'));
  for (const term of fresh) {
    append('Ontology_term', term.goId, term.goId);
    if (isListedTwice) append(TERM_QUALIFIERS[term.aspect], term.goId, util.escape(ncbiTerm(term)));
  }
  const pairs = attributes.flatMap(({ name, values }) => {
    const left = values?.filter((value) => value !== '' && !removed.includes(goIdIn(value) ?? ''));
    return !left ? name : left.length > 0 ? `${name}=${left}` : [];
  });
  return { text: cells.with(8, pairs.join(';') || '.').join('\t'), ...change };
}
