import { util } from '@gmod/gff';
import { type AnnotatedContig, type AnnotatedGene, type AnnotatedProtein, lociOf } from './annotated-gene.ts';
import { cover, overOrigin, partLength } from './locations.ts';
import type { Part } from './protein-record.ts';

type Attributes = Record<string, (string | number | false | undefined)[]>;

export const GFF3_HEADER = '##gff-version 3\n';

export function featureLine(contig: string, type: string, part: Part, attributes: Attributes, phase?: number): string {
  const given = Object.entries(attributes)
    .map(([name, values]): [string, string[]] => [name, values.filter(Boolean).map(String)])
    .filter(([, values]) => values.length > 0);
  return util.formatFeature({
    seq_id: part.contig ?? contig,
    source: 'Ontoscribe',
    type,
    start: part.start,
    end: part.end,
    score: null,
    strand: type === 'polypeptide' ? null : part.isReverse ? '-' : '+',
    phase: phase === undefined ? null : `${phase}`,
    attributes: Object.fromEntries(given),
  });
}

/** `hasTranscripts` is false for prokaryotes, whose CDS stands directly under its gene. */
export function contigLines(contig: AnnotatedContig, hasTranscripts: boolean): string[] {
  const { name, length, isCircular, genes } = contig;
  const whole = { start: 1, end: length, isReverse: false };
  const region =
    isCircular && length > 0
      ? [featureLine(name, 'region', whole, { ID: [`region:${name}`], Is_circular: ['true'] })]
      : [];
  return [...region, ...genes.flatMap((gene) => geneLines(contig, gene, hasTranscripts))];
}

function geneLines(contig: AnnotatedContig, gene: AnnotatedGene, hasTranscripts: boolean): string[] {
  const { id, locusTag, symbol, xrefs, notes, proteins, other } = gene;
  const parts = lociOf(gene).flatMap(({ parts, exons = [] }) =>
    [parts, exons].flatMap((each) => overOrigin(each, contig)),
  );
  const isPseudo = other?.type === 'pseudogene';
  const named = { locus_tag: [locusTag], gene: [symbol] };
  const line = featureLine(contig.name, isPseudo ? 'pseudogene' : 'gene', cover(parts.filter((part) => !part.contig)), {
    ID: [`gene:${id}`],
    Name: [symbol ?? id],
    ...named,
    Dbxref: xrefs,
    Note: isPseudo ? (other.notes ?? []) : notes,
    Ontology_term: [...new Set(proteins.flatMap(({ terms }) => terms.map(({ goId }) => goId)))],
  });
  if (isPseudo) return [line];
  const under = { Parent: [`gene:${id}`], ...named };
  if (!other)
    return [
      line,
      ...proteins.flatMap((protein) => proteinLines(contig, protein, under, hasTranscripts || proteins.length > 1)),
    ];
  const transcript = `transcript:${id}`;
  return [
    line,
    featureLine(contig.name, other.type === 'misc_RNA' ? 'ncRNA' : other.type, cover(parts), {
      ID: [transcript],
      ...under,
      product: [other.product],
      ncrna_class: [other.subtype],
      Note: other.notes ?? [],
    }),
    ...(parts.length > 1 ? parts : []).map((exon) => featureLine(contig.name, 'exon', exon, { Parent: [transcript] })),
  ];
}

function proteinLines(
  contig: AnnotatedContig,
  protein: AnnotatedProtein,
  under: Attributes,
  hasTranscript: boolean,
): string[] {
  const { id, accession, product, ec, xrefs, notes, terms, locus } = protein;
  const [parts, exons] = [locus.parts, locus.exons ?? locus.parts].map((each) => overOrigin(each, contig));
  const about = { product: [product], ec_number: ec, Ontology_term: [...new Set(terms.map(({ goId }) => goId))] };
  const transcript = `transcript:${id}`;
  const isTransSpliced = /trans.splic/.test(locus.exception ?? '');
  let phase = locus.phase;
  const coding = parts.map((part, i) => {
    const open = [i === 0 && locus.lacksStart, i === parts.length - 1 && locus.lacksStop];
    const [isLowOpen, isHighOpen] = part.isReverse ? open.reverse() : open;
    const attributes = {
      ID: [`CDS:${id}`],
      ...under,
      ...(hasTranscript ? { Parent: [transcript] } : about),
      protein_id: [accession ?? id],
      Dbxref: xrefs,
      Note: notes,
      transl_table: [locus.code !== 1 && locus.code],
      transl_except: locus.recodings ?? [],
      exception: [locus.exception],
      part: [isTransSpliced && i + 1],
      start_range: isLowOpen ? ['.', part.start] : [],
      end_range: isHighOpen ? [part.end, '.'] : [],
    };
    const line = featureLine(contig.name, 'CDS', part, attributes, phase);
    phase = (phase + 2 * partLength(part)) % 3;
    return line;
  });
  if (!hasTranscript) return coding;
  return [
    featureLine(contig.name, 'mRNA', cover([...parts, ...exons].filter((part) => !part.contig)), {
      ID: [transcript],
      ...under,
      ...about,
    }),
    ...(locus.exons ? exons : []).map((exon) => featureLine(contig.name, 'exon', exon, { Parent: [transcript] })),
    ...coding,
  ];
}
