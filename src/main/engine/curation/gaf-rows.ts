import type { Citation, ExportSettings } from '../../contract/inputs.ts';
import { REVIEWS } from '../../contract/review.ts';
import type { GafRow } from '../formats/annotations/gaf.ts';
import { parseUniProtId, safeLocalId } from '../formats/text/identifiers.ts';
import { type ExportName, subjectOf } from '../genome/export-names.ts';
import type { Annotation } from '../ontology/annotation-set.ts';
import type { Ancestry } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { DEFAULT_GROUP, DEFAULT_METHOD_REFERENCE } from './citations.ts';
import type { Decision } from './decisions.ts';
import type { Row } from './policy.ts';
import type { TermRules } from './term-rules.ts';

export const MAX_WITH_FROM = 5;
export const ASPECT_LETTERS = 'FPC';

export interface RowSettings {
  ontology: Ontology;
  ancestry: Ancestry;
  rules: TermRules;
  settings: ExportSettings;
  taxon: number;
  /** YYYY-MM-DD. */
  runDate: string;
}

export interface GafDonor {
  xref: string;
  annotations: Annotation[];
}

/** How With/From names a source that has no id. */
export const ownXref = (source: string): string => `${DEFAULT_GROUP}:${safeLocalId(source)}`;

/** A donor's annotations that imply the term. */
export function annotationsUnder(donor: GafDonor, term: number, ancestry: Ancestry): Annotation[] {
  return donor.annotations.filter((each) => !each.isNegated && ancestry.isAtOrAbove(term, each.term));
}

/** `carriers` of the row's term come best first, and are read only as far as needed. */
export function gafRow(
  rowSettings: RowSettings,
  protein: ExportName & { fastaId: string; locusTag?: string },
  { term, decision }: Row,
  hasHomolog: boolean,
  carriers: IteratorObject<GafDonor>,
): GafRow {
  const { ontology, rules, settings } = rowSettings;
  const donors = (decision?.citation ? carriers : carriers.take(MAX_WITH_FROM)).toArray();
  const citation = decision?.citation ?? cite(rowSettings, term, decision, hasHomolog, donors);
  const cited = citation.withFrom.split('|').filter(Boolean);
  const source = donors.find((donor) => donor.xref === cited[0]);
  const relations = source ? annotationsUnder(source, term, rowSettings.ancestry).map((each) => each.relation) : [];
  const uniProt = parseUniProtId(protein.fastaId);
  const subject = subjectOf(protein, settings.prefix);
  const { fastaId, exportId, symbol, locusTag } = protein;
  const synonyms = [
    ...(uniProt || exportId === fastaId ? [] : [fastaId]),
    ...(locusTag && locusTag !== subject.id && locusTag !== symbol ? [locusTag] : []),
  ];
  const isReviewed = decision !== undefined && REVIEWS[decision.review].namesReviewer;
  return {
    ...subject,
    symbol: protein.symbol,
    isNegated: false,
    relation: rules.relation(term, relations, decision?.citation && decision.relation),
    goId: ontology.terms[term].id,
    reference: citation.reference,
    evidence: citation.evidence,
    withFrom: cited,
    aspect: ASPECT_LETTERS[ontology.graph.aspects[term]],
    name: protein.name,
    synonym: [...new Set(synonyms)].map(encodeURIComponent).join('|'),
    taxon: rowSettings.taxon,
    date: dateOf(decision, rowSettings.runDate),
    assignedBy: settings.group || DEFAULT_GROUP,
    reviewer: isReviewed ? decision.orcid : '',
  };
}

export const dateOf = (decision: Decision | undefined, runDate: string): string =>
  decision?.time.slice(0, 10) ?? runDate;

/** The evidence code follows the review that was really done. */
function cite(
  { settings, rules }: RowSettings,
  term: number,
  decision: Decision | undefined,
  hasHomolog: boolean,
  donors: GafDonor[],
): Citation {
  const reference = settings.methodReference || DEFAULT_METHOD_REFERENCE;
  const withFrom = donors.map((donor) => donor.xref).join('|');
  const mayBeManual = !rules.isAutomaticOnly(term);
  const isReviewedAnalysis =
    mayBeManual && decision?.review === 'term' && !hasHomolog && settings.methodReference.startsWith('PMID:');
  return { evidence: isReviewedAnalysis ? 'RCA' : 'IEA', reference, withFrom };
}

/** One gene's rows, from those of each isoform. What every isoform has is said once, of the gene. */
export function joinIsoforms(byIsoform: GafRow[][]): GafRow[] {
  // A curator's With/From is part of what they said; that of an automatic row only names the isoform's own homologs.
  const alike = Map.groupBy(byIsoform.flat(), ({ goId, relation, evidence, reference, withFrom }) =>
    [goId, relation, evidence, reference, evidence === 'IEA' || evidence === 'RCA' ? '' : withFrom].join(' '),
  );
  const isOfAll = (rows: GafRow[]): boolean =>
    rows.length === byIsoform.length && byIsoform.every((own) => own.some((row) => rows.includes(row)));
  return [...alike.values()].flatMap((rows) => (isOfAll(rows) ? { ...rows[0], isoform: '' } : rows));
}
