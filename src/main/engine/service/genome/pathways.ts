import {
  type Candidate,
  type Completeness,
  MIN_STEPS,
  type PathwayList,
  type PathwayPage,
  type PathwaySummary,
  type Step,
  type StepState,
} from '../../../contract/genome.ts';
import { listAt } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import type { Gene } from '../../genome/genome.ts';
import { processesAndComplexes } from '../../ontology/activity-ties.ts';
import { SCORE_FLOOR } from '../../reconcile/protein-scores.ts';
import { labelTerm } from '../review/describe.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import type { GeneList } from './gene-list.ts';
import { type PathwayStep, PathwaySteps, reactionOf } from './pathway-steps.ts';
import { Scan } from './scan.ts';

const SHOWN_CANDIDATES = 3;
const SHOWN_OTHERS = 60;
/** A process with more steps than this is a heading over several pathways. */
const MAX_STEPS = 25;
/** The least share of steps that are found or have a candidate. */
const NEARLY_COMPLETE = 2 / 3;
/** One enzyme with two activities is no sign of a pathway. */
const LEAST_GENES = 2;
/** The list names no candidate with a lower score, though the pathway's page does. */
const LEAST_LEAD = 0.05;

const FROM_DONORS =
  "This project keeps only the records of its own genes' homologs, so a step that no gene resembles may be missing from a pathway. Upgrade the project to get the steps from the whole reference.";
const NO_TIES = 'Neither GO nor the annotated proteins behind this project tie any activity to a process or complex.';

type StatedStep = PathwayStep & { state: StepState };

interface Scored {
  protein: number;
  score: number;
  identity: number;
}

/** Which steps of each process and complex the GAF has a gene for, and which genes come nearest to the others. */
export class Pathways {
  /** By term, whether it has a page. */
  readonly isPathway: Uint8Array;
  /** For candidates, through every protein's scores. */
  readonly search: Scan<number>;
  private readonly review: Review;
  private readonly genes: GeneList;
  private readonly steps: PathwaySteps;
  /** By activity. */
  private readonly scored: Map<number, Scored[]>;
  private readonly listed: number[];
  private carriers: { action: number; byTerm: Map<number, Gene[]> } | undefined;

  constructor(review: Review, genes: GeneList) {
    this.review = review;
    this.genes = genes;
    this.steps = new PathwaySteps(review);
    this.isPathway = processesAndComplexes(review.project.ontology);
    this.listed = this.steps.pathways();
    this.scored = new Map([...this.steps.activities()].map((term) => [term, []]));
    this.search = new Scan([...review.project.proteins.keys()], (protein) => this.readScores(protein));
  }

  /** Those that are complete or nearly so. */
  list(): PathwayList {
    const { review, steps } = this;
    const all = this.listed.map(
      (target): PathwaySummary => ({
        ...labelTerm(review, target),
        ...this.completeness(target),
        missing: this.stepsOf(target)
          .filter(({ state }) => state === 'missing')
          .map(({ term }) => ({
            ...labelTerm(review, term),
            best: this.candidates(term, target, 1).find(({ score }) => score >= LEAST_LEAD),
          })),
      }),
    );
    // Relatives that lack a pathway leave only the steps that it shares with others to be expected.
    const isNearlyComplete = ({ term, found, steps: count, missing }: PathwaySummary): boolean =>
      found >= Math.max(count, steps.of(term).filter(({ isCommon }) => isCommon).length) / 2 &&
      found + missing.filter(({ best }) => best).length >= NEARLY_COMPLETE * count;
    const hasEnoughGenes = ({ term, missing }: PathwaySummary): boolean =>
      missing.length === 0 || new Set(steps.of(term).flatMap((step) => this.carriersOf(step.term))).size >= LEAST_GENES;
    const pathways = all.filter(
      (each) => each.steps >= MIN_STEPS && each.steps <= MAX_STEPS && isNearlyComplete(each) && hasEnoughGenes(each),
    );
    // The more steps are found, the surer the pathway; the better a candidate, the easier the gap is to fill.
    const promise = ({ found, steps: count, missing }: PathwaySummary): number =>
      missing.length === 0
        ? -1
        : (found / (count + 1)) * Math.max(...missing.map(({ best }) => best?.score ?? SCORE_FLOOR));
    pathways.sort((a, b) => promise(b) - promise(a) || b.found - a.found || a.name.localeCompare(b.name));
    return {
      pathways: pathways.filter((each, i) => !pathways.slice(0, i).some((earlier) => this.repeats(each, earlier))),
      notes: steps.isFromDonors ? [FROM_DONORS] : steps.hasTies ? [] : [NO_TIES],
      searched: this.search.done,
    };
  }

  page(target: number): PathwayPage {
    const { review, genes } = this;
    const { ontology, go, forbidden, termNames } = review.project;
    if (!this.isPathway[target])
      throw new UserError('bad-input', `${ontology.terms[target].id} (${termNames[target]}) is no process or complex.`);
    const activities = this.stepsOf(target).map((step) => this.describe(step, target));
    const placed = new Set(activities.flatMap(({ term }) => this.carriersOf(term)));
    const others = this.carriersOf(target).filter((gene) => !placed.has(gene));
    const rank = ({ state }: Step): number => (state === 'missing' ? 0 : state === 'found' ? 1 : 2);
    const children = [...ontology.terms.keys()].filter(
      (term) =>
        listAt(ontology.graph.parents, term).includes(target) &&
        this.isPathway[term] &&
        (this.steps.has(term) || this.carriersOf(term).length > 0),
    );
    return {
      ...labelTerm(review, target),
      ...this.completeness(target),
      definition: go.definition(target),
      searched: this.search.done,
      isForbidden: forbidden[target] > 0,
      activities: activities.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name)),
      others: others.slice(0, SHOWN_OTHERS).map((gene) => genes.label(gene)),
      moreOthers: Math.max(0, others.length - SHOWN_OTHERS),
      parents: [...listAt(ontology.graph.parents, target)]
        .filter((term) => this.isPathway[term])
        .map((term) => labelTerm(review, term)),
      children: children
        .map((term) => ({ ...labelTerm(review, term), genes: this.carriersOf(term).length }))
        .sort((a, b) => b.genes - a.genes),
    };
  }

  /** The processes and complexes among a search's terms: the one so named, then those with a gene, then those with steps. */
  among(terms: number[], text: string): number[] {
    const name = text.trim().toLowerCase();
    const rank = (term: number): number => {
      if (this.review.project.termNames[term].toLowerCase() === name) return 0;
      return this.carriersOf(term).length > 0 ? 1 : this.steps.has(term) ? 2 : 3;
    };
    return terms.filter((term) => this.isPathway[term]).sort((a, b) => rank(a) - rank(b));
  }

  /** GO may have two names for nearly the same steps, such as the making of thiamine and of its diphosphate. */
  private repeats(pathway: PathwaySummary, other: PathwaySummary): boolean {
    const { term, missing, steps } = pathway;
    if (missing.length === 0 || !missing.every((gap) => other.missing.some((each) => each.term === gap.term)))
      return false;
    const theirs = new Set(this.steps.of(other.term).map((step) => step.term));
    return this.steps.of(term).filter((step) => theirs.has(step.term)).length >= NEARLY_COMPLETE * steps;
  }

  private describe({ term, isInGo, share, state }: StatedStep, target: number): Step {
    const carriers = this.carriersOf(term);
    return {
      ...labelTerm(this.review, term),
      ec: this.review.project.go.ecNumbers[term],
      isInGo,
      share: share || undefined,
      state,
      genes: carriers.map((gene) => this.genes.label(gene)),
      candidates: carriers.length > 0 ? [] : this.candidates(term, target, SHOWN_CANDIDATES),
      ruledOut: carriers.length > 0 ? [] : this.ruledOut(term).map((gene) => this.genes.label(gene)),
    };
  }

  private stepsOf(target: number): StatedStep[] {
    const reaction = ({ term }: PathwayStep): string => reactionOf(this.review.project.termNames[term]);
    const isFound = ({ term }: PathwayStep): boolean => this.carriersOf(term).length > 0;
    const steps = this.steps.of(target);
    const reactions = new Set(steps.filter(isFound).map(reaction));
    const stateOf = (step: PathwayStep): StepState => {
      if (isFound(step)) return 'found';
      if (reactions.has(reaction(step))) return 'variant';
      if (step.isExpected) return 'missing';
      return step.isCommonInRelatives ? 'rareInReference' : 'rareInRelatives';
    };
    return steps.map((step) => ({ ...step, state: stateOf(step) }));
  }

  private completeness(target: number): Completeness {
    const steps = this.stepsOf(target);
    const count = (...states: StepState[]): number => steps.filter(({ state }) => states.includes(state)).length;
    return {
      found: count('found'),
      steps: count('found', 'missing'),
      rare: count('rareInRelatives', 'rareInReference'),
    };
  }

  private bestFirst(activity: number): Scored[] {
    return this.scored.get(activity)?.sort((a, b) => b.score - a.score) ?? [];
  }

  private isRuledOut(protein: number, activity: number): boolean {
    const rulings = this.review.rulings(protein);
    return rulings.isDone || rulings.governing(activity)?.verdict === 'reject';
  }

  private ruledOut(activity: number): Gene[] {
    const scored = this.bestFirst(activity).filter(({ protein }) => this.isRuledOut(protein, activity));
    const genes = new Set(scored.map(({ protein }) => genomeOf(this.review.project).geneOf(protein)));
    return [...genes].slice(0, SHOWN_CANDIDATES);
  }

  private candidates(activity: number, target: number, count: number): Candidate[] {
    const { review } = this;
    const best = new Map<Gene, Scored>();
    for (const each of this.bestFirst(activity)) {
      const gene = genomeOf(review.project).geneOf(each.protein);
      if (this.isRuledOut(each.protein, activity) || best.has(gene)) continue;
      if (best.set(gene, each).size === count) break;
    }
    return [...best].map(([gene, { protein, score, identity }]) => ({
      ...this.genes.label(gene),
      protein: review.project.proteins[protein].fastaId,
      term: labelTerm(review, activity),
      score,
      identity,
      isMember: this.carriersOf(target).includes(gene),
    }));
  }

  /** The genes that have a row of the GAF at or below a term. */
  private carriersOf(term: number): Gene[] {
    const { history, ancestry } = this.review;
    if (this.carriers?.action !== history.nextId) {
      const byTerm = new Map<number, Gene[]>();
      for (const gene of this.genes.genes)
        for (const each of ancestry.walker.visit(this.genes.termsOf(gene)))
          if (!byTerm.get(each)?.push(gene)) byTerm.set(each, [gene]);
      this.carriers = { action: history.nextId, byTerm };
    }
    return this.carriers.byTerm.get(term) ?? [];
  }

  private readScores(protein: number): void {
    const { terms, reconciled, identity } = this.review.project.scores(protein);
    for (let i = 0; i < terms.length; i++)
      if (reconciled[i] >= SCORE_FLOOR)
        this.scored.get(terms[i])?.push({ protein, score: reconciled[i], identity: identity[i] });
  }
}
