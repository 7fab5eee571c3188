import type { Filter } from '../../../contract/inputs.ts';
import { KNOWLEDGE } from '../../../contract/names.ts';
import { FUNCTIONS_KNOWN, type FunctionKnown, NOTABLE_CHANGE, STATUSES } from '../../../contract/review.ts';
import type { Count, Overview } from '../../../contract/views.ts';
import { range } from '../../base/arrays.ts';
import { ASPECTS, isRoot } from '../../ontology/graph.ts';
import { openConflicts } from './merging.ts';
import type { Review } from './review.ts';
import { SuggestionIndex } from './suggestion-index.ts';
import type { Workbench } from './workbench.ts';

export const DEFAULT_SLIM = 'goslim_generic';
const ASPECT_NOUNS = { MF: 'function', BP: 'process', CC: 'component' };
const SLIM_BARS = 12;
const SCORE_BINS = range(10).map((bin) => ({ minScore: bin / 10, maxScore: (bin + 1) / 10 }));

/** Each number is counted by the filter that it opens, so the two always agree. */
export function summariseProject({ review, index, matcher, genes }: Workbench): Overview {
  const { project } = review;
  const suggestions = (label: string, filter: Filter): Count => ({
    label,
    filter,
    count: matcher.match(filter).rows.length,
  });
  const proteins = (label: string, filter: Filter): Count => ({
    label,
    filter,
    count: matcher.match(filter).proteins.length,
  });
  const byKnowledge = Map.groupBy(genes.genes, (gene) => genes.knowledgeOf(gene));
  const slim = countSlimTerms(review, index);
  return {
    ...project.edgeCounts(),
    genes: KNOWLEDGE.map((label) => ({ label, count: byKnowledge.get(label)?.length ?? 0 })).filter(
      ({ label, count }) => count > 0 || label !== 'set aside',
    ),
    proteins: project.proteins.length,
    coverage: [
      proteins('with a row in the GAF', { isExported: true }),
      ...ASPECTS.map((aspect) => proteins(`with a ${ASPECT_NOUNS[aspect]}`, { aspect, isExported: true })),
      proteins('without evidence', { proteinState: 'without evidence' }),
    ],
    conflicts: openConflicts(review).length,
    progress: STATUSES.map((status) => suggestions(status, { status })).filter(
      ({ label, count }) => count > 0 || (label !== 'dismissed' && label !== 'returned'),
    ),
    changes: [
      ...[NOTABLE_CHANGE, 0.05, 0.1].map((minChange) => suggestions(`moved by ${minChange} or more`, { minChange })),
      suggestions('across the threshold', { crossedThreshold: true, minChange: NOTABLE_CHANGE }),
    ],
    aspects: ASPECTS.map((aspect, number) => ({
      aspect,
      scores: SCORE_BINS.map((bin) => suggestions(bin.minScore.toFixed(1), { aspect, ...bin })),
      slim: slim
        .filter(([term]) => project.ontology.graph.aspects[term] === number)
        .slice(0, SLIM_BARS)
        .map(([under, count]) => ({
          label: project.termNames[under],
          count,
          filter: { under, isExported: true },
        })),
    })),
  };
}

/** Proteins with a row of the GAF under each slim term, most first. One pass serves all the terms. */
function countSlimTerms({ project, ancestry }: Review, index: SuggestionIndex): [term: number, proteins: number][] {
  const { terms, graph } = project.ontology;
  const isSlim = terms.map(({ subsets }, term) => subsets.includes(DEFAULT_SLIM) && !isRoot(graph, term));
  const slimsAbove: (Int32Array | undefined)[] = new Array(terms.length);
  const counts = new Int32Array(terms.length);
  const lastProtein = new Int32Array(terms.length).fill(-1);
  for (const [protein, rows] of index.exported.entries())
    for (const { term } of rows) {
      slimsAbove[term] ??= ancestry.of(term).filter((each) => isSlim[each]);
      for (const slim of slimsAbove[term]) {
        if (lastProtein[slim] !== protein) counts[slim]++;
        lastProtein[slim] = protein;
      }
    }
  return [...counts.entries()].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
}

/** How many proteins have a specific function, only a general one, or none known. */
export function countFunctions(review: Review): Record<FunctionKnown, number> {
  const counts = { specific: 0, general: 0, none: 0 };
  for (const known of new SuggestionIndex(review).functionsKnown) counts[FUNCTIONS_KNOWN[known]]++;
  return counts;
}
