// The steps of each process and complex, from the activities that are tied to it. No decision changes them.
import { MIN_STEPS } from '../../../contract/genome.ts';
import { listAt, toLists } from '../../base/arrays.ts';
import { type ActivityTie, findActivityTies, METABOLISM } from '../../ontology/activity-ties.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import { aboveMarked, CELLULAR_COMPONENT } from '../../ontology/graph.ts';
import type { Review } from '../review/review.ts';

/** The activities under a term with no more descendants than this are variants of one reaction, as by its cofactor. */
const MAX_VARIANTS = 5;
/** An activity with more descendants than this is a class of enzymes, and no step. */
const MAX_KINDS = 20;
/** A step that is rarer than this share of the pathway's common steps is not expected. */
const EXPECTED_SHARE = 0.25;

/** In metabolism, the activities of a process work in turn on one substance. Those that work on a gene's products do not. */
const GENE_PRODUCT_METABOLISM = ['GO:0090304', 'GO:0019538', 'GO:0043412', 'GO:0010467', 'GO:0008380'];
const ONE_WAY_METABOLISM = ['GO:0009058', 'GO:0009056'];
/** Transporters feed a metabolic pathway, and protein kinases and phosphatases regulate it. None is a step of it. */
const AROUND_A_PATHWAY = ['GO:0005215', 'GO:0004672', 'GO:0004721'];
/** Such as mannosylation: one kind of reaction, on any substance. */
const KIND_OF_REACTION = /ylation$/;
/** A process with more descendants than this is a heading, as lipid catabolism is. */
const MAX_PARTS = 80;

/** GO names the variant of a reaction in brackets. */
export const reactionOf = (activity: string): string => activity.replace(/ [([].*[)\]](?= activity$)/, '');

export interface PathwayStep {
  term: number;
  isInGo: boolean;
  share: number;
  isExpected: boolean;
  isCommonInRelatives: boolean;
  /** In the whole reference, whatever the organism. */
  isCommon: boolean;
}

export class PathwaySteps {
  /** The project has no ties of its own, so they come from the donors that it cites. */
  readonly isFromDonors: boolean;
  private readonly review: Review;
  private readonly ties: ActivityTie[];
  /** By process or complex, with those of its descendants. */
  private readonly tiesUnder = new Map<number, ActivityTie[]>();
  private readonly descendants: Int32Array;
  private readonly known = new Map<number, PathwayStep[]>();

  constructor(review: Review) {
    const { project, ancestry } = review;
    const { ontology, forbidden } = project;
    const stored = project.activityTies();
    const termsOf = (donor: number): number[] => positiveTerms(project.donors.donor(donor).annotations);
    const ties = stored ?? findActivityTies(ontology, { terms: toLists(project.donors.ids().map(termsOf)) });
    this.review = review;
    this.isFromDonors = !stored;
    this.descendants = countDescendants(review);
    const [isMetabolic, isAround] = [[METABOLISM], AROUND_A_PATHWAY].map((ids) => ontology.kindsOf(ids));
    const isClass = (activity: number): boolean =>
      this.descendants[activity] > MAX_KINDS || (this.descendants[activity] > 0 && this.hasClassNumber(activity));
    this.ties = ties.filter(
      ([activity, target, , isInGo]) =>
        !forbidden[activity] &&
        !forbidden[target] &&
        (isInGo || !(isClass(activity) || (isMetabolic[target] && isAround[activity]))),
    );
    for (const tie of this.ties)
      for (const above of ancestry.of(tie[1]))
        if (!this.tiesUnder.get(above)?.push(tie)) this.tiesUnder.set(above, [tie]);
  }

  get hasTies(): boolean {
    return this.ties.length > 0;
  }

  /**
   * The metabolic pathways and the complexes. Left out are headings: a process that has most of its steps from those
   * below it, or that covers both the making and the breaking of a substance.
   */
  pathways(): number[] {
    const { project, ancestry, rules } = this.review;
    const { ontology } = project;
    const [metabolism, ofGeneProducts, oneWay] = [[METABOLISM], GENE_PRODUCT_METABOLISM, ONE_WAY_METABOLISM].map(
      (ids) => ontology.kindsOf(ids),
    );
    const aboveOneWay = aboveMarked(ontology.graph.parents, oneWay);
    const isOfKind = (term: number): boolean =>
      ontology.graph.aspects[term] === CELLULAR_COMPONENT ||
      Boolean(metabolism[term] && !ofGeneProducts[term] && (oneWay[term] || !aboveOneWay[term]));
    const tied = Map.groupBy(this.ties, ([, target]) => target);
    const isBroad = (term: number): boolean =>
      this.descendants[term] > MAX_PARTS || KIND_OF_REACTION.test(project.termNames[term]);
    const found = [...tied.keys()].filter(
      (term) => isOfKind(term) && !isBroad(term) && !rules.isVague(term) && this.of(term).length >= MIN_STEPS,
    );
    const isHeading = (term: number): boolean => {
      const below = found.filter((other) => other !== term && ancestry.isAtOrAbove(term, other));
      const theirs = new Set(below.flatMap((other) => this.of(other).map((step) => step.term)));
      const half = this.of(term).length / 2;
      return theirs.size > half || (tied.get(term)?.length ?? 0) < half;
    };
    return found.filter((term) => !isHeading(term));
  }

  /** Every term that can be a step. */
  activities(): Set<number> {
    return new Set(this.ties.flatMap(([activity]) => [activity, ...this.variantGroups(activity)]));
  }

  has(target: number): boolean {
    return this.tiesUnder.has(target);
  }

  of(target: number): PathwayStep[] {
    const steps = this.known.get(target) ?? this.find(target);
    this.known.set(target, steps);
    return steps;
  }

  private find(target: number): PathwayStep[] {
    const { project, ancestry } = this.review;
    const ties = this.tiesUnder.get(target) ?? [];
    const tied = [...new Set(ties.map(([activity]) => activity))];
    const sharing = new Map<number, number>();
    for (const above of tied.flatMap((activity) => [...ancestry.of(activity)]))
      sharing.set(above, (sharing.get(above) ?? 0) + 1);
    const stepOf = (activity: number): number =>
      this.variantGroups(activity).find(
        (group) =>
          (sharing.get(group) ?? 0) > 1 ||
          reactionOf(project.termNames[group]) === reactionOf(project.termNames[activity]),
      ) ?? activity;
    // A broad activity, such as that of any tRNA ligase, gives way to the steps below it.
    const steps = [...Map.groupBy(ties, ([activity]) => stepOf(activity))].filter(
      ([term]) => this.descendants[term] <= MAX_VARIANTS || sharing.get(term) === 1,
    );
    const terms = steps.map(([term]) => term);
    // The relatives know the organism's route, but may be few. The whole reference steadies their figure.
    const [inRelatives, overall] = [project.frequencies, project.counts.carriers].map((counts) => {
      const common = terms.map((term) => counts[term]).sort((a, b) => b - a)[Math.floor(terms.length / 4)];
      return (term: number): number => (common > 0 ? Math.min(1, counts[term] / common) : 1);
    });
    return steps.map(([term, own]) => ({
      term,
      isInGo: own.some(([, , , isInGo]) => isInGo),
      share: Math.max(...own.map(([, , share]) => share)),
      isExpected: Math.sqrt(inRelatives(term) * overall(term)) >= EXPECTED_SHARE,
      isCommonInRelatives: inRelatives(term) >= EXPECTED_SHARE,
      isCommon: overall(term) >= EXPECTED_SHARE,
    }));
  }

  /** The most general first. A small class holds different reactions, unless its members are named after it. */
  private variantGroups(activity: number): number[] {
    const { project, ancestry } = this.review;
    const isNamedAfter = (group: number): boolean =>
      reactionOf(project.termNames[group])
        .split(' ')
        .every((word) => project.termNames[activity].includes(word));
    return [...ancestry.of(activity)].filter(
      (term) => this.descendants[term] <= MAX_VARIANTS && (!this.hasClassNumber(term) || isNamedAfter(term)),
    );
  }

  /** Such as EC 4.3.3.-. */
  private hasClassNumber(activity: number): boolean {
    const numbers = this.review.project.go.ecNumbers[activity];
    return numbers.length > 0 && numbers.every((number) => number.endsWith('-'));
  }
}

function countDescendants({ project, ancestry }: Review): Int32Array {
  const { parents, aspects } = project.ontology.graph;
  const counts = new Int32Array(aspects.length);
  for (const term of aspects.keys()) for (const above of ancestry.walker.visit(listAt(parents, term))) counts[above]++;
  return counts;
}
