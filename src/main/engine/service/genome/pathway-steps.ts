// The steps of each process and complex, from the activities that are tied to it. No decision changes them.
import { listAt, toLists } from '../../base/arrays.ts';
import { type ActivityTie, findActivityTies } from '../../ontology/activity-ties.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import type { Review } from '../review/review.ts';

/** The activities under a term with no more descendants than this are variants of one reaction, as by its cofactor. */
const MAX_VARIANTS = 5;
/** A step that is rarer in the organism's relatives than this share of the middle step belongs to another route. */
const EXPECTED_SHARE = 0.2;

export interface PathwayStep {
  term: number;
  isInGo: boolean;
  share: number;
  isExpected: boolean;
}

export class PathwaySteps {
  /** The project has no ties of its own, so they come from the donors that it cites. */
  readonly isFromDonors: boolean;
  /** The processes and complexes that some activity is tied to directly. */
  readonly targets: number[];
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
    const ties = stored ?? findActivityTies(ontology, toLists(project.donors.ids().map(termsOf)));
    this.review = review;
    this.isFromDonors = !stored;
    this.ties = ties.filter(
      ([activity, target]) => !forbidden[activity] && !forbidden[target] && !review.rules.isVague(activity),
    );
    this.targets = [...new Set(this.ties.map(([, target]) => target))];
    for (const tie of this.ties)
      for (const above of ancestry.of(tie[1]))
        if (!this.tiesUnder.get(above)?.push(tie)) this.tiesUnder.set(above, [tie]);
    this.descendants = countDescendants(review);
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
      this.variantGroups(activity).find((group) => (sharing.get(group) ?? 0) > 1) ?? activity;
    // A broad activity, such as that of any tRNA ligase, gives way to the steps below it.
    const steps = [...Map.groupBy(ties, ([activity]) => stepOf(activity))].filter(
      ([term]) => this.descendants[term] <= MAX_VARIANTS || sharing.get(term) === 1,
    );
    const frequencies = steps.map(([term]) => project.frequencies[term]).sort((a, b) => b - a);
    const usual = frequencies[Math.floor(frequencies.length / 4)];
    return steps.map(([term, own]) => ({
      term,
      isInGo: own.some(([, , , isInGo]) => isInGo),
      share: Math.max(...own.map(([, , share]) => share)),
      isExpected: project.frequencies[term] >= EXPECTED_SHARE * usual,
    }));
  }

  /** The most general first. */
  private variantGroups(activity: number): number[] {
    return [...this.review.ancestry.of(activity)].filter((term) => this.descendants[term] <= MAX_VARIANTS);
  }
}

function countDescendants({ project, ancestry }: Review): Int32Array {
  const { parents, aspects } = project.ontology.graph;
  const counts = new Int32Array(aspects.length);
  for (const term of aspects.keys()) for (const above of ancestry.walker.visit(listAt(parents, term))) counts[above]++;
  return counts;
}
