// A protein's hits, and what their records say of a term.

import { SUPPORT, supportOfCode } from '../../../contract/evidence.ts';
import type {
  AlignmentView,
  Caution,
  DonorLabel,
  DonorRecord,
  DonorView,
  HitExtent,
  Span,
  Stance,
} from '../../../contract/protein.ts';
import { cautionAbout, FAR_WEAKER } from '../../../contract/protein.ts';
import type { Annotation } from '../../ontology/annotation-set.ts';
import type { AlignmentEvidence, Evidence } from '../../predict/evidence.ts';
import { cigarRuns } from '../../search/hits.ts';
import { AMINO_ACIDS, MATRIX } from '../../search/scoring.ts';
import { supportsIss } from './deciding.ts';
import { labelTerm } from './describe.ts';
import type { Review } from './review.ts';
import { recordsOf } from './with-from.ts';

/** A run of this many residues that the donor lacks breaks the hit's bar. */
const LONG_GAP = 15;

const strength = ({ evidence }: Annotation): number => SUPPORT[supportOfCode(evidence)];

export function labelDonor({ project }: Review, protein: number, hit: Evidence): DonorLabel {
  const { xref, name, gene, organism, annotations } = project.donors.donor(hit.donor);
  const hasExperiment = annotations.some((each) => strength(each) === SUPPORT.experiment);
  const extent = hit.kind === 'alignment' ? extentOf(hit, project.proteins[protein].length) : undefined;
  // A donor without a name may have its id in that place.
  return { donor: hit.donor, xref, name: xref.endsWith(`:${name}`) ? '' : name, gene, organism, hasExperiment, extent };
}

/** What a donor says of a term, and the records that say it. */
function stanceOf(review: Review, donor: number, term: number): [Stance, Annotation[]] {
  const { project, ancestry } = review;
  // A denial reaches down the graph, and outweighs the donor's other records, as it does in GO.
  const negating = project.donors
    .donor(donor)
    .annotations.filter((each) => each.isNegated && ancestry.isAtOrAbove(each.term, term));
  if (negating.length > 0) return ['negates', negating];
  const carrying = recordsOf(review, donor, term);
  if (carrying.length > 0) return ['carries', carrying];
  return [recordsOf(review, donor, ancestry.of(term)[0]).length > 0 ? 'lacks' : 'unannotated', []];
}

export function cautionsFor(review: Review, protein: number): (term: number) => Caution | undefined {
  const hits = review.project.evidence(protein).map((hit) => labelDonor(review, protein, hit));
  return (term) =>
    cautionAbout(hits.map(({ donor, extent }) => ({ extent, stance: stanceOf(review, donor, term)[0] })));
}

export function viewDonor(review: Review, protein: number, term: number, hit: Evidence): DonorView {
  const [stance, annotations] = stanceOf(review, hit.donor, term);
  const records = groupRecords(review, annotations);
  return {
    ...labelDonor(review, protein, hit),
    stance,
    records,
    support: records[0]?.support ?? 'none',
    supportsIss:
      stance === 'carries' && records[0].support === 'experiment' && supportsIss(review, protein, term, hit.donor),
    leadingTerm: leadingTerm(review, hit.donor),
  };
}

function leadingTerm({ project }: Review, donor: number): string | undefined {
  const { ontology, counts, termNames } = project;
  const { aspects } = ontology.graph;
  const [first] = project.donors
    .donor(donor)
    .annotations.flatMap(({ term, isNegated }) => (isNegated ? [] : term))
    .sort((a, b) => aspects[a] - aspects[b] || counts.carriers[a] - counts.carriers[b]);
  return termNames[first];
}

/** A donor's records, less those that a more specific one implies on evidence as strong. */
export function specificRecords({ project, ancestry }: Review, donor: number): Annotation[] {
  const { annotations } = project.donors.donor(donor);
  const implies = (lower: Annotation, upper: Annotation): boolean =>
    !lower.isNegated &&
    lower.term !== upper.term &&
    strength(lower) >= strength(upper) &&
    ancestry.isAtOrAbove(upper.term, lower.term);
  return annotations.filter((each) => each.isNegated || !annotations.some((other) => implies(other, each)));
}

/** The best hit with an experiment, unless that is far weaker than the best of all. */
export function leadingHit(review: Review, protein: number): Evidence | undefined {
  const hits = review.project.evidence(protein);
  const bitsOf = (hit: Evidence): number => (hit.kind === 'alignment' ? hit.bits : 1);
  const isStudied = (hit: Evidence): boolean =>
    bitsOf(hit) >= FAR_WEAKER * bitsOf(hits[0]) && labelDonor(review, protein, hit).hasExperiment;
  return hits.find(isStudied) ?? hits[0];
}

/** One for each term and sense, the strongest evidence first. */
export function groupRecords(review: Review, annotations: Annotation[]): DonorRecord[] {
  const sorted = annotations.toSorted((a, b) => strength(b) - strength(a));
  return [...Map.groupBy(sorted, ({ term, isNegated }) => `${term} ${isNegated}`).values()].map((own) => ({
    ...labelTerm(review, own[0].term),
    codes: [...new Set(own.map(({ evidence }) => evidence))].filter(Boolean),
    support: supportOfCode(own[0].evidence),
    isNegated: own[0].isNegated,
  }));
}

function extentOf(hit: AlignmentEvidence, queryLength: number): HitExtent {
  const spans: Span[] = [[hit.queryStart + 1, hit.queryEnd]];
  let passed = hit.queryStart;
  for (const { length, operation } of cigarRuns(hit.cigar)) {
    if (operation === 'I' && length >= LONG_GAP) {
      spans[spans.length - 1][1] = passed;
      spans.push([passed + length + 1, hit.queryEnd]);
    }
    if (operation !== 'D') passed += length;
  }
  return {
    identity: hit.identities / hit.length,
    queryCoverage: (hit.queryEnd - hit.queryStart) / queryLength,
    donorCoverage: (hit.targetEnd - hit.targetStart) / hit.targetLength,
    bits: hit.bits,
    expect: hit.expect,
    spans,
    donorSpan: [hit.targetStart + 1, hit.targetEnd],
    donorLength: hit.targetLength,
  };
}

export function viewAlignment(hit: AlignmentEvidence, querySequence: string, donorSequence: string): AlignmentView {
  let [query, donor, inQuery, inDonor] = ['', '', hit.queryStart, hit.targetStart];
  for (const { length, operation } of cigarRuns(hit.cigar)) {
    query += operation === 'D' ? '-'.repeat(length) : querySequence.slice(inQuery, inQuery + length);
    donor += operation === 'I' ? '-'.repeat(length) : donorSequence.slice(inDonor, inDonor + length);
    if (operation !== 'D') inQuery += length;
    if (operation !== 'I') inDonor += length;
  }
  const matches = Array.from(query, (residue, i) => {
    const [a, b] = [AMINO_ACIDS.indexOf(residue), AMINO_ACIDS.indexOf(donor[i])];
    return a < 0 || b < 0 || MATRIX[a * 32 + b] <= 0 ? ' ' : a === b ? residue : '+';
  });
  return { queryStart: hit.queryStart + 1, donorStart: hit.targetStart + 1, query, matches: matches.join(''), donor };
}
