import { Readable } from 'node:stream';
import type { EnrichedTerm, Enrichment } from '../../../contract/enrichment.ts';
import { listAt } from '../../base/arrays.ts';
import { inputError, quote } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { Tally, type Task } from '../../base/task.ts';
import { falseDiscoveryRates, fisherGreater } from '../../evaluate/enrichment.ts';
import { readGeneList } from '../../formats/tables/gene-list.ts';
import { textRow } from '../../formats/text/identifiers.ts';
import { fileSource, type Source } from '../../formats/text/lines.ts';
import type { Gene } from '../../genome/genome.ts';
import { isRoot } from '../../ontology/graph.ts';
import { keepingNotes } from '../make/make-project.ts';
import { requireConsistent } from '../make/method-trials.ts';
import { labelTerm } from '../review/describe.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { resolveTyped } from '../review/typed-ids.ts';
import type { GeneList } from './gene-list.ts';

const HEADING = 'term name aspect in_list list_size in_background background_size fold p fdr genes'.split(' ');
const DIGITS = 6;

export interface EnrichRequest {
  /** A file, or the pasted text of one. */
  genes: string | { text: string };
  /** By default, every gene of the project. */
  background?: string;
}

/** Tests which terms of the project's GAF, with their ancestors, are commoner in a list of genes than in the background. */
export async function enrich(
  review: Review,
  genes: GeneList,
  request: EnrichRequest,
  outer: Task,
): Promise<Enrichment> {
  const task = keepingNotes(outer);
  const { project, ancestry } = review;
  const { graph, terms } = project.ontology;
  requireConsistent(project.run.method);
  const source =
    typeof request.genes === 'string'
      ? fileSource(request.genes, task.signal)
      : { name: 'The list', bytes: Readable.from([Buffer.from(request.genes.text)]) };
  const background = new Set(
    request.background
      ? (await findGenes(fileSource(request.background, task.signal), review, task)).keys()
      : genes.genes,
  );
  const listed = await findGenes(source, review, task, background);

  const carriers = new Int32Array(terms.length);
  const found = terms.map((): string[] => []);
  for (const gene of background) {
    for (const term of ancestry.walker.visit(genes.termsOf(gene))) {
      carriers[term]++;
      if (listed.has(gene)) found[term].push(gene.id);
    }
  }
  const tested = [...terms.keys()].filter((term) => carriers[term] > 0 && !isRoot(graph, term));
  if (tested.length === 0) task.note('The GAF has no row for any gene of the background, so no term was tested.');
  const ps = tested.map((term) => fisherGreater(found[term].length, listed.size, carriers[term], background.size));
  const rates = falseDiscoveryRates(ps);
  const leastBelow = new Float64Array(terms.length).fill(Number.POSITIVE_INFINITY);
  for (const [i, term] of [...tested.entries()].reverse())
    for (const parent of listAt(graph.parents, term))
      leastBelow[parent] = Math.min(leastBelow[parent], leastBelow[term], ps[i]);
  const results = tested.map(
    (term, i): EnrichedTerm => ({
      ...labelTerm(review, term),
      genes: found[term].sort(),
      carriers: carriers[term],
      fold: (found[term].length * background.size) / (listed.size * carriers[term]),
      p: ps[i],
      fdr: rates[i],
      isExplained: leastBelow[term] <= ps[i],
    }),
  );
  results.sort((a, b) => a.p - b.p || a.goId.localeCompare(b.goId));
  const givenAs = [...listed].map(([{ id }, given]): [string, string] => [id, given]);
  return { listed: listed.size, givenAs, background: background.size, terms: results, notes: task.notes };
}

/** Each with the id that it was given by. */
async function findGenes(source: Source, review: Review, task: Task, within?: Set<Gene>): Promise<Map<Gene, string>> {
  const tally = new Tally();
  const genes = new Map<Gene, string>();
  let firstLeftOut = '';
  for (const id of new Set(await readGeneList(source, tally))) {
    const { proteins, problem = 'is not in the background' } = resolveTyped(review, id);
    const own = proteins
      .map((protein) => genomeOf(review.project).geneOf(protein))
      .filter((gene) => within?.has(gene) ?? true);
    for (const gene of own) genes.set(gene, id);
    if (own.length > 0) continue;
    tally.add('Ids left out', `${quote(id)} ${problem}`);
    firstLeftOut ||= `${quote(id)} ${problem}`;
  }
  if (genes.size === 0) throw inputError(source.name, undefined, `none of its ids can be used: ${firstLeftOut}`);
  for (const note of tally.notes()) task.note(`${source.name}: ${note}`);
  return genes;
}

export function writeEnrichment({ listed, background, terms }: Enrichment, out: Output, task: Task): Promise<void> {
  const rows = terms.map(({ goId, name, aspect, genes, carriers, fold, p, fdr }) => {
    const figures = [fold, p, fdr].map((figure) => Number(figure.toPrecision(DIGITS)));
    return [goId, name, aspect, genes.length, listed, carriers, background, ...figures, genes.join(' ')];
  });
  return writeOutput(out, [HEADING, ...rows].map(textRow), task.signal);
}
