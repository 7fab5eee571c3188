import { SUPPORT, SUPPORTS, supportOfCode } from '../../../contract/evidence.ts';
import type { MethodName } from '../../../contract/methods.ts';
import { isOnProtein } from '../../../contract/review.ts';
import type {
  AlignmentView,
  DonorView,
  EvidenceView,
  ProteinView,
  RowView,
  TermNode,
} from '../../../contract/views.ts';
import { findSorted, listAt, sum } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { sigmoid } from '../../base/logistic.ts';
import type { Statement } from '../../curation/decisions.ts';
import { explainChange, explainOutcome } from '../../curation/explain.ts';
import type { CuratedProtein } from '../../curation/policy.ts';
import type { AlignmentEvidence, Evidence } from '../../predict/evidence.ts';
import { SOURCE_SCORES } from '../../predict/sources/index.ts';
import { cigarRuns } from '../../search/hits.ts';
import { AMINO_ACIDS, MATRIX } from '../../search/scoring.ts';
import { rowWriter } from '../export/annotations.ts';
import { statementsOf, supportsIss } from './deciding.ts';
import { describeDecision, labelProtein, labelTerm } from './describe.ts';
import type { Review } from './review.ts';
import { exemplarsOf, recordsOf } from './with-from.ts';

const CLAIMS_PER_SOURCE = 3;

/** `suggested` are the protein's terms in the queue, `matching` those that meet the filter, and `broughtUp` those that decisions put there. */
export function viewProtein(
  review: Review,
  protein: number,
  suggested: Set<number>,
  matching: Set<number>,
  broughtUp: Set<number>,
  compare?: MethodName,
): ProteinView {
  const { project } = review;
  const curated = review.curated(protein);
  const { scores, parents, rulings } = curated;
  const exported = new Set(review.policy.rows(curated).map(({ term }) => term));
  const other = compare && review.curated(protein, compare);
  const known = new Set(review.ancestry.walker.visit(project.knownTerms(protein)));
  const nodes = Array.from(scores.terms, (term, i): TermNode => {
    const { isA } = project.ontology.terms[term];
    const isPromoted = !matching.has(term) && broughtUp.has(term);
    return {
      ...labelTerm(review, term),
      predicted: Number.isNaN(scores.predicted[i]) ? null : scores.predicted[i],
      reconciled: scores.reconciled[i],
      compared: other?.scores.reconciled[i],
      status: rulings.status(term),
      parents: Array.from(listAt(parents, i), (index) => ({
        index,
        relation: isA.includes(scores.terms[index]) ? 'is_a' : 'part_of',
      })),
      isSuggested: suggested.has(term),
      isPromoted,
      isPermitted: !review.rules.restrictionOf(term),
      matchesFilter: matching.has(term),
      isExported: exported.has(term),
      isForbidden: project.forbidden[term] === 1,
      isKnown: known.has(term),
    };
  });
  const { exportId, length, setAside, flags } = project.proteins[protein];
  return {
    ...labelProtein(review, protein),
    description: project.record(protein).description,
    exportId,
    length,
    state: review.state(protein),
    note: setAside ? `Set aside: ${setAside}.` : flags && `Has ${flags}.`,
    holdsDecisionsFixed: rulings.holdsDecisionsFixed,
    isDone: rulings.isDone,
    comparedWith: compare,
    nodes,
  };
}

export function viewEvidence(review: Review, protein: number, term: number): EvidenceView {
  const { project, ancestry } = review;
  const curated = review.curated(protein);
  const { terms, support, bySource } = curated.scores;
  const position = findSorted(terms, term);
  if (position < 0) throw new UserError('bad-input', `${project.termNames[term]} is not among this protein's terms.`);
  const evidence = project.evidence(protein);
  const [root] = ancestry.of(term);
  const annotated = evidence.filter(({ donor }) => recordsOf(review, donor, root).length > 0);
  const carrying = support[position] ? annotated.filter(({ donor }) => recordsOf(review, donor, term).length > 0) : [];
  const weightOf = (some: Evidence[]): number => sum(some.map((each) => (each.kind === 'alignment' ? each.bits : 1)));
  const { sequence } = project.record(protein);
  const rows = rowsIfAccepted(review, protein, term, curated);
  const isNamed = (donor: number): boolean =>
    rows.some(({ withFrom }) => withFrom.includes(project.donors.donor(donor).xref));
  const carriers = support[position]
    ? carrying.map(({ donor }) => donor)
    : exemplarsOf(review, protein, term).filter(isNamed);
  const donors = carriers.map((id): DonorView => {
    const donor = project.donors.donor(id);
    const hit = evidence.find(({ donor }) => donor === id);
    const annotations = recordsOf(review, id, term).map((each) => ({
      ...labelTerm(review, each.term),
      evidence: each.evidence,
    }));
    const alignment = hit?.kind === 'alignment' ? viewAlignment(hit, sequence, project.donors.sequence(id)) : undefined;
    const { xref, name, gene, organism } = donor;
    return {
      donor: id,
      xref,
      name,
      gene,
      organism,
      support: SUPPORTS[Math.max(0, ...annotations.map(({ evidence: code }) => SUPPORT[supportOfCode(code)]))],
      annotations,
      alignment,
      supportsIss: supportsIss(review, protein, term, id),
    };
  });
  // A denial reaches down the graph, and any other claim up.
  const claims = project.claims
    .of(protein)
    .filter((each) => (each.isNegated ? ancestry.isAtOrAbove(each.term, term) : ancestry.isAtOrAbove(term, each.term)))
    .sort((a, b) => Number(b.term === term) - Number(a.term === term) || (b.score ?? 1) - (a.score ?? 1));
  const governing = curated.rulings.governing(term);
  const decisions = curated.rulings.standing.filter((each) =>
    isOnProtein(each.verdict) ? each.verdict === 'done' : each.term === term || each === governing,
  );
  return {
    protein,
    term: labelTerm(review, term),
    definition: project.go.definition(term),
    explanation: explainChange(curated, position, {
      ancestry,
      names: project.termNames,
      forbidden: project.forbidden,
      method: project.run.method,
    }),
    fate: explainOutcome(review.policy.outcomes(curated)(position)),
    rowsIfAccepted: rows,
    support: SUPPORTS[support[position]],
    share: annotated.length > 0 ? weightOf(carrying) / weightOf(annotated) : null,
    frequency: project.frequencies[term],
    sources: Object.entries(SOURCE_SCORES)
      .filter(([name]) => name in bySource)
      .map(([name, about]) => {
        const logOdds = bySource[name][position];
        return { ...about, score: Number.isNaN(logOdds) ? null : sigmoid(logOdds) };
      }),
    claims: [...Map.groupBy(claims, (each) => each.source).values()]
      .flatMap((own) => own.slice(0, CLAIMS_PER_SOURCE))
      .map(({ source, score, isNegated, detail, term: on }) => ({
        source,
        score,
        isNegated,
        detail,
        on: labelTerm(review, on),
      })),
    donors,
    annotatedHits: annotated.length,
    decisions: decisions.map((each) => describeDecision(review, each)).reverse(),
  };
}

/** Made by the code that records the decision and the code that exports it. */
function rowsIfAccepted(review: Review, protein: number, term: number, now: CuratedProtein): RowView[] {
  let statements: Statement[];
  try {
    statements = statementsOf(review, { protein, term, verdict: 'accept' }, review.signature());
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
  // Only the likely terms could differ besides, and they have no say in an accepted term's own row.
  const curated = { ...now, rulings: review.rulingsWith(protein, review.link(statements)) };
  return review.policy
    .rows(curated)
    .filter((row) => row.term === term)
    .map(rowWriter(review, protein, curated.scores))
    .map(({ relation, evidence, reference, withFrom }) => ({ relation, evidence, reference, withFrom }));
}

function viewAlignment(hit: AlignmentEvidence, querySequence: string, donorSequence: string): AlignmentView {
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
  return {
    identity: hit.identities / hit.length,
    queryCoverage: (hit.queryEnd - hit.queryStart) / querySequence.length,
    donorCoverage: (hit.targetEnd - hit.targetStart) / hit.targetLength,
    bits: hit.bits,
    expect: hit.expect,
    queryStart: hit.queryStart + 1,
    donorStart: hit.targetStart + 1,
    query,
    matches: matches.join(''),
    donor,
  };
}
