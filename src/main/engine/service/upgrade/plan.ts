// What becomes of each decision, piece of outside evidence and known term in a project with new proteins or a new GO.

import { isOnProtein } from '../../../contract/review.ts';
import type { UpgradeCase, UpgradePreview } from '../../../contract/views.ts';
import { namesInWords } from '../../../contract/words.ts';
import { listAt } from '../../base/arrays.ts';
import type { Decision } from '../../curation/decisions.ts';
import { derivedId } from '../../curation/identify.ts';
import { TermRules } from '../../curation/term-rules.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import type { OntologyTables } from '../../store/ontology-tables.ts';
import type { StoredClaim } from '../../store/project/claims.ts';
import type { StoredFinding } from '../../store/project/findings.ts';
import { citedProblem } from '../review/deciding.ts';
import type { Review } from '../review/review.ts';
import { type Pairing, pairProteins } from './pairing.ts';

export interface Destination {
  go: OntologyTables;
  ontology: Ontology;
  forbidden: Uint8Array;
  proteins: ProteinRecord[];
  hasSequences: boolean;
}

const REASONS = {
  gone: 'the protein is gone',
  indistinct: 'the protein has identical copies, and neither an id nor a locus tells which is which',
  changed: "the protein's sequence has changed",
  obsolete: 'the term is obsolete or missing, with no single replacement',
  forbidden: 'GO now rules the term out for this taxon',
};

/** What one decision becomes on each successor of its protein. The first part keeps its id. */
interface Fate {
  parts: Partial<Decision>[];
  /** Why it does not simply follow. */
  reason?: string;
}

export class UpgradePlan {
  /** Every decision of the log, standing or not, with what it becomes. */
  readonly decisions = new Map<Decision, Decision[]>();
  readonly findings: StoredFinding[] = [];
  readonly known: [protein: number, term: number][] = [];
  readonly preview: UpgradePreview;
  private readonly old: Review;
  private readonly next: Destination;
  private readonly rules: TermRules;
  private readonly proposals: Map<string, number[]>;
  private readonly pairings: Pairing[];
  private readonly successors: (number | undefined)[];

  constructor(old: Review, next: Destination) {
    const { project, history } = old;
    this.old = old;
    this.next = next;
    this.rules = new TermRules(next.ontology, next.forbidden);
    this.proposals = next.go.proposed();
    this.successors = project.ontology.terms.map(({ id }) => next.ontology.find(id));
    const before = project.proteins.map((_, protein) => project.record(protein));
    this.pairings = pairProteins(before, next.proteins, project.run.source !== 'sequence' || !next.hasSequences);
    this.preview = { proteins: next.proteins.length, carried: 0, renamed: 0, returned: 0, orphaned: 0, cases: [] };
    const logged = Map.groupBy(
      history.actions.flatMap(({ merged, decisions }) => [...merged, ...decisions]),
      ({ protein }) => protein,
    );
    for (const protein of before.keys()) {
      this.moveDecisions(protein, logged.get(protein) ?? []);
      this.moveEvidence(protein);
    }
  }

  follow(term: number): number | undefined {
    return this.successors[term];
  }

  /** One new protein's at a time, since another tool's scores may be millions. */
  *claims(): Generator<StoredClaim[]> {
    for (const [before, { proteins }] of this.pairings.entries())
      for (const protein of proteins)
        yield this.old.project.claims.of(before).flatMap((claim) => {
          const term = this.follow(claim.term);
          if (term === undefined) return [];
          return { ...claim, protein, term, isSuggested: claim.isSuggested && !this.rules.restrictionOf(term) };
        });
  }

  private moveDecisions(before: number, decisions: Decision[]): void {
    const { preview, next, old } = this;
    const { proteins, kind } = this.pairings[before];
    const fates = new Map(decisions.map((each) => [each.id, { each, ...this.fateOf(each, kind === 'changed') }]));
    for (const decision of decisions) {
      const { parts } = fates.get(decision.id) as Fate;
      const moved = proteins.flatMap((protein, copy) => {
        const idsOf = (id: string): string[] =>
          (fates.get(id)?.parts ?? [{}]).map((_, part) => (copy + part === 0 ? id : derivedId(id, copy, part)));
        // A deferral leaves the acceptances and rejections that it names standing, and so must what is left of it.
        const isOverruled = (id: string): boolean =>
          decision.verdict !== 'defer' ||
          (parts[0].verdict ?? 'defer') === 'defer' ||
          fates.get(id)?.each.verdict === 'defer';
        const supersedes = decision.supersedes.filter(isOverruled).flatMap(idsOf);
        const ids = idsOf(decision.id);
        return parts.map((part, i): Decision => ({ ...decision, ...part, protein, supersedes, id: ids[i] }));
      });
      this.decisions.set(decision, moved);
    }
    for (const decision of old.rulings(before).standing) {
      const { parts, reason } = fates.get(decision.id) as Fate;
      const returned = parts.filter(({ verdict }) => verdict === 'return').map(({ term }) => term as number);
      if (proteins.length > 0 && !reason) {
        preview.carried++;
        const [was, is] = [old.project.ontology.terms[decision.term], next.ontology.terms[parts[0].term as number]];
        preview.renamed += Number(!isOnProtein(decision.verdict) && was.id !== is.id);
        continue;
      }
      const isReturned = proteins.length > 0 && returned.length > 0;
      preview[isReturned ? 'returned' : 'orphaned']++;
      const { verdict, curator, time, comment, citation, names } = decision;
      this.report(before, isOnProtein(verdict) ? namesInWords(names) : decision.term, reason, {
        kind: verdict,
        by: curator,
        time,
        comment,
        citation,
        suggested: isReturned ? returned.map((term) => `${next.ontology.terms[term].id} ${next.go.names[term]}`) : [],
      });
    }
  }

  /** It does not depend on whether the decision stands, so that copies that are upgraded apart still agree. */
  private fateOf(decision: Decision, isChanged: boolean): Fate {
    const { verdict, citation, review } = decision;
    if (isOnProtein(verdict)) return { parts: [{ term: 0 }] };
    const term = this.follow(decision.term);
    if (verdict === 'undo' || verdict === 'withdraw')
      return { parts: [{ term: decision.term === 0 ? 0 : (term ?? 0) }] };
    if (term === undefined) return this.withoutTerm(decision, REASONS.obsolete);
    if (this.next.forbidden[term] && (verdict === 'accept' || verdict === 'return'))
      return this.withoutTerm(decision, REASONS.forbidden);
    const problem = citation && citedProblem(this.next.ontology, this.rules, term, review, citation);
    if (problem) return this.withoutTerm(decision, problem.replace(/\.$/, ''));
    if (!isChanged || (verdict !== 'accept' && verdict !== 'reject')) return { parts: [{ term }] };
    const reason = REASONS.changed;
    const returned = { term, verdict: 'return', reason: this.explain(decision, reason) } as const;
    return { reason, parts: verdict === 'accept' ? [returned] : [{ term }, returned] };
  }

  /** It returns on the terms that GO proposes or, without any, on the nearest above. A citation never moves to them. */
  private withoutTerm(decision: Decision, reason: string): Fate {
    const { ontology } = this.old.project;
    const usable = (terms: (number | undefined)[]): number[] =>
      terms.filter((term): term is number => term !== undefined && !this.rules.restrictionOf(term));
    const nearestAbove = (term: number): number[] =>
      [...listAt(ontology.graph.parents, term)].flatMap(
        (parent) => usable([this.follow(parent)])[0] ?? nearestAbove(parent),
      );
    const proposed = usable([
      this.follow(decision.term),
      ...(this.proposals.get(ontology.terms[decision.term].id) ?? []),
    ]);
    const terms = [...new Set(proposed.length > 0 ? proposed : nearestAbove(decision.term))];
    const plain = { citation: undefined, review: decision.citation ? 'term' : decision.review } as const;
    const parts: Partial<Decision>[] = terms.map((term) => ({
      ...plain,
      term,
      verdict: 'return',
      reason: this.explain(decision, reason),
    }));
    if (decision.verdict === 'reject') parts.push(...this.rejectedBelow(decision).map((term) => ({ term })));
    // What it superseded must stay superseded.
    return { reason, parts: parts.length > 0 ? parts : [{ ...plain, term: 0, verdict: 'withdraw' }] };
  }

  /** The highest of the protein's terms that a rejection reached and that live on. */
  private rejectedBelow({ protein, term: rejected }: Decision): number[] {
    const { ancestry } = this.old;
    const below = [...this.old.offered(protein).terms].filter(
      (term) => ancestry.isAtOrAbove(rejected, term) && this.follow(term) !== undefined,
    );
    return below
      .filter((term) => !below.some((other) => other < term && ancestry.isAtOrAbove(other, term)))
      .map((term) => this.follow(term) as number);
  }

  private explain({ verdict, term, citation, reason: earlier }: Decision, reason: string): string {
    const cited = citation ? ` (${[citation.evidence, citation.reference, citation.withFrom].join(' ').trim()})` : '';
    return earlier ?? `The decision was “${verdict}” for ${this.label(term)}${cited}, but ${reason}.`;
  }

  /** Evidence is only there to be reviewed, so it follows a changed sequence too, unless it names positions in it. */
  private moveEvidence(before: number): void {
    const { project } = this.old;
    const { proteins, kind } = this.pairings[before];
    const isLost = (term: number): boolean => proteins.length === 0 || this.follow(term) === undefined;
    if (project.claims.terms(before).some(isLost))
      for (const { term, source, detail } of project.claims.of(before))
        if (isLost(term))
          this.report(before, term, REASONS.obsolete, { kind: 'evidence', by: source, comment: detail });
    for (const term of project.knownTerms(before)) {
      if (isLost(term)) this.report(before, term, REASONS.obsolete, { kind: 'known' });
      else for (const protein of proteins) this.known.push([protein, this.follow(term) as number]);
    }
    for (const finding of project.findings.of(before)) {
      if (kind === 'same' || (kind === 'changed' && finding.start === undefined))
        this.findings.push(...proteins.map((protein) => ({ ...finding, protein })));
      else
        this.report(before, `${finding.id} ${finding.name}`.trim(), REASONS.changed, {
          kind: 'evidence',
          by: finding.source,
        });
    }
  }

  /** The loss of the protein is told in place of any other reason. */
  private report(before: number, term: number | string, reason: string | undefined, about: Partial<UpgradeCase>): void {
    const { proteins, kind } = this.pairings[before];
    this.preview.cases.push({
      protein: this.old.project.proteins[before].fastaId,
      term: typeof term === 'number' ? this.label(term) : term,
      reason: kind === 'gone' || kind === 'indistinct' ? REASONS[kind] : (reason as string),
      newProteins: proteins.map((protein) => this.next.proteins[protein].id),
      suggested: [],
      kind: '',
      by: '',
      time: '',
      comment: '',
      ...about,
    });
  }

  private label(term: number): string {
    const { ontology, termNames } = this.old.project;
    return `${ontology.terms[term].id} ${termNames[term]}`;
  }
}
