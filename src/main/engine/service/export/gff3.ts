import { util } from '@gmod/gff';
import { inputError, quote } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { FeatureTable } from '../../formats/sequences/gff3.ts';
import type { Locus } from '../../formats/sequences/protein-record.ts';
import { fileSource, forEachLine } from '../../formats/text/lines.ts';
import type { Review } from '../review/review.ts';
import { type ExportedGene, eachGene, type Layout, proteinExporter } from './annotations.ts';

type Span = Locus['parts'][number];

/**
 * With the user's own file, that file with `Ontology_term` added. Otherwise the project's gene models or,
 * for a protein that has none, a polypeptide on its own sequence.
 */
export function gff3Layout(review: Review, own: string | undefined, task: Task): Layout | Promise<Layout> {
  return own
    ? addToFile(review, own, task)
    : { header: '##gff-version 3\n', groups: eachGene(review, task, (gene) => featuresOf(review, gene)) };
}

function featureLine(
  contig: string,
  type: string,
  { start, end, isReverse }: Span,
  phase: number | null,
  attributes: Record<string, string[]>,
): string {
  const given = Object.entries(attributes).filter(([, values]) => values.some(Boolean));
  return util.formatFeature({
    ...{ seq_id: contig, source: 'Ontoscribe', type, start, end, score: null },
    strand: type === 'polypeptide' ? null : isReverse ? '-' : '+',
    phase: phase === null ? null : `${phase}`,
    attributes: Object.fromEntries(given),
  });
}

function cover(parts: Span[]): Span {
  return {
    ...parts[0],
    start: Math.min(...parts.map(({ start }) => start)),
    end: Math.max(...parts.map(({ end }) => end)),
  };
}

function featuresOf({ project }: Review, { id, isoforms }: ExportedGene): string[] {
  const forms = isoforms.map(({ protein, rows }) => ({
    ...project.proteins[protein],
    loci: project.record(protein).loci ?? [],
    terms: rows.map((row) => row.goId),
  }));
  const unplaced = forms
    .filter(({ loci, setAside }) => loci.length === 0 && !setAside)
    .map(({ exportId, length, name, terms }) =>
      featureLine(exportId, 'polypeptide', { start: 1, end: length || 1, isReverse: false }, null, {
        ID: [exportId],
        product: [name],
        Ontology_term: terms,
      }),
    );
  // An identical protein may be encoded at several places, each of which is a gene of its own.
  const placed = forms.flatMap((form) => form.loci.map((locus, copy) => ({ ...form, ...locus, copy })));
  const genes = [...Map.groupBy(placed, ({ contig, copy }) => `${copy} ${contig}`).values()].flatMap((own, place) => {
    const suffix = place === 0 ? '' : `:${place + 1}`;
    const [{ contig, symbol }] = own;
    const gene = `gene:${id}${suffix}`;
    const Ontology_term = [...new Set(own.flatMap(({ terms }) => terms))];
    return [
      featureLine(contig, 'gene', cover(own.flatMap(({ parts }) => parts)), null, {
        ID: [gene],
        Name: [symbol],
        Ontology_term,
      }),
      ...own.flatMap(({ exportId, name, parts, phase, terms }) => {
        const transcript = `transcript:${exportId}${suffix}`;
        let nextPhase = phase;
        return [
          featureLine(contig, 'mRNA', cover(parts), null, {
            ID: [transcript],
            Parent: [gene],
            product: [name],
            Ontology_term: terms,
          }),
          ...parts.map((part) => {
            const line = featureLine(contig, 'CDS', part, nextPhase, {
              ID: [`CDS:${exportId}${suffix}`],
              Parent: [transcript],
              protein_id: [exportId],
            });
            nextPhase = (nextPhase + 2 * (part.end - part.start + 1)) % 3;
            return line;
          }),
        ];
      }),
    ];
  });
  return [...unplaced, ...genes];
}

/** Terms go on each transcript or, where there is none, on the CDS. They replace its GO ids; every other line stays as it is. */
async function addToFile(review: Review, file: string, task: Task): Promise<Layout> {
  const table = new FeatureTable(file);
  const lines: string[] = [];
  await forEachLine(fileSource(file, task.signal), (text, line) => {
    table.add(text, line);
    lines.push(text);
  });
  const exportProtein = proteinExporter(review);
  const models = table.geneModels();
  const termsByLine = new Map<number, string[]>();
  for (const { id, parts, above } of models) {
    const names = [
      id,
      ...[parts[0], ...above].flatMap(({ attributes }) =>
        [attributes?.ID, attributes?.Name, attributes?.locus_tag].flat(),
      ),
    ];
    const protein = names.map((name) => review.findProtein(name ?? '')).find((found) => found !== undefined);
    if (protein === undefined) continue;
    const terms = exportProtein(protein).rows.map((row) => row.goId);
    const isTranscript = above.length > 0 && !above[0].type?.endsWith('gene');
    for (const { line } of isTranscript ? [above[0]] : parts)
      termsByLine.set(line, [...(termsByLine.get(line) ?? []), ...terms]);
  }
  if (termsByLine.size === 0)
    throw inputError(
      file,
      undefined,
      `has no CDS of this project's proteins, whose ids look like ${quote(review.project.proteins[0].fastaId)}`,
    );
  for (const [line, terms] of termsByLine) {
    const cells = lines[line - 1].trimEnd().split('\t');
    const attributes = (cells[8] ?? '').split(';').filter((each) => each.includes('='));
    const isTerms = (each: string): boolean => each.trim().startsWith('Ontology_term=');
    const others = attributes
      .filter(isTerms)
      .flatMap((each) => each.split('=')[1].split(','))
      .filter((term) => !term.startsWith('GO:'));
    const all = [...new Set([...others, ...terms])];
    cells[8] =
      [...attributes.filter((each) => !isTerms(each)), ...(all.length > 0 ? [`Ontology_term=${all}`] : [])].join(';') ||
      '.';
    lines[line - 1] = cells.join('\t');
  }
  return {
    header: lines[0].startsWith('##gff-version') ? '' : '##gff-version 3\n',
    groups: lines.values().map((line) => [`${line}\n`]),
  };
}
