// Decisions on single terms and proteins.

import type { Choice, Citation, NameEdit } from '../../../contract/inputs.ts';
import { isOnProtein, REVIEWS, type ReviewKind } from '../../../contract/review.ts';
import type { DecisionView } from '../../../contract/views.ts';
import { namesInWords } from '../../../contract/words.ts';
import { UserError } from '../../base/errors.ts';
import { checkCitation, ISS_DONOR_CODES, ISS_REFERENCE } from '../../curation/citations.ts';
import { isSingle, type Statement } from '../../curation/decisions.ts';
import { annotationsUnder } from '../../curation/gaf-rows.ts';
import { citationProblem } from '../../curation/go-rules.ts';
import { RESTRICTION_REASONS, type TermRules } from '../../curation/term-rules.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { type AcceptanceEvidence, singleAcceptanceEvidence } from './acceptance-evidence.ts';
import { describeDecision } from './describe.ts';
import type { Review, Signature } from './review.ts';

export const VERBS: Record<Choice['verdict'], string> = {
  accept: 'Accept',
  reject: 'Reject',
  defer: 'Defer',
  comment: 'Comment on',
  withdraw: 'Withdraw the decision on',
  reconcile: 'Reconcile again',
  done: 'Mark as done',
};

function refuse(message: string): never {
  throw new UserError('bad-input', message);
}

/** The standing decisions that these choices would reverse. Overruling a bulk decision on the very term is routine. */
export function findReversals(review: Review, choices: Choice[]): DecisionView[] {
  const reversed = choices.flatMap(({ protein, term, verdict }) =>
    review
      .rulings(protein)
      .reversedBy({ protein, term, verdict, review: 'term' })
      .filter((each) => isSingle(each) || each.term !== term),
  );
  return [...new Set(reversed)].map((decision) => describeDecision(review, decision));
}

/** Records a curator's choices as one action. Marking a protein done that is done already opens it again. */
export function decideSingly(review: Review, choices: Choice[]): void {
  const { project } = review;
  const signature = review.signature();
  for (const { protein, term } of choices)
    if (!project.proteins[protein] || !project.ontology.terms[term]) refuse('The project has no such protein or term.');
  const [{ protein, verdict }] = choices;
  const { fastaId } = project.proteins[protein];
  if (verdict === 'done' && review.rulings(protein).isDone) {
    withdrawFrom(review, [protein], 'done', `Open ${fastaId} again`);
    return;
  }
  const decisions = review.link(choices.flatMap((choice) => statementsOf(review, choice, signature)));
  if (decisions.some((each) => each.verdict === 'withdraw' && each.supersedes.length === 0))
    refuse('Nothing was decided on this very term. Withdraw the decision on the term that the evidence panel names.');
  const parts = choices.map(({ verdict: each, term }) =>
    isOnProtein(each) ? VERBS[each] : `${VERBS[each]} “${project.termNames[term]}”`,
  );
  review.record({ label: `${parts.join(', ')} for ${fastaId}`, decisions });
}

/** Without names, the standing ones are withdrawn. */
export function editNames(review: Review, proteins: number[], names: NameEdit | undefined): void {
  const { fastaId } = review.project.proteins[proteins[0]];
  if (!names) {
    withdrawFrom(review, proteins, 'name', `Withdraw the names of ${fastaId}`);
    return;
  }
  const said = { term: 0, verdict: 'name', review: 'term', comment: '', names, ...review.signature() } as const;
  const decisions = review.link(proteins.map((protein) => ({ protein, ...said })));
  review.record({ label: `Name ${fastaId} ${namesInWords(names)}`, decisions });
}

function withdrawFrom(review: Review, proteins: number[], verdict: 'done' | 'name', label: string): void {
  const said = { term: 0, verdict: 'withdraw', review: 'term', comment: '', ...review.signature() } as const;
  const decisions = proteins
    .map((protein) =>
      review.linked(
        { protein, ...said },
        review.rulings(protein).standing.filter((each) => each.verdict === verdict),
      ),
    )
    .filter(({ supersedes }) => supersedes.length > 0);
  if (decisions.length > 0) review.record({ label, decisions });
}

export function statementsOf(review: Review, choice: Choice, signature: Signature): Statement[] {
  const { protein, verdict, comment } = choice;
  const term = isOnProtein(verdict) ? 0 : choice.term;
  return (verdict === 'accept' ? evidenceOfChoice(review, choice) : [{}]).map((evidence: AcceptanceEvidence) => ({
    protein,
    term,
    verdict,
    review: 'term',
    ...signature,
    ...evidence,
    comment: comment || evidence.comment || '',
  }));
}

function evidenceOfChoice(review: Review, { protein, term, citation, checkedDonor }: Choice): AcceptanceEvidence[] {
  const { project, rules } = review;
  if (rules.restrictionOf(term) === 'taxon')
    refuse(`“${project.termNames[term]}” cannot be accepted: ${RESTRICTION_REASONS.taxon}.`);
  if (citation) return [{ review: 'added', citation: citationFor(review, term, 'added', citation) }];
  if (checkedDonor !== undefined) {
    if (!supportsIss(review, protein, term, checkedDonor))
      refuse('ISS needs an aligned donor with direct experimental evidence for this term.');
    const withFrom = project.donors.donor(checkedDonor).xref;
    return [
      {
        review: 'alignment',
        citation: citationFor(review, term, 'alignment', { evidence: 'ISS', reference: ISS_REFERENCE, withFrom }),
      },
    ];
  }
  const evidence = singleAcceptanceEvidence(review, protein, term, review.offered(protein));
  return evidence.length > 0
    ? evidence
    : refuse('A term that was not predicted needs an evidence code, a reference and With/From.');
}

/** The citation in GO's spelling. Every way into the project checks one here. */
export function citationFor({ project, rules }: Review, term: number, kind: ReviewKind, given: Citation): Citation {
  const citation = checkCitation(given);
  const problem = citedProblem(project.ontology, rules, term, kind, citation);
  return problem ? refuse(problem) : citation;
}

/** Why GO's rules do not allow a row with this term and citation. */
export function citedProblem(
  ontology: Ontology,
  rules: TermRules,
  term: number,
  kind: ReviewKind,
  citation: Citation,
): string | undefined {
  const restriction = rules.restrictionOf(term);
  const { id } = ontology.terms[term];
  if (restriction && !(restriction === 'selfBinding' && REVIEWS[kind].isOwnEvidence))
    return `${id} cannot be accepted as ${citation.evidence}: ${RESTRICTION_REASONS[restriction]}.`;
  if (citation.evidence !== 'IEA' && rules.isAutomaticOnly(term)) return `GO marks ${id} as not for manual annotation.`;
  return citationProblem(ontology, term, citation);
}

/** GO_REF:0000024 asks for an aligned protein, other than this one, with direct experimental support. */
export function supportsIss(
  { project, ancestry, rules }: Review,
  protein: number,
  term: number,
  donorId: number,
): boolean {
  if (rules.isAutomaticOnly(term) || rules.restrictionOf(term)) return false;
  const donor = project.donors.donor(donorId);
  return (
    !donor.xref.endsWith(`:${project.proteins[protein].exportId}`) &&
    annotationsUnder(donor, term, ancestry).some((each) => ISS_DONOR_CODES.includes(each.evidence)) &&
    project.evidence(protein).some(({ kind, donor: id }) => kind === 'alignment' && id === donorId)
  );
}
