import { Readable } from 'node:stream';
import type { EnrichedTerm, Enrichment } from '../../../contract/enrichment.ts';
import { inputError, quote } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { Tally, type Task } from '../../base/task.ts';
import { falseDiscoveryRates, fisherGreater } from '../../evaluate/enrichment.ts';
import { readGeneList } from '../../formats/tables/gene-list.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { fileSource, type Source } from '../../formats/text/lines.ts';
import type { Gene } from '../../genome/genome.ts';
import { ASPECTS, isRoot } from '../../ontology/graph.ts';
import type { Project } from '../../store/project/project.ts';
import { eachLocus } from '../export/per-gene.ts';
import { keepingNotes } from '../make/make-project.ts';
import { genomeOf, resolverOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';

const HEADING = 'term name aspect in_list list_size in_background background_size fold p fdr genes'.split(' ');
const DIGITS = 6;

export interface EnrichRequest {
  /** A file, or the pasted text of one. */
  genes: string | { text: string };
  /** By default, every gene of the project. */
  background?: string;
}

/** Tests which terms of the project's GAF, with their ancestors, are commoner in a list of genes than in the background. */
export async function enrich(review: Review, request: EnrichRequest, outer: Task): Promise<Enrichment> {
  const task = keepingNotes(outer);
  const { project, ancestry } = review;
  const { graph, terms } = project.ontology;
  const source =
    typeof request.genes === 'string'
      ? fileSource(request.genes, task.signal)
      : { name: 'The list', bytes: Readable.from([Buffer.from(request.genes.text)]) };
  const background = request.background
    ? await findGenes(fileSource(request.background, task.signal), project, task)
    : new Set(genomeOf(project).genes);
  const listed = new Set([...(await findGenes(source, project, task, background))].map(({ id }) => id));

  const carriers = new Int32Array(terms.length);
  const found = terms.map((): string[] => []);
  for await (const { id, isoforms } of eachLocus(review, task, (gene) => gene, [...background])) {
    for (const term of ancestry.walker.visit(isoforms.flatMap(({ chosen }) => chosen.map((row) => row.term)))) {
      carriers[term]++;
      if (listed.has(id)) found[term].push(id);
    }
  }
  const tested = [...terms.keys()].filter((term) => carriers[term] > 0 && !isRoot(graph, term));
  if (tested.length === 0) task.note('The GAF has no row for any gene of the background, so no term was tested.');
  const ps = tested.map((term) => fisherGreater(found[term].length, listed.size, carriers[term], background.size));
  const rates = falseDiscoveryRates(ps);
  const results = tested.map(
    (term, i): EnrichedTerm => ({
      term: terms[term].id,
      name: project.termNames[term],
      aspect: ASPECTS[graph.aspects[term]],
      genes: found[term].sort(),
      carriers: carriers[term],
      fold: (found[term].length * background.size) / (listed.size * carriers[term]),
      p: ps[i],
      fdr: rates[i],
    }),
  );
  results.sort((a, b) => a.p - b.p || a.term.localeCompare(b.term));
  return { listed: listed.size, background: background.size, terms: results, notes: task.notes };
}

async function findGenes(source: Source, project: Project, task: Task, within?: Set<Gene>): Promise<Set<Gene>> {
  const tally = new Tally();
  const genes = new Set<Gene>();
  let firstLeftOut = '';
  for (const id of new Set(await readGeneList(source, tally))) {
    const { proteins, problem = 'is not in the background' } = resolverOf(project).resolve(id);
    const own = proteins
      .map((protein) => genomeOf(project).geneOf(protein))
      .filter((gene) => within?.has(gene) ?? true);
    for (const gene of own) genes.add(gene);
    if (own.length > 0) continue;
    tally.add('Ids left out', `${quote(id)} ${problem}`);
    firstLeftOut ||= `${quote(id)} ${problem}`;
  }
  if (genes.size === 0) throw inputError(source.name, undefined, `none of its ids can be used: ${firstLeftOut}`);
  for (const note of tally.notes()) task.note(`${source.name}: ${note}`);
  return genes;
}

export function writeEnrichment({ listed, background, terms }: Enrichment, out: Output, task: Task): Promise<void> {
  const rows = terms.map(({ term, name, aspect, genes, carriers, fold, p, fdr }) => {
    const figures = [fold, p, fdr].map((figure) => Number(figure.toPrecision(DIGITS)));
    return [term, name, aspect, genes.length, listed, carriers, background, ...figures, genes.join(' ')];
  });
  return writeOutput(out, [HEADING, ...rows].map(textRow), task.signal);
}
