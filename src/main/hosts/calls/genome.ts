import type { GENOME_INPUTS } from '../../contract/calls/genome.ts';
import type { Handlers, Input } from '../../contract/calls.ts';
import type { Enrichment } from '../../contract/enrichment.ts';
import type { Task } from '../../engine/base/task.ts';
import { enrich, writeEnrichment } from '../../engine/service/genome/enrich.ts';
import { labelTerm } from '../../engine/service/review/describe.ts';
import type { Session } from './session.ts';

const SHOWN_TERMS = 40;
/** Each is about half a second's work. */
const NAMED_AT_ONCE = 1000;
const SEARCHED_AT_ONCE = 4000;

export function genomeHandlers(session: Session): Handlers<keyof typeof GENOME_INPUTS> {
  const enrichPasted = ({ text, background }: Input<'enrich'>, task: Task): Promise<Enrichment> =>
    session.holding((review) => enrich(review, session.workbench.genes, { genes: { text }, background }, task));
  return {
    genes: ({ offset, limit, ...query }) => session.workbench.genes.page(query, offset, limit),
    async nameGenes() {
      const { naming } = session.workbench.genes;
      await naming.advance(session.projectTask(), NAMED_AT_ONCE);
      return naming.done;
    },
    async proteinsOfGenes(query) {
      const { genes, review } = session.workbench;
      if (query.text.trim()) await genes.naming.advance(session.projectTask());
      return genes
        .find(query)
        .flatMap(({ proteins }) => proteins.map((protein) => review.project.proteins[protein].fastaId));
    },
    async pathways() {
      const { pathways } = session.workbench;
      await pathways.search.advance(session.projectTask(), SEARCHED_AT_ONCE);
      return pathways.list();
    },
    pathway: ({ term }) => session.workbench.pathways.page(term),
    searchPathways({ text }) {
      const { matcher, pathways, review } = session.workbench;
      const found = pathways.among(matcher.searchTerms(text, Number.POSITIVE_INFINITY), text);
      return found.slice(0, SHOWN_TERMS).map((term) => labelTerm(review, term));
    },
    enrich: (list) => enrichPasted(list, session.silentTask()),
    /** The save dialog has already asked whether to replace the file. */
    async saveEnrichment({ file, ...list }) {
      const task = session.silentTask();
      await writeEnrichment(await enrichPasted(list, task), { path: file, replace: true }, task);
    },
  };
}
