// The export policy: which terms of a protein are rows, given its likely terms and its decisions.

import { SUPPORT } from '../../contract/evidence.ts';
import { type FunctionKnown, REVIEWS } from '../../contract/review.ts';
import { findSorted, type Lists, listAt } from '../base/arrays.ts';
import { type Ancestry, aboveMarked, CELLULAR_COMPONENT, type Graph, isRoot } from '../ontology/graph.ts';
import type { ProteinScores } from '../reconcile/protein-scores.ts';
import { type Decision, isSingle, type Rulings } from './decisions.ts';
import type { ExportRules, Restriction } from './term-rules.ts';

/** Why a term cannot be a row, whatever its score. */
type Obstacle = 'rejected' | 'replaced' | 'vague' | 'noExperiment' | Restriction;
/** What the export does with a term: a row, implied by a more specific row, or the reason for neither. */
export type Outcome = 'exported' | 'implied' | 'done' | 'belowThreshold' | 'noHomolog' | Obstacle;

/** What the policy needs to know of a protein. */
export interface Candidates {
  /** The most specific terms that need no review, by `likelyTerms` or from a trusted source. */
  likely: number[];
  rulings: Rulings;
  /** Given where the project keeps only rows that rest on a donor's experiment. */
  hasExperiment?(term: number): boolean;
}

/** A protein as the curator has left it. `parents` are positions in `scores.terms`. */
export interface CuratedProtein extends Candidates {
  scores: ProteinScores;
  parents: Lists;
  threshold: number;
}

/** One row of the GAF, and the acceptance behind it if there is one. */
export interface Row {
  term: number;
  decision?: Decision;
}

/** For any threshold, the most specific terms that reach it on evidence from the protein itself. */
export function likelyTerms(
  { terms, reconciled, support }: ProteinScores,
  { starts, items }: Lists,
): (threshold: number) => number[] {
  const bestBelow = new Float32Array(terms.length).fill(-1);
  const peaks: number[] = [];
  for (let i = terms.length - 1; i >= 0; i--) {
    const isPeak = support[i] !== SUPPORT.none && reconciled[i] > bestBelow[i];
    if (isPeak) peaks.push(i);
    const best = isPeak ? reconciled[i] : bestBelow[i];
    for (let edge = starts[i]; edge < starts[i + 1]; edge++)
      if (best > bestBelow[items[edge]]) bestBelow[items[edge]] = best;
  }
  return (threshold) => {
    // As the scores are stored, so that a score of 0.7 reaches a threshold of 0.7.
    const least = Math.fround(threshold);
    return peaks.filter((i) => reconciled[i] >= least && bestBelow[i] < least).map((i) => terms[i]);
  };
}

export class Policy {
  private readonly graph: Graph;
  private readonly ancestry: Ancestry;
  private readonly rules: ExportRules;

  constructor(graph: Graph, ancestry: Ancestry, rules: ExportRules) {
    this.graph = graph;
    this.ancestry = ancestry;
    this.rules = rules;
  }

  /** In the order of their terms. */
  rows(protein: Candidates): Row[] {
    const { ancestry } = this;
    const { rulings } = protein;
    const replacements = rulings.replacements();
    const obstacle = (term: number): Obstacle | undefined => this.obstacle(protein, replacements, term);
    const acceptances = rulings.inForce.filter(({ verdict }) => verdict === 'accept');
    const accepted = this.nearest(
      acceptances.map(({ term }) => term),
      obstacle,
    );
    const unreviewed = rulings.isDone ? [] : this.nearest(protein.likely, obstacle);
    const all = [...new Set([...accepted, ...unreviewed])].sort((a, b) => a - b);
    const isAbove = (term: number, others: number[]): boolean =>
      others.some((other) => other > term && ancestry.isAtOrAbove(term, other));
    const rows: Row[] = [];
    for (const term of all) {
      const own = acceptances.length > 0 ? rulings.acceptances(term) : [];
      if (own[0]?.citation) {
        rows.push(...distinctCitations(own).map((decision) => ({ term, decision })));
        continue;
      }
      // Beside an unreviewed descendant, a curator's own choice is still worth its row.
      const isKept =
        own[0] && isSingle(own[0]) && (!isAbove(term, accepted) || replacements.some(([, by]) => by.term === term));
      if (isKept || !isAbove(term, all)) rows.push({ term, decision: own[0] ?? uncited(rulings.governing(term)) });
    }
    return rows;
  }

  /** By a term's position among the protein's. */
  outcomes(protein: CuratedProtein, rows = this.rows(protein)): (position: number) => Outcome {
    const { scores, parents, rulings, threshold } = protein;
    const exported = new Uint8Array(scores.terms.length);
    for (const { term } of rows) exported[findSorted(scores.terms, term)] = 1;
    const implied = aboveMarked(parents, exported);
    const replacements = rulings.replacements();
    return (i) => {
      const term = scores.terms[i];
      if (exported[i]) return 'exported';
      const obstacle = this.obstacle(protein, replacements, term);
      if (obstacle === 'rejected' || obstacle === 'taxon') return obstacle;
      if (implied[i]) return 'implied';
      if (obstacle && rulings.governing(term)) return obstacle;
      if (rulings.isDone) return 'done';
      return scores.reconciled[i] < Math.fround(threshold) ? 'belowThreshold' : (obstacle ?? 'noHomolog');
    };
  }

  /** A location says nothing of function. A term that is likely or accepted, but too general for a row, says a little. */
  functionKnown({ likely, rulings, hasExperiment }: Candidates, rows: Row[]): FunctionKnown {
    const { graph, rules, ancestry } = this;
    const isFunction = (term: number): boolean => graph.aspects[term] !== CELLULAR_COMPONENT && !isRoot(graph, term);
    if (rows.some(({ term }) => isFunction(term) && !rules.isVague(term))) return 'specific';
    const accepted = rulings.inForce.filter(({ verdict }) => verdict === 'accept').map(({ term }) => term);
    const stands = (term: number): boolean =>
      isFunction(term) && rulings.governing(term)?.verdict !== 'reject' && hasExperiment?.(term) !== false;
    return [...accepted, ...(rulings.isDone ? [] : likely)].some((term) => ancestry.of(term).some(stands))
      ? 'general'
      : 'none';
  }

  /** The terms themselves or, where one meets an obstacle, the nearest ancestors that do not. */
  private nearest(terms: number[], obstacle: (term: number) => Obstacle | undefined): number[] {
    const found: number[] = [];
    const tried = new Set(terms);
    for (const term of tried) {
      if (!obstacle(term)) found.push(term);
      else for (const parent of listAt(this.graph.parents, term)) tried.add(parent);
    }
    return found;
  }

  private obstacle(
    { rulings, hasExperiment }: Candidates,
    replacements: [Decision, Decision][],
    term: number,
  ): Obstacle | undefined {
    const { rules, ancestry } = this;
    const governing = rulings.governing(term);
    if (governing?.verdict === 'reject') return 'rejected';
    const own = governing && rulings.acceptances(term)[0];
    const restriction = rules.restrictionOf(term);
    // Rule 46 concerns transfer, so a curator's own evidence lifts it.
    if (restriction && !(restriction === 'selfBinding' && own && REVIEWS[own.review].isOwnEvidence)) return restriction;
    if (own?.citation) return undefined;
    const chosen = own && isSingle(own) ? own : undefined;
    const isBetween = ([rejection, by]: [Decision, Decision]): boolean =>
      term !== by.term &&
      ancestry.isAtOrAbove(by.term, term) &&
      ancestry.isAtOrAbove(term, rejection.term) &&
      !rulings.acceptances(term).some((each) => isSingle(each) && each.time >= by.time);
    if (replacements.length > 0 && replacements.some(isBetween)) return 'replaced';
    if (!chosen && rules.isVague(term)) return 'vague';
    return hasExperiment?.(term) === false ? 'noExperiment' : undefined;
  }
}

/** In an order that does not depend on the log's. */
function distinctCitations(acceptances: Decision[]): Decision[] {
  const cited = acceptances.filter(({ citation }) => citation);
  const byCitation = Map.groupBy(cited, ({ citation }) =>
    [citation?.evidence, citation?.reference, citation?.withFrom].join(' '),
  );
  return [...byCitation].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, [first]]) => first);
}

/** A citation belongs to its own term, and never passes to an ancestor that takes the term's place. */
function uncited(decision: Decision | undefined): Decision | undefined {
  return decision?.citation ? { ...decision, citation: undefined } : decision;
}
