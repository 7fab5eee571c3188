// The training pairs of Duong et al., section 2.3.
import { type Lists, listAt, range, toLists } from '../base/arrays.ts';
import { type Random, shuffled } from '../base/random.ts';
import type { ReadOntology } from '../ontology/read-ontology.ts';
import { aic as aicMeasure, informationContent } from '../similarity/information.ts';
import { bestMatchAverage, type TermMeasure } from '../similarity/measure.ts';

export interface TermPair {
  first: number;
  second: number;
  isRelated: boolean;
}

const HELD_OUT_SHARE = 0.1;
const REGULATION = /^((posi|nega)tively_)?regulates$|^RO:000221[123]$/;

/** `annotated` holds each protein's terms. Without it, each term counts as used once. */
export function preparePairs(
  { ontology, texts }: Pick<ReadOntology, 'ontology' | 'texts'>,
  annotated: Iterable<number[]> | undefined,
  random: Random,
): { parents: Lists; pairs: TermPair[]; heldOut: TermPair[] } {
  const { graph } = ontology;
  const parents = toLists(
    texts.map(({ links }, term) => {
      const regulated = links.flatMap(({ relation, target }) =>
        REGULATION.test(relation) ? (ontology.find(target) ?? []) : [],
      );
      return [...new Set([...listAt(graph.parents, term), ...regulated])];
    }),
  );
  const information = informationContent(graph, annotated ?? texts.map((_, term) => [term]));
  const pairs = samplePairs(parents, graph.aspects, aicMeasure(graph, information), random);
  return { parents, heldOut: pairs.splice(0, Math.floor(HELD_OUT_SHARE * pairs.length)), pairs };
}

/** Child-parent pairs with an AIC of at least their median, and random pairs with at most theirs, shuffled. */
function samplePairs(parents: Lists, aspects: Uint8Array, aic: TermMeasure, random: Random): TermPair[] {
  const size = parents.starts.length - 1;
  const any = (count: number): number => Math.floor(random() * count);
  const related = range(size).flatMap((first) => {
    const own = listAt(parents, first);
    return own.length > 0 ? { first, second: own[any(own.length)], isRelated: true } : [];
  });
  const positives = halfBeyondMedian(related, aic, 1);
  const seen = shuffled(new Set(positives.flatMap(({ first, second }) => [first, second])), random);
  const isEdge = (child: number, parent: number): boolean => listAt(parents, child).includes(parent);
  const unrelated = seen
    .slice(0, Math.ceil(seen.length / 2))
    .flatMap((first) => {
      const [second, third] = [any(size), any(size)];
      return [
        { first, second, isRelated: false },
        { first: second, second: third, isRelated: false },
      ];
    })
    .filter(({ first, second }) => first !== second && !isEdge(first, second) && !isEdge(second, first));
  // Pairs across aspects all score 0 and would fill the lower half, so they are sampled apart.
  const within = unrelated.filter(({ first, second }) => aspects[first] === aspects[second]);
  const across = unrelated.filter(({ first, second }, i) => aspects[first] !== aspects[second] && i % 2 === 0);
  return shuffled([...positives, ...halfBeyondMedian(within, aic, -1), ...across], random);
}

function halfBeyondMedian(pairs: TermPair[], aic: TermMeasure, direction: 1 | -1): TermPair[] {
  const scores = scorePairs(pairs, aic).map((score) => direction * score);
  const median = scores.toSorted((a, b) => a - b)[scores.length >> 1];
  return pairs.filter((_, i) => scores[i] >= median);
}

export function scorePairs(pairs: TermPair[], measure: TermMeasure): number[] {
  const compare = bestMatchAverage(measure);
  return pairs.map(({ first, second }) => compare([first], [second]));
}
