// Ids and links for decisions that have none, as in the projects and decision files of release 0.1.0.

import { digest } from '../base/digest.ts';
import { type Ancestry, BIOLOGICAL_PROCESS, type Graph } from '../ontology/graph.ts';
import { type Decision, inTurn, isFirm, isSingle, Rulings, type Statement } from './decisions.ts';

/** An id that every copy works out alike. It starts with a letter, so that a spreadsheet keeps it as text. */
export const derivedId = (...parts: unknown[]): string => `d${digest(parts)}`;

/** That release gave a process a weaker relation. A cited row keeps it: its curator never claimed `involved_in`. */
export function withItsRelation<Said extends Statement>(statement: Said, { aspects }: Graph): Said {
  const isCitedProcess = statement.citation && aspects[statement.term] === BIOLOGICAL_PROCESS;
  return isCitedProcess ? { ...statement, relation: 'acts_upstream_of_or_within' } : statement;
}

/** Replays statements after the decisions of `earlierOf`. `subjectOf` gives the ids of a statement's protein and term. */
export function identify(
  statements: Statement[],
  subjectOf: (statement: Statement) => string[],
  earlierOf: (protein: number) => Decision[],
  ancestry: Ancestry,
): Decision[] {
  return inTurn(statements, earlierOf, (each, earlier) => identified(each, subjectOf(each), earlier, ancestry));
}

function identified(statement: Statement, subject: string[], earlier: Decision[], ancestry: Ancestry): Decision[] {
  const { verdict, curator, time, term } = statement;
  const rulings = new Rulings(earlier, ancestry);
  const named = (own: Statement, superseded: Decision[]): Decision => {
    let plain = derivedId(subject, own.verdict, curator, time);
    // One table may say the same thing twice.
    while (earlier.some(({ id, supersedes }) => id === plain || supersedes.includes(plain))) plain = derivedId(plain);
    const links = superseded.map(({ id }) => id).sort();
    // In another copy it may have superseded nothing, and has the plain id there.
    return links.length === 0
      ? { ...own, id: plain, supersedes: [] }
      : { ...own, id: derivedId(plain, links), supersedes: [plain, ...links] };
  };
  const decision = named(statement, rulings.supersededBy(statement));
  // Deferring used to be the way to take back a decision on that term.
  const takenBack = rulings.standing.filter(
    (each) => verdict === 'defer' && each.term === term && isFirm(each) && (isSingle(statement) || !isSingle(each)),
  );
  return takenBack.length === 0 ? [decision] : [named({ ...statement, verdict: 'withdraw' }, takenBack), decision];
}
