// Genes and their terms, for enrichment tools.
import { quote, UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { ASPECTS, isRoot } from '../../ontology/graph.ts';
import { DEFAULT_SLIM } from '../review/overview.ts';
import type { Review } from '../review/review.ts';
import type { Layout } from './annotations.ts';
import { type ChosenGene, eachLocus } from './per-gene.ts';

type Format = 'topgo' | 'goatools' | 'clusterprofiler' | 'slim';

export function associationLayouts(
  review: Review,
  slim = DEFAULT_SLIM,
  task: Task,
): Record<Format, () => Layout | Promise<Layout>> {
  const { project } = review;
  const { terms, graph } = project.ontology;
  const listed = (separator: string): Layout => ({
    header: '',
    groups: eachLocus(review, task, (gene) => {
      const goIds = new Set(termsOf(gene).map((term) => terms[term].id));
      return goIds.size > 0 ? [textRow([gene.id, [...goIds].join(separator)])] : [];
    }),
  });
  return {
    topgo: () => listed(', '),
    goatools: () => listed(';'),
    // Its `enricher` does not follow the graph itself, so the ancestors are listed too.
    clusterprofiler: () => ({
      header: 'term\tgene\tname\n',
      groups: eachLocus(review, task, (gene) =>
        [...termsWithAncestors(review, gene)]
          .filter((term) => !isRoot(graph, term))
          .map((term) => textRow([terms[term].id, gene.id, project.termNames[term]])),
      ),
    }),
    async slim() {
      const members = [...terms.keys()].filter((term) => terms[term].subsets.includes(slim));
      if (members.length === 0) {
        const known = [...new Set(terms.flatMap(({ subsets }) => subsets))].filter((name) => name.includes('slim'));
        throw new UserError(
          'bad-input',
          `The project's GO has no subset ${quote(slim)}. It has: ${known.sort().join(', ') || 'none'}.`,
        );
      }
      const genes = new Int32Array(terms.length);
      for await (const own of eachLocus(review, task, (gene) => termsWithAncestors(review, gene)))
        for (const term of own) genes[term]++;
      members.sort((a, b) => graph.aspects[a] - graph.aspects[b] || genes[b] - genes[a]);
      return {
        header: 'term\taspect\tname\tgenes\n',
        groups: [
          members.map((term) =>
            textRow([terms[term].id, ASPECTS[graph.aspects[term]], project.termNames[term], genes[term]]),
          ),
        ],
      };
    },
  };
}

const termsOf = ({ isoforms }: ChosenGene): number[] =>
  isoforms.flatMap(({ chosen }) => chosen.map(({ term }) => term));

export function termsWithAncestors({ ancestry }: Review, gene: ChosenGene): Int32Array {
  return ancestry.walker.closure(termsOf(gene));
}
