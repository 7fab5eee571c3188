// The decision model. What a protein's decisions mean depends on their set alone, never on the order of the log.

import type { Citation, NameEdit } from '../../contract/inputs.ts';
import { REVIEW_KINDS, REVIEWS, type ReviewKind, type Status, type Verdict } from '../../contract/review.ts';
import type { Ancestry } from '../ontology/graph.ts';

/** What a curator says. */
export interface Statement {
  protein: number;
  /** 0 where the verdict concerns the whole protein. */
  term: number;
  verdict: Verdict;
  review: ReviewKind;
  curator: string;
  orcid: string;
  /** ISO 8601. */
  time: string;
  comment: string;
  /** Present where the review was `alignment` or `added`. */
  citation?: Citation;
  /** What an acceptance rests on, where that is not the protein's own evidence and so might go missing. */
  withFrom?: string;
  /** The relation that went with `withFrom`, or with the citation. */
  relation?: string;
  names?: NameEdit;
  /** Why an upgrade returned it to the queue. */
  reason?: string;
}

export interface Decision extends Statement {
  /** The same in every copy of the project, and after an upgrade. */
  id: string;
  /**
   * The decisions that it takes the place of. They stay without effect unless this one is undone.
   * A deferral also names the acceptances and rejections that it found, but leaves them standing.
   */
  supersedes: string[];
}

export type Conflict = [Decision, Decision];

/** All of a statement that tells what it would supersede. */
type Proposal = Pick<Statement, 'protein' | 'term' | 'verdict' | 'review' | 'names'>;

export const isSingle = ({ review }: Proposal): boolean => REVIEWS[review].isSingle;
export const isFirm = ({ verdict }: Proposal): boolean => verdict === 'accept' || verdict === 'reject';
const isMark = ({ verdict }: Statement): boolean => verdict === 'defer' || verdict === 'return';

/** Accepting reaches ancestors, and rejecting reaches descendants. */
function reaches({ verdict, term }: Pick<Statement, 'verdict' | 'term'>, other: number, ancestry: Ancestry): boolean {
  if (verdict === 'accept') return ancestry.isAtOrAbove(other, term);
  return verdict === 'reject' ? ancestry.isAtOrAbove(term, other) : term === other;
}

function contradict(a: Proposal, b: Proposal, ancestry: Ancestry): boolean {
  if (a.verdict === 'name') return b.verdict === 'name' && JSON.stringify(a.names) !== JSON.stringify(b.names);
  return a.verdict !== b.verdict && isFirm(a) && isFirm(b) && reaches(a, b.term, ancestry);
}

/** Whether a verdict answers a deferred or returned term. A returned one may hold a citation, which a child's acceptance would lose. */
function answers(next: Pick<Statement, 'verdict' | 'term'>, mark: Statement, ancestry: Ancestry): boolean {
  if (mark.verdict === 'return' && next.verdict !== 'reject')
    return next.verdict === 'accept' && next.term === mark.term;
  return isMark(mark) && reaches(next, mark.term, ancestry);
}

/** Of one protein's decisions, those that are neither undone nor superseded. */
export function standing(decisions: Decision[]): Decision[] {
  const linked = decisions.filter((each) => each.supersedes.length > 0);
  const said = decisions.filter(({ verdict }) => verdict !== 'undo' && verdict !== 'withdraw');
  if (linked.length === 0) return said;
  const naming = Map.groupBy(
    linked.flatMap((by) => by.supersedes.map((id) => ({ id, by }))),
    ({ id }) => id,
  );
  const undone = new Map<Decision, boolean>();
  const isUndone = (decision: Decision): boolean => {
    if (!undone.has(decision)) {
      // Set first, so that the links of an edited file cannot lead in a circle.
      undone.set(decision, false);
      undone.set(
        decision,
        isNamedBy(decision, (by) => by.verdict === 'undo'),
      );
    }
    return undone.get(decision) as boolean;
  };
  const isNamedBy = ({ id }: Decision, counts: (by: Decision) => boolean): boolean =>
    naming.get(id)?.some(({ by }) => counts(by) && !isUndone(by)) ?? false;
  return said.filter((each) => !isNamedBy(each, (by) => by.verdict !== 'defer' || each.verdict === 'defer'));
}

/** Highest first: a citation, then a single decision, then the later. */
function byRank(a: Decision, b: Decision): number {
  const rank = (each: Decision): number => (each.citation ? 2 : Number(isSingle(each)));
  return rank(b) - rank(a) || (a.time === b.time ? (a.id < b.id ? 1 : -1) : a.time < b.time ? 1 : -1);
}

/** The effect of one protein's decisions. */
export class Rulings {
  /** Oldest first. */
  readonly standing: Decision[];
  /** Those that nothing outranks, highest first. No two of them contradict each other. */
  readonly inForce: Decision[] = [];
  readonly isDone: boolean;
  readonly holdsDecisionsFixed: boolean;
  private readonly ancestry: Ancestry;

  constructor(decisions: Decision[], ancestry: Ancestry) {
    this.ancestry = ancestry;
    this.standing = standing(decisions);
    this.isDone = this.standing.some((each) => each.verdict === 'done');
    this.holdsDecisionsFixed = this.standing.some((each) => each.verdict === 'reconcile');
    const outranks = (higher: Decision, each: Decision): boolean =>
      higher.verdict === 'defer'
        ? isSingle(higher) && !isSingle(each) && answers(each, higher, ancestry) && !higher.supersedes.includes(each.id)
        : contradict(higher, each, ancestry);
    for (const each of this.standing.toSorted(byRank))
      if (!this.inForce.some((higher) => outranks(higher, each))) this.inForce.push(each);
  }

  /** The acceptance or rejection that settles a term, be it on the term itself or reaching it from another. */
  governing(term: number): Decision | undefined {
    return this.inForce.find((each) => isFirm(each) && reaches(each, term, this.ancestry));
  }

  /** Those in force on this very term, the closest review first. */
  acceptances(term: number): Decision[] {
    return this.inForce
      .filter((each) => each.term === term && each.verdict === 'accept')
      .sort((a, b) => REVIEW_KINDS.indexOf(b.review) - REVIEW_KINDS.indexOf(a.review));
  }

  own(term: number): Decision | undefined {
    return this.inForce.find((each) => each.term === term && (isFirm(each) || isMark(each)));
  }

  get names(): Decision | undefined {
    return this.inForce.find((each) => each.verdict === 'name');
  }

  status(term: number): Status {
    const mark = this.inForce.find((each) => each.term === term && isMark(each));
    if (mark) return mark.verdict === 'defer' ? 'deferred' : 'returned';
    const decision = this.governing(term);
    if (decision) return decision.verdict === 'accept' ? 'accepted' : 'rejected';
    return this.isDone ? 'dismissed' : 'undecided';
  }

  /** A rejection and the acceptance of an ancestor, made in one step, replace the one term by the other. */
  replacements(): [rejection: Decision, acceptance: Decision][] {
    const singles = this.inForce.filter(isSingle);
    return singles
      .filter((each) => each.verdict === 'reject')
      .flatMap((rejection) =>
        singles
          .filter(
            ({ verdict, time, curator }) =>
              verdict === 'accept' && time === rejection.time && curator === rejection.curator,
          )
          .filter(({ term }) => this.ancestry.isAtOrAbove(term, rejection.term))
          .map((acceptance): [Decision, Decision] => [rejection, acceptance]),
      );
  }

  /** Whether a bulk verdict has to leave this term alone. */
  isSettledSingly(term: number, verdict: Verdict): boolean {
    const isInTheWay = (each: Decision): boolean =>
      isFirm(each)
        ? reaches(each, term, this.ancestry)
        : isMark(each) && (each.term === term || answers({ term, verdict }, each, this.ancestry));
    return this.isDone || this.inForce.some((each) => isSingle(each) && isInTheWay(each));
  }

  /** The standing decisions that a new one takes the place of. A bulk one never takes that of a single one. */
  supersededBy(next: Proposal): Decision[] {
    const { ancestry } = this;
    return this.standing.filter((each) => {
      if (isSingle(each) && !isSingle(next)) return false;
      if (isFirm(next)) return contradict(next, each, ancestry) || answers(next, each, ancestry);
      if (next.verdict === 'defer')
        return isFirm(each)
          ? reaches(each, next.term, ancestry) && this.inForce.includes(each)
          : answers(next, each, ancestry);
      if (next.verdict === 'withdraw') return each.term === next.term && (isFirm(each) || isMark(each));
      return next.verdict === 'name' && each.verdict === 'name';
    });
  }

  /** Those among them that a curator should hear of first. */
  reversedBy(next: Proposal): Decision[] {
    return this.supersededBy(next).filter((each) =>
      each.verdict === 'return' ? next.verdict === 'reject' && each.citation : isFirm(next) && isFirm(each),
    );
  }

  /** Pairs that contradict each other, and that rank does not settle. Only a merge or an upgrade can bring them. */
  conflicts(): Conflict[] {
    const ranked = this.standing.toSorted(byRank);
    return ranked.flatMap((a, i) =>
      ranked
        .slice(i + 1)
        .filter((b) => isSingle(a) === isSingle(b) && contradict(a, b, this.ancestry))
        .map((b): Conflict => [a, b]),
    );
  }
}

/**
 * The decisions that settle conflicts. Each winner is said again in place of itself and its losers, so that two
 * copies that settle a conflict in opposite ways meet a new conflict, and do not lose both sides.
 */
export function settlements(choices: [winner: Decision, loser: Decision][], newId: () => string): Decision[] {
  const byWinner = Map.groupBy(choices, ([winner]) => winner);
  const ids = new Map(byWinner.keys().map((winner) => [winner, newId()]));
  return [...byWinner].map(([winner, own]) => ({
    ...winner,
    id: ids.get(winner) as string,
    supersedes: [winner.id, ...own.flatMap(([, loser]) => [loser.id, ids.get(loser) ?? []].flat())],
  }));
}

/** Makes decisions of statements one by one, so that each sees those before it on its protein. */
export function inTurn<Said extends { protein: number }>(
  statements: Said[],
  earlierOf: (protein: number) => Decision[],
  decide: (statement: Said, earlier: Decision[]) => Decision[],
): Decision[] {
  const held = new Map<number, Decision[]>();
  return statements.flatMap((statement) => {
    const earlier = held.get(statement.protein) ?? earlierOf(statement.protein);
    const decisions = decide(statement, earlier);
    held.set(statement.protein, [...earlier, ...decisions]);
    return decisions;
  });
}
