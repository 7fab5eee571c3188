import type { GENOME_INPUTS } from '../../contract/calls/genome.ts';
import type { Handlers } from '../../contract/calls.ts';
import { labelTerm } from '../../engine/service/review/describe.ts';
import type { Session } from './session.ts';

const SHOWN_TERMS = 40;

export function genomeHandlers(session: Session): Handlers<keyof typeof GENOME_INPUTS> {
  return {
    genes: ({ offset, limit, ...query }) =>
      session.workbench.genes.page(query, offset, limit, session.projectTask().signal),
    async proteinsOfGenes(query) {
      const { genes, review } = session.workbench;
      const found = await genes.find(query, session.projectTask().signal);
      return found.flatMap(({ proteins }) => proteins.map((protein) => review.project.proteins[protein].fastaId));
    },
    pathways: () => session.workbench.pathways.list(session.projectTask()),
    pathway: ({ term }) => session.workbench.pathways.page(term, session.projectTask()),
    searchPathways({ text }) {
      const { matcher, pathways, review } = session.workbench;
      const found = matcher.searchTerms(text, Number.POSITIVE_INFINITY).filter((term) => pathways.isPathway[term]);
      return found.slice(0, SHOWN_TERMS).map((term) => labelTerm(review, term));
    },
  };
}
