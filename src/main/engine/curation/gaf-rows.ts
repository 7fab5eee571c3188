import type { Citation, ExportSettings } from '../../contract/inputs.ts';
import { REVIEWS } from '../../contract/review.ts';
import type { GafRow } from '../formats/annotations/gaf.ts';
import { parseUniProtId } from '../formats/text/identifiers.ts';
import { type ExportName, subjectOf } from '../genome/export-names.ts';
import type { Annotation } from '../ontology/annotation-set.ts';
import type { Ancestry } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { DEFAULT_GROUP, DEFAULT_METHOD_REFERENCE } from './citations.ts';
import type { NewDecision } from './decisions.ts';
import type { CuratedProtein } from './policy.ts';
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

/** A donor's annotations that imply the term. */
export function annotationsUnder(donor: GafDonor, term: number, ancestry: Ancestry): Annotation[] {
  return donor.annotations.filter((each) => !each.isNegated && ancestry.isAtOrAbove(term, each.term));
}

/** The row for the term at `position`. `carriers` of that term come best first, and are read only as far as needed. */
export function gafRow(
  rowSettings: RowSettings,
  protein: ExportName & { fastaId: string },
  curated: CuratedProtein,
  position: number,
  carriers: IteratorObject<GafDonor>,
): GafRow {
  const { ontology, rules, settings } = rowSettings;
  const term = curated.scores.terms[position];
  const own = curated.rulings.own(term);
  const decision = own?.verdict === 'accept' ? own : curated.rulings.governing(term);
  const donors = (decision?.citation ? carriers : carriers.take(MAX_WITH_FROM)).toArray();
  const citation = cite(rowSettings, term, decision, curated.scores.support[position] !== 0, donors);
  const cited = citation.withFrom.split('|').filter(Boolean);
  const source = donors.find((donor) => donor.xref === cited[0]);
  const relations = source ? annotationsUnder(source, term, rowSettings.ancestry).map((each) => each.relation) : [];
  const uniProt = parseUniProtId(protein.fastaId);
  const isReviewed = decision !== undefined && REVIEWS[decision.review].namesReviewer;
  return {
    ...subjectOf(protein, settings.prefix),
    symbol: protein.symbol,
    isNegated: false,
    relation: rules.relation(term, relations),
    goId: ontology.terms[term].id,
    reference: citation.reference,
    evidence: citation.evidence,
    withFrom: cited,
    aspect: ASPECT_LETTERS[ontology.graph.aspects[term]],
    name: protein.name,
    synonym: uniProt || protein.exportId === protein.fastaId ? '' : encodeURIComponent(protein.fastaId),
    taxon: rowSettings.taxon,
    date: decision?.time.slice(0, 10) ?? rowSettings.runDate,
    assignedBy: settings.group || DEFAULT_GROUP,
    reviewer: isReviewed ? decision.orcid : '',
  };
}

/** The evidence code follows the review that was really done. */
function cite(
  { settings, rules }: RowSettings,
  term: number,
  decision: NewDecision | undefined,
  hasHomolog: boolean,
  donors: GafDonor[],
): Citation {
  const reference = settings.methodReference || DEFAULT_METHOD_REFERENCE;
  const withFrom = donors
    .slice(0, MAX_WITH_FROM)
    .map((donor) => donor.xref)
    .join('|');
  const mayBeManual = !rules.isAutomaticOnly(term);
  if (decision?.citation && (mayBeManual || REVIEWS[decision.review].isOwnEvidence)) return decision.citation;
  const isReviewedAnalysis =
    mayBeManual && decision?.review === 'term' && !hasHomolog && settings.methodReference.startsWith('PMID:');
  return { evidence: isReviewedAnalysis ? 'RCA' : 'IEA', reference, withFrom };
}

/** One gene's rows, from those of each isoform. What every isoform has is said once, of the gene. */
export function joinIsoforms(byIsoform: GafRow[][]): GafRow[] {
  const alike = Map.groupBy(
    byIsoform.flat(),
    ({ goId, relation, evidence, reference }) => `${goId} ${relation} ${evidence} ${reference}`,
  );
  return [...alike.values()].flatMap((rows) => (rows.length === byIsoform.length ? { ...rows[0], isoform: '' } : rows));
}
