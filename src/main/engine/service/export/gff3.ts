import { chunksByWeight } from '../../base/arrays.ts';
import { Tally, type Task } from '../../base/task.ts';
import type { GeneTerm } from '../../formats/sequences/annotated-gene.ts';
import { isGene } from '../../formats/sequences/gff-coding.ts';
import { changeTerms } from '../../formats/sequences/gff-terms.ts';
import { contigLines, featureLine, GFF3_HEADER } from '../../formats/sequences/write-gff3.ts';
import { hasTranscripts } from '../../genome/organism.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { annotatedContigs, type GenomeRequest, geneTerms, proteinAnnotator } from './annotated-genome.ts';
import { type Layout, paced, proteinExporter } from './annotations.ts';
import { type OwnModels, readOwnModels } from './own-models.ts';

const CHARACTERS_PER_WRITE = 1 << 20;

/** A chromosome on one line comes in pieces, and is written in them. `positions` are by line number. */
interface CopiedLines {
  texts: string[];
  positions: number[];
}

/**
 * With the user's own GFF3, that file with the terms added. Otherwise the gene models or, for a protein that
 * has none, a polypeptide on its own sequence.
 */
export async function gff3Layout(review: Review, request: GenomeRequest, task: Task): Promise<Layout> {
  const { gff } = request;
  const lines: CopiedLines = { texts: [], positions: [] };
  const keep = (text: string, line: number): void => {
    lines.positions[line] ??= lines.texts.length;
    lines.texts.push(text);
  };
  const own = gff ? await readOwnModels(review.project, { ...request, gff }, task, keep) : undefined;
  if (gff && own && !own.isGtf && request.locusPrefix === undefined) return addToFile(review, gff, own, lines, task);
  if (own) task.note(`${gff}: its genes were written anew, without its other rows and attributes.`);
  const contigs = await annotatedContigs(review, request, own, task);
  const annotate = proteinAnnotator(review, request);
  const polypeptides = (own ? [] : genomeOf(review.project).proteins).flatMap(
    ({ exportId, sequence, loci, setAside }, protein) => {
      if (loci?.length || setAside) return [];
      const { product, ec, terms } = annotate(protein);
      const whole = { start: 1, end: sequence.length || 1, isReverse: false };
      const attributes = {
        ID: [exportId],
        product: [product],
        ec_number: ec,
        Ontology_term: [...new Set(terms.map(({ goId }) => goId))],
      };
      return featureLine(exportId, 'polypeptide', whole, attributes);
    },
  );
  const groups = function* (): Generator<string[]> {
    yield polypeptides;
    for (const contig of contigs) yield contigLines(contig, hasTranscripts(review.project.run.lineage));
  };
  return { header: GFF3_HEADER, groups: groups() };
}

/** Terms go on each transcript or, where there is none, on the CDS, and on any other of its rows that lists terms. */
async function addToFile(
  review: Review,
  file: string,
  own: OwnModels,
  { texts, positions }: CopiedLines,
  task: Task,
): Promise<Layout> {
  const { ontology } = review.project;
  const uses = own.proteins.flatMap(({ coding: { parts, above } }, i) => {
    const main = above.length > 0 && !isGene(above[0]) ? [above[0]] : parts;
    return [...parts, ...above].map((row) => ({
      line: row.line,
      protein: own.matches[i],
      isMain: main.includes(row),
      isFirst: row === main[0],
    }));
  });
  const exportProtein = proteinExporter(review);
  const termsByProtein = new Map<number, GeneTerm[]>();
  const termsOf = (protein: number): GeneTerm[] => {
    if (!termsByProtein.has(protein)) termsByProtein.set(protein, geneTerms(review, exportProtein(protein)));
    return termsByProtein.get(protein) as GeneTerm[];
  };
  const tally = new Tally();
  const counts = { added: 0, kept: 0, removed: 0, rows: 0 };
  const changeRow = ([line, users]: [number, typeof uses]): void => {
    const terms = users.flatMap(({ protein }) => (protein === undefined ? [] : termsOf(protein)));
    // A gene keeps a term while any of its isoforms may have it.
    const isRejected = (goId: string): boolean => {
      const term = ontology.find(goId);
      return (
        term !== undefined &&
        users.every(
          ({ protein }) => protein !== undefined && review.rulings(protein).governing(term)?.verdict === 'reject',
        )
      );
    };
    const { text, added, kept, removed } = changeTerms(
      texts[positions[line]],
      terms,
      isRejected,
      !users.some(({ isMain }) => isMain),
    );
    counts.rows += Number(text !== texts[positions[line]]);
    texts[positions[line]] = text;
    counts.removed += removed.length;
    for (const goId of removed) tally.add('Its own terms that were rejected, and removed', `${goId}, line ${line}`);
    if (users.some(({ isFirst }) => isFirst))
      Object.assign(counts, { added: counts.added + added.length, kept: counts.kept + kept.length });
  };
  await Array.fromAsync(paced([...Map.groupBy(uses, ({ line }) => line)], task, changeRow));
  positions.forEach((at, line) => {
    if (texts[at].includes('\uFFFD'))
      tally.add('Lines with a byte that is not UTF-8, written as \uFFFD', `line ${line}`);
  });
  task.note(
    `${file}: Lines changed: ${counts.rows}. Terms added: ${counts.added}. Its own terms kept: ${counts.kept}, and removed: ${counts.removed}.`,
  );
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return {
    header: texts[0].startsWith('##gff-version') ? '' : GFF3_HEADER,
    groups: chunksByWeight(texts, CHARACTERS_PER_WRITE, (text) => text.length)
      .values()
      .map((some) => some.map((line) => `${line}\n`)),
  };
}
